extends: pyramid-three-pass
name: Two Pyramids
description: Two decks, and two pyramids side by side.
deck: {count: 2}
tableau:
  - {shape: pyramid, rows: 7}
  - {shape: pyramid, rows: 7}

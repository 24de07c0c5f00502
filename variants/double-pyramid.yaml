extends: pyramid-three-pass
name: Double Pyramid
description: Nine rows from two decks.
deck: {count: 2}
tableau: {rows: 9}

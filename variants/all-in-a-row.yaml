name: All in a Row
description: The whole deck in thirteen piles. Start with any free card, and take them all in one run.
tableau: {shape: piles, count: 13, cards: 4, columns: 7}
match:
  - {apart: 1, wrap: true, onto: discard}

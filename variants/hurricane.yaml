name: Hurricane
description: Three refilled cards in the eye of ten piles.
tableau: {shape: grid, rows: 1, columns: 3, at: [1.4, 2.1]}
reserve:
  - {shape: piles, count: 4, cards: 3, at: [0.85, 0]}
  - {shape: piles, count: 1, cards: 3, at: [0, 1.82]}
  - {shape: piles, count: 1, cards: 3, at: [5, 1.82]}
  - {shape: piles, count: 4, cards: 3, at: [0.85, 3.64]}
match:
  - sum: 14
gaps: {steps: [stock]}

name: Giza
description: Pyramid with nothing hidden. The rest of the deck lies in eight piles.
tableau: {shape: pyramid, rows: 7}
reserve: {shape: piles, count: 8, cards: 3}
match:
  - sum: 13
  - alone: [K]

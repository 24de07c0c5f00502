extends: giza
name: Pyramid Dozen
description: Giza in twelves, with six deeper piles.
reserve: {count: 6, cards: 4}
match:
  - sum: 12
  - group: [Q, K]

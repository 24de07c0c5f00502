name: Nestor
description: Pairs from eight piles, dealt so that a pile seldom repeats a rank.
tableau: {shape: piles, count: 8, cards: 6, distinct_ranks: true}
reserve: {shape: grid, rows: 1, columns: 4}
match:
  - same: rank

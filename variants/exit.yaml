name: Exit
aliases: [Gay Gordons]
description: Elevens, pairs of jacks, and kings with queens of another suit.
tableau: {shape: piles, count: 10, cards: 5, columns: 5}
reserve: {shape: piles, count: 1, cards: 2, at: [5.8, 0]}
match:
  - sum: 11
  - group: [J, J]
  - {group: [Q, K], suits: different}
plugins:
  part-jacks:

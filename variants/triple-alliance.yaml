name: Triple Alliance
aliases: [Triplets]
description: Runs of three from eighteen piles.
tableau: {shape: piles, cards: [3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2], columns: 5}
match:
  - {run: 3, wrap: true}
win: {leave: 1}

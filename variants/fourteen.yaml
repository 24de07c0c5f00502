name: Fourteen
aliases: [Fourteen Out, Fourteen Puzzle, Take Fourteen]
description: Fourteens from twelve open piles.
tableau: {shape: piles, cards: [5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4], columns: 6}
match:
  - sum: 14

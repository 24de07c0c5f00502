name: The Wish
description: Pairs from a short deck in face-down piles.
deck: {ranks: [A, 7-K]}
tableau: {shape: piles, count: 8, cards: 4, columns: 4, face_down: true}
match:
  - same: rank

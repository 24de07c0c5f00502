name: Patient Pairs
aliases: [Isabel]
description: Pairs from thirteen face-down piles.
tableau: {shape: piles, count: 13, cards: 4, columns: 7, face_down: true}
match:
  - same: rank

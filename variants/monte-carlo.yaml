name: Monte Carlo
aliases: [Quilt]
description: Take touching pairs, then close up the square and refill it.
tableau: {shape: grid, rows: 5, columns: 5}
match:
  - {same: rank, places: touching}
gaps: {steps: [slide, stock], when: on-stock}

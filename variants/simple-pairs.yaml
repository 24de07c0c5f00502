name: Simple Pairs
aliases: [Jamestown, Pirate Gold, Treasure Hunt, Hunter]
description: Nine open cards, taken in pairs and replaced.
tableau: {shape: grid, rows: 3, columns: 3}
match:
  - same: rank
gaps: {steps: [stock]}

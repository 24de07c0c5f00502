name: Thirteens
aliases: [Helsinki, Good Thirteen]
description: Ten open cards, taken in thirteens and replaced.
tableau: {shape: grid, rows: 2, columns: 5}
match:
  - sum: 13
  - alone: [K]
gaps: {steps: [stock]}

extends: simple-carlo
name: Quatorze
description: Fourteens that share a row or a column.
match:
  - {sum: 14, places: same-line}
gaps: {steps: [stock, slide]}

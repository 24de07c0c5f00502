extends: simple-pairs
name: Nines
description: Pairs make nine, and the high cards go in runs of four.
match:
  - sum: 9
  - alone: [9]
  - group: [10, J, Q, K]

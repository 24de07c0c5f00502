extends: simple-pairs
name: Elevens Too
description: Pairs make eleven, and the pictures go in threes.
match:
  - sum: 11
  - group: [J, Q, K]

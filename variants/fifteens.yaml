extends: simple-pairs
name: Fifteens
description: Any number of low cards may make fifteen.
tableau: {rows: 4, columns: 4}
match:
  - {sum: 15, size: any, ranks: [A-9]}
  - group: [10, J, Q, K]

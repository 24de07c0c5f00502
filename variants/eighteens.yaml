extends: simple-pairs
name: Eighteens
aliases: [Steel Wheels]
description: A picture leaves with three different ranks that make eighteen.
deck: {count: 2}
tableau: {rows: 3, columns: 4}
match:
  - alone: [A]
  - group: [[J, Q, K], A, 7, 10]
  - group: [[J, Q, K], A, 8, 9]
  - group: [[J, Q, K], 2, 6, 10]
  - group: [[J, Q, K], 2, 7, 9]
  - group: [[J, Q, K], 3, 5, 10]
  - group: [[J, Q, K], 3, 6, 9]
  - group: [[J, Q, K], 3, 7, 8]
  - group: [[J, Q, K], 4, 5, 9]
  - group: [[J, Q, K], 4, 6, 8]
  - group: [[J, Q, K], 5, 6, 7]

extends: simple-pairs
name: Tens
aliases: [Take Ten]
description: Pairs make ten, and the high cards go four of a kind.
tableau: {rows: 2, columns: 7, count: 13}
match:
  - sum: 10
  - {same: rank, size: 4, ranks: [10, J, Q, K]}

extends: simple-pairs
name: Block Ten
description: Pairs make ten, and the tens themselves clog the table.
match:
  - sum: 10
  - {same: rank, ranks: [J, Q, K]}
win: {leave: 4}

extends: apophis
name: Eleven Triangle
description: Elevens on an inverted pyramid, with three wastes and one pass.
tableau: {orientation: inverted}
match:
  - sum: 11
  - {same: rank, ranks: [J, Q, K]}
stock: {redeals: 0}

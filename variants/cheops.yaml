extends: pyramid-three-pass
name: Cheops
description: A pyramid of equal and neighbouring ranks.
match:
  - same: rank
  - apart: 1
stock: {redeals: 0}

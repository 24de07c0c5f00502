extends: pyramid-strict
name: Par Pyramid
description: Three passes, scored by how soon the pyramid falls and how few cards are left.
stock: {redeals: 2}
plugins:
  par-scoring:

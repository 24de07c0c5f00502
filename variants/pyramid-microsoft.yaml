extends: pyramid
name: Microsoft Pyramid
description: The rules and scoring of Microsoft's game, with an open stock and three passes.
stock: {open: true, redeals: 2}
waste: {pairs_with: any}
plugins:
  microsoft-scoring:

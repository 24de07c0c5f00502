name: Three-Pass Pyramid
description: An open stock and three passes, to remove every card.
tableau: {shape: pyramid, rows: 7}
match:
  - sum: 13
  - alone: [K]
stock: {open: true, opening_draw: true, redeals: 2}

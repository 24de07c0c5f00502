# Point at a key for help.
# Ctrl+Space lists what may come next.
name: My Game
description: Pair cards that add up to 13.
tableau:
  shape: free  # or pyramid, piles, grid...
  spots:       # higher layers lie on top
    - {at: [1, 0]}
    - {at: [0.5, 0.5], layer: 1}
    - {at: [1.5, 0.5], layer: 1}
    - {at: [0, 1], layer: 2}
    - {at: [1, 1], layer: 2}
    - {at: [2, 1], layer: 2}
match:
  - sum: 13
  - alone: [K]
stock:
  redeals: 0   # or a number, or unlimited
win:
  clear: [tableau]

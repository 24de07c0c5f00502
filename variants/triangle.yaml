name: Triangle
aliases: [Inverted Pyramid, Reverse Pyramid]
description: Pyramid upside down, played from the wide top row to the apex.
tableau:
  shape: pyramid
  rows: 7
  orientation: inverted   # upright: one card on top. inverted: the widest row on top
  exposure: top-down      # top-down: the top row is free. bottom-up: the bottom row is
match:
  - sum: 13
  - alone: [K]
stock:
  redeals: 0              # or a number, or unlimited
waste:
  pairs_with: [tableau]
win:
  clear: [tableau]

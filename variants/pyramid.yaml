name: Pyramid
description: The classic. Take the pyramid apart in thirteens, with one pass through the stock.
tableau:
  shape: pyramid
  rows: 7
  orientation: upright
  exposure: bottom-up
match:
  - sum: 13
  - alone: [K]
stock:
  redeals: 0
waste:
  pairs_with: [tableau, beneath]
win:
  clear: [tableau]

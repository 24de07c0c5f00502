name: Number Bonds
aliases: [Make Ten]
description: Pair the numbers that make ten, and clear a small pyramid.
deck:
  faces: [0, 1, 2, 3, 4, {name: 5, copies: 2}, 6, 7, 8, 9, 10]
  count: 2
tableau: {shape: pyramid, rows: 4}
match: [{sum: 10}]
stock: {open: true, redeals: unlimited}
win: {clear: [tableau]}

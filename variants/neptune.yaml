extends: simple-pairs
name: Neptune
aliases: [Mixtures]
description: Take neighbouring ranks until the stock runs out.
tableau: {rows: 2, columns: 4}
match:
  - apart: 1
win: {clear: [stock]}

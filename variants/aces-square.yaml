extends: simple-pairs
name: Aces Square
aliases: [Miner]
description: Take two of a suit from a row or a column, until only the aces are left.
tableau: {rows: 4, columns: 4}
match:
  - {same: suit, places: same-line, ranks: [2-K]}
win: {leave: 4}

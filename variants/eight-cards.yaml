extends: simple-pairs
name: Eight Cards
aliases: [Acht Karten]
description: Elevens on eight cards, with two spare draws to get out of trouble.
tableau: {rows: 2, columns: 4}
match:
  - sum: 11
  - alone: [J, Q, K]
plugins:
  spare-draws: {draws: 2}

extends: simple-pairs
name: Simple Tens
aliases: [Add Up Tens]
description: Pairs that make ten, with the aces to nines only.
deck: {ranks: [A-9]}
match:
  - sum: 10

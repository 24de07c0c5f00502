extends: simple-pairs
name: Cover
description: Four cards, taken two of a suit at a time.
tableau: {rows: 1, columns: 4}
match:
  - same: suit
win: {leave: 4}

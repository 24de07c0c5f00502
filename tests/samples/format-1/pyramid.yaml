format: 1
name: Kept Pyramid
aliases: [Old Stones]
description: Overlapping shapes, with every key of the stock and the waste.
deck: {count: 2, values: {J: 10}}
tableau:
  - {shape: pyramid, rows: 5, orientation: inverted, exposure: top-down, pair_with_cover: true}
  - shape: picture
    at: [6, 0]
    face_down: true
    free_when: any
    picture: |
      .o.o
      o.o.o
reserve: {shape: piles, cards: [3, 2, 0], columns: 2, distinct_ranks: true}
match:
  - sum: 13
  - alone: [K]
  - {group: [[J, Q], A], suits: different}
stock: {draw: 2, redeals: 1, open: true, opening_draw: true, deal_to: waste}
waste: {piles: 2, bottom_free: true, pairs_with: [tableau, waste, beneath]}
win: {clear: [tableau, reserve], leave: 1}

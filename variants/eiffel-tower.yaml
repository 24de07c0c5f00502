name: Eiffel Tower
description: Build the whole stock onto the tower, in fourteens.
deck: {count: 2}
tableau:
  - {shape: piles, count: 1, at: [2.2, 0]}
  - {shape: piles, count: 2, at: [1.65, 1.1]}
  - {shape: piles, count: 3, at: [1.1, 2.2]}
  - {shape: piles, count: 4, at: [0.55, 3.3]}
  - {shape: piles, count: 10, columns: 5, at: [0, 4.4]}
stock: {opening_draw: true}
win: {clear: [stock, waste]}
plugins:
  build-on: {total: 14}

extends: pyramid
name: Free Cell Pyramid
description: Pyramid with a spare cell for one awkward card.
waste: {pairs_with: [any, beneath]}
win: {clear: [tableau, reserve]}
plugins:
  free-cell: {cells: 1}

extends: pyramid
name: Pyramid Seven
description: Pyramid with a row of seven free cards beneath it.
reserve: {shape: grid, rows: 1, columns: 7}
waste: {pairs_with: [any, beneath]}

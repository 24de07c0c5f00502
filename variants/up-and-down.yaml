extends: two-pyramids
name: Up and Down
description: Two pyramids, the second of them standing on its tip.
tableau:
  - {shape: pyramid, rows: 7}
  - {shape: pyramid, rows: 7, orientation: inverted, at: [5.2, 0]}

extends: giza
name: Pharaohs
aliases: [Three Pharaohs]
description: The whole deck in three pyramids.
tableau:
  - {shape: pyramid, rows: 2, at: [0, 0]}
  - {shape: pyramid, rows: 7, at: [1.1, 0]}
  - {shape: pyramid, rows: 6, at: [1.65, 4.3]}
reserve: null

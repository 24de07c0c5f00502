extends: elevens-too
name: Elevens
aliases: [Eleven Away]
description: Pairs make eleven, and pictures wait in three cells.
match:
  - sum: 11
plugins:
  parking:

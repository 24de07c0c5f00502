extends: simple-carlo
name: Neighbour
aliases: [Neighbor]
description: Touching thirteens on a square that closes up by itself.
match:
  - {sum: 13, places: touching}
  - alone: [K]

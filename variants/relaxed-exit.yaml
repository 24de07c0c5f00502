extends: exit
name: Relaxed Exit
description: Exit in which any queen goes with any king.
match:
  - sum: 11
  - group: [J, J]
  - group: [Q, K]

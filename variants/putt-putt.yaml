extends: golf
name: Putt Putt
description: Golf in which the ace and the king are neighbours.
match:
  - {apart: 1, wrap: true, onto: discard}

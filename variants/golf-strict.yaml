extends: golf
name: Golf, Strict
description: Golf with nothing on a king.
match:
  - {apart: 1, onto: discard, top: A-Q}

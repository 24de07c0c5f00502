extends: monte-carlo
name: Simple Carlo
description: Any two of a rank leave, and the square closes up by itself.
match:
  - same: rank
gaps: {when: at-once}

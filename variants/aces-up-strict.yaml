extends: aces-up
name: Aces Up, Strict
description: Aces Up where a pile's only card stays, and removals come first.
shifts:
  - {to: tableau, onto: empty, keep: 1}
forced:
  - {before: [shift, stock]}

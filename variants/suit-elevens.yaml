extends: elevens
name: Suit Elevens
description: Elevens within a suit, on fifteen cards.
tableau: {columns: 5}
match:
  - {sum: 11, suits: same}
plugins:
  parking: {same_suit: true}

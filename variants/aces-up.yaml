name: Aces Up
aliases: [Idiot's Delight]
description: Of two cards of a suit the lower leaves, until only the aces stand.
deck: {values: {A: 14}}
tableau: {shape: piles, count: 4}
match:
  - {same: suit, leaves: lower}
shifts:
  - {to: tableau, onto: empty}
stock: {deal_to: tableau}
win: {leave: 4}

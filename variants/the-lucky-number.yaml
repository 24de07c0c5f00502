name: The Lucky Number
description: Elevens with two decks, twelve piles and a waste.
deck: {count: 2}
tableau: {shape: piles, count: 12, cards: 4, columns: 4}
match:
  - sum: 11
stock: {deal_to: waste, opening_draw: true}
gaps: {steps: [waste, stock]}
plugins:
  parking: {pauses_stock: true}

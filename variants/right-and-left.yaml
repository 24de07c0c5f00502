name: Right and Left
description: Deal onto two piles, and take their tops when they pair.
deck: {count: 2}
tableau: {shape: piles, count: 2, cards: 1}
match:
  - same: rank
stock: {deal_to: tableau, redeals: unlimited}

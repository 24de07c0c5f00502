name: Deck
aliases: [Suits Up, Affinity]
description: Deal onto four piles, and take two tops of a suit.
tableau: {shape: piles, count: 4, cards: 1}
match:
  - same: suit
stock: {deal_to: tableau}
win: {leave: 4}

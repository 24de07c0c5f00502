name: Golf
description: Play seven piles onto the discard, one rank up or down at a time.
tableau: {shape: piles, count: 7, cards: 5}
match:
  - {apart: 1, onto: discard}
stock: {deal_to: discard, opening_draw: true}
win: {clear: [tableau]}

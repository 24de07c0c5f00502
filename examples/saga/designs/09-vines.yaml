extends: tri-peaks
name: Vines
tableau: {shape: piles, count: 5, cards: 4}
stock: {cards: 18}
tokens:
  vine: {at: [t0, t4], count: 6, blocks: true, ticks: removal}

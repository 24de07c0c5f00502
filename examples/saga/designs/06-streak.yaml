extends: tri-peaks
name: On a Roll
stock: {cards: 18}
plugins:
  obstacles:
    streak: {count: 4, jokers: 3}

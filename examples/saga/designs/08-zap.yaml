extends: tri-peaks
name: Lightning
stock: {cards: 18}
plugins:
  obstacles:
    zap: t13
    ice: [t19, t26]

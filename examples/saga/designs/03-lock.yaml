extends: tri-peaks
name: Locked Gate
tableau: {shape: pyramid, rows: 6}
stock: {cards: 20}
plugins:
  obstacles:
    lock: {at: [t17, t18], key: t10}

extends: tri-peaks
name: Thin Ice
tableau: {shape: pyramid, rows: 5, face_down: true}
stock: {cards: 18}
plugins:
  obstacles:
    ice: [t10, t14]

extends: tri-peaks
name: Tides
tableau: {shape: pyramid, rows: 6, face_down: true}
stock: {cards: 16}
plugins:
  obstacles:
    rising: t15
    falling: t20

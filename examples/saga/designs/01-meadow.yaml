extends: tri-peaks
name: Meadow
tableau: {shape: pyramid, rows: 5, face_down: true}
stock: {cards: 16}

extends: tri-peaks
name: Gold Rush
tableau: {shape: pyramid, rows: 6, face_down: true}
stock: {cards: 18}
plugins:
  obstacles:
    bonus: {at: [t3, t5, t17], score: 500}

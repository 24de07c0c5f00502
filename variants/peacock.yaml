extends: putt-putt
name: Peacock
description: A fan of four layers goes onto the discard. A joker bridges any gap in a run.
deck: {jokers: 2}
tableau:
  shape: free
  spots:
    # The tail, from its rim inwards
    - {at: [0, 2.77], angle: -80, face_down: true}
    - {at: [0.56, 1.68], angle: -60, face_down: true}
    - {at: [1.61, 0.79], angle: -40, face_down: true}
    - {at: [3.02, 0.2], angle: -20, face_down: true}
    - {at: [4.63, 0], face_down: true}
    - {at: [6.24, 0.2], angle: 20, face_down: true}
    - {at: [7.65, 0.79], angle: 40, face_down: true}
    - {at: [8.7, 1.68], angle: 60, face_down: true}
    - {at: [9.26, 2.77], angle: 80, face_down: true}
    - {at: [0.96, 2.4], layer: 1, angle: -70, face_down: true}
    - {at: [1.64, 1.57], layer: 1, angle: -50, face_down: true}
    - {at: [2.68, 0.94], layer: 1, angle: -30, face_down: true}
    - {at: [3.95, 0.61], layer: 1, angle: -10, face_down: true}
    - {at: [5.31, 0.61], layer: 1, angle: 10, face_down: true}
    - {at: [6.58, 0.94], layer: 1, angle: 30, face_down: true}
    - {at: [7.62, 1.57], layer: 1, angle: 50, face_down: true}
    - {at: [8.29, 2.4], layer: 1, angle: 70, face_down: true}
    - {at: [1.94, 2.25], layer: 2, angle: -60}
    - {at: [3.08, 1.44], layer: 2, angle: -30}
    - {at: [4.63, 1.14], layer: 2}
    - {at: [6.18, 1.44], layer: 2, angle: 30}
    - {at: [7.31, 2.25], layer: 2, angle: 60}
    - {at: [2.75, 2.38], layer: 3, angle: -54}
    - {at: [3.91, 1.78], layer: 3, angle: -18}
    - {at: [5.35, 1.78], layer: 3, angle: 18}
    - {at: [6.51, 2.38], layer: 3, angle: 54}
    # The body
    - {at: [4.09, 3.14], face_down: true}
    - {at: [5.17, 3.14], face_down: true}
    - {at: [4.63, 3.44], layer: 1}
stock: {cards: 21}
scoring: {removal: 100, streak: 50, win: 1000, left_in_stock: 200}

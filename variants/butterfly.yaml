extends: pyramid
name: Butterfly
description: Lift the body, then take four wings apart in thirteens, with two jokers to spend well.
deck: {jokers: 2}
tableau:
  shape: free
  spots:
    # The upper wings, from their edges inwards
    - {at: [0, 1.79], angle: -52}
    - {at: [0.65, 1.19], angle: -52}
    - {at: [1.31, 0.6], angle: -52}
    - {at: [1.96, 0], angle: -52}
    - {at: [0.86, 1.79], layer: 1, angle: -52}
    - {at: [1.51, 1.19], layer: 1, angle: -52}
    - {at: [2.17, 0.6], layer: 1, angle: -52}
    - {at: [1.72, 1.79], layer: 2, angle: -52}
    - {at: [2.38, 1.19], layer: 2, angle: -52}
    - {at: [2.59, 1.79], layer: 3, angle: -52}
    - {at: [5.71, 0], angle: 52}
    - {at: [6.36, 0.6], angle: 52}
    - {at: [7.01, 1.19], angle: 52}
    - {at: [7.66, 1.79], angle: 52}
    - {at: [5.5, 0.6], layer: 1, angle: 52}
    - {at: [6.15, 1.19], layer: 1, angle: 52}
    - {at: [6.8, 1.79], layer: 1, angle: 52}
    - {at: [5.29, 1.19], layer: 2, angle: 52}
    - {at: [5.94, 1.79], layer: 2, angle: 52}
    - {at: [5.08, 1.79], layer: 3, angle: 52}
    # The lower wings, from their edges inwards
    - {at: [2.4, 4.64], angle: 44, face_down: true}
    - {at: [1.64, 4.11], angle: 44, face_down: true}
    - {at: [0.87, 3.58], angle: 44, face_down: true}
    - {at: [2.49, 4.02], layer: 1, angle: 44, face_down: true}
    - {at: [1.73, 3.5], layer: 1, angle: 44, face_down: true}
    - {at: [2.58, 3.41], layer: 2, angle: 44}
    - {at: [6.79, 3.58], angle: -44, face_down: true}
    - {at: [6.03, 4.11], angle: -44, face_down: true}
    - {at: [5.26, 4.64], angle: -44, face_down: true}
    - {at: [5.94, 3.5], layer: 1, angle: -44, face_down: true}
    - {at: [5.17, 4.02], layer: 1, angle: -44, face_down: true}
    - {at: [5.08, 3.41], layer: 2, angle: -44}
    # The body, which pins the wings
    - {at: [3.83, 2.03], layer: 4}
    - {at: [3.83, 3.06], layer: 4}
stock: {redeals: 2}
waste: {pairs_with: any}
scoring: {removal: 50, streak: 25, redeal: -100, win: 1000}

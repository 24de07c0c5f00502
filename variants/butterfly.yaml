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
    - {at: [5.93, 0], angle: 52}
    - {at: [6.58, 0.6], angle: 52}
    - {at: [7.23, 1.19], angle: 52}
    - {at: [7.88, 1.79], angle: 52}
    - {at: [5.72, 0.6], layer: 1, angle: 52}
    - {at: [6.37, 1.19], layer: 1, angle: 52}
    - {at: [7.02, 1.79], layer: 1, angle: 52}
    - {at: [5.51, 1.19], layer: 2, angle: 52}
    - {at: [6.16, 1.79], layer: 2, angle: 52}
    - {at: [5.3, 1.79], layer: 3, angle: 52}
    # The lower wings, from their edges inwards
    - {at: [2.45, 4.74], angle: 44, face_down: true}
    - {at: [1.69, 4.21], angle: 44, face_down: true}
    - {at: [0.93, 3.69], angle: 44, face_down: true}
    - {at: [2.54, 4.13], layer: 1, angle: 44, face_down: true}
    - {at: [1.78, 3.6], layer: 1, angle: 44, face_down: true}
    - {at: [2.64, 3.51], layer: 2, angle: 44}
    - {at: [6.96, 3.69], angle: -44, face_down: true}
    - {at: [6.19, 4.21], angle: -44, face_down: true}
    - {at: [5.43, 4.74], angle: -44, face_down: true}
    - {at: [6.1, 3.6], layer: 1, angle: -44, face_down: true}
    - {at: [5.34, 4.13], layer: 1, angle: -44, face_down: true}
    - {at: [5.25, 3.51], layer: 2, angle: -44}
    # The body, which pins the wings
    - {at: [3.94, 2.09], layer: 4}
    - {at: [3.94, 3.12], layer: 4}
stock: {redeals: 2}
waste: {pairs_with: any}
scoring: {removal: 50, streak: 25, redeal: -100, win: 1000}

extends: pyramid-three-pass
name: Pyramid Thirteen
description: A face-down pyramid and a single pass.
tableau: {face_down: true}
stock: {redeals: 0}

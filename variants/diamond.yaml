extends: pyramid
name: Diamond
description: Thirteens on a diamond, which opens from its lower point.
tableau:
  shape: picture
  picture: |
    ....o
    ...o.o
    ..o.o.o
    .o.o.o.o
    o.o.o.o.o
    .o.o.o.o
    ..o.o.o
    ...o.o
    ....o
stock: {redeals: 2}

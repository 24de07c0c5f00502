extends: pyramid
name: Hourglass
description: Thirteens on an hourglass. Everything has to pass the narrow waist.
tableau:
  shape: picture
  exposure: top-down
  picture: |
    o.o.o.o.o
    .o.o.o.o
    ..o.o.o
    ...o.o
    ..o.o.o
    .o.o.o.o
    o.o.o.o.o
stock: {redeals: 2}

extends: putt-putt
name: Tri Peaks
aliases: [Three Peaks, Triple Peaks]
description: Three face-down peaks go onto the discard, and long runs score the most.
tableau:
  shape: picture
  face_down: true
  picture: |
    ...o.....o.....o...
    ..o.o...o.o...o.o..
    .o.o.o.o.o.o.o.o.o.
    o.o.o.o.o.o.o.o.o.o
scoring: {removal: 100, streak: 200}

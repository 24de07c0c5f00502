extends: tri-peaks
name: Powder Keg
description: Tri Peaks with a lit fuse. Take the long run, or turn aside for the card that is about to blow?
plugins:
  fuse: {draws: 10}

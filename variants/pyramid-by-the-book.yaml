extends: pyramid
name: Pyramid by the Book
description: Pyramid with no holding back. Kings go first, and you draw only when stuck.
plugins:
  forced-moves: {kings_first: true, draw_last: true}

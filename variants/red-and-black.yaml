extends: pyramid
name: Red and Black
description: A smaller pyramid whose pairs must share a colour, except for an ace and a queen.
tableau: {rows: 6}
stock: {redeals: 2}
plugins:
  one-colour: {except_ranks: [A]}

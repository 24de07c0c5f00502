extends: pyramid
name: Southern Cross
description: Thirteens on a cross, whose four arms shield its centre.
tableau: {shape: cross, arm: 4}
stock: {redeals: 1}
plugins:
  cross:

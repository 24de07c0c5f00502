extends: pyramid-three-pass
name: Apophis
description: A pyramid with three wastes.
stock: {open: false}
waste: {piles: 3}

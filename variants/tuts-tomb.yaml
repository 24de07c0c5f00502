extends: pyramid
name: Tut's Tomb
aliases: [King Tut]
description: The stock is drawn in threes, as often as you like.
stock: {draw: 3, redeals: unlimited, opening_draw: true}
waste: {pairs_with: any}

extends: pyramid
name: Relaxed Pyramid
description: Pyramid in which a card may pair with the last card that covers it.
tableau: {pair_with_cover: true}

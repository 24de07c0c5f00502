extends: triangle
name: Relic Run
description: Reach the score, with three relics to help.
scoring: {card: 1}
win: {clear: [], score: 120}
plugins: [ruby, candle, anvil]

extends: pyramid-three-pass
name: Pyramid Clear
aliases: [Pyramid's Stones]
description: Three-Pass Pyramid, won as soon as the pyramid is gone.
win: {clear: [tableau]}

extends: pyramid
name: Strict Pyramid
description: Pyramid in which all 52 cards must go.
win: {clear: [tableau, reserve, stock, waste]}

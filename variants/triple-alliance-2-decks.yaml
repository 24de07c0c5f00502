extends: triple-alliance
name: Triple Alliance (2 Decks)
description: Runs of three from eighteen deeper piles.
deck: {count: 2}
tableau: {cards: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 4, 4], columns: 9}
win: {leave: 2}

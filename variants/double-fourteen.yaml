extends: fourteen
name: Double Fourteen
description: Fourteen with two decks in eighteen piles.
deck: {count: 2}
tableau: {cards: [6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 5, 5, 5, 5], columns: 9}

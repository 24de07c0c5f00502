extends: nestor
name: Double Nestor
description: Nestor with two decks in ten piles.
deck: {count: 2}
tableau: {count: 10, cards: 10}

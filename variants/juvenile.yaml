extends: double-fourteen
name: Juvenile
description: Fourteen with two decks in seventeen piles.
tableau: {cards: [8, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6]}

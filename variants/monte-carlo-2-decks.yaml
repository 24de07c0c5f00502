extends: monte-carlo
name: Monte Carlo (2 Decks)
description: Monte Carlo with twice the cards on the same square.
deck: {count: 2}

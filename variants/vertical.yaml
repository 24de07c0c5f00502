extends: nestor
name: Vertical
description: Pairs from seven piles and nine spare cards.
tableau: {count: 7, cards: [6, 6, 6, 7, 6, 6, 6], distinct_ranks: false}
reserve: {columns: 9}

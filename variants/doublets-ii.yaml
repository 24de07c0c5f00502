extends: simple-pairs
name: Doublets II
description: Pairs from twelve face-down piles, with four cards in hand for the gaps.
tableau: {shape: piles, count: 12, cards: 4, face_down: true}

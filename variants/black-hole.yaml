extends: putt-putt
name: Black Hole
description: Seventeen open piles and no draw. One unbroken run starts from the ace of spades.
tableau: {count: 17, cards: 3, columns: 9}
deal: {stock: As}

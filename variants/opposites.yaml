name: Opposites
aliases: [Word Pairs]
description: Pair each word with its opposite, until the piles are gone.
deck:
  faces:
    - [hot, cold]
    - [up, down]
    - [day, night]
    - [fast, slow]
    - [wet, dry]
    - [full, empty]
    - [early, late]
    - [loud, quiet]
    - [always, never]
    - [remember, forget]
    - [question, answer]
    - [dangerous, safe]
tableau: {shape: piles, count: 12, cards: 2, columns: 4}
match: [{same: rank}]

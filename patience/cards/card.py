"""Ranks, suits and cards, and the ways people spell them."""

from dataclasses import dataclass

RANKS = tuple("A23456789TJQK")
SUITS = tuple("cdhs")
JOKER = "X"
JOKERS = ("Xr", "Xb")
ALL_RANKS = (*RANKS, JOKER)
ALL_SUITS = (*SUITS, "r", "b")  # a joker has a colour in place of a suit
RED = ("d", "h", "r")
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king joker"
RANK_NAMES = dict(zip(ALL_RANKS, _RANK_WORDS.split(), strict=True))
RANK_PLURALS = {rank: name + ("es" if name == "six" else "s") for rank, name in RANK_NAMES.items()}
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))

RANK_SPELLINGS = {
    spelling: rank
    for number, rank in enumerate(RANKS, 1)
    for spelling in (rank.lower(), str(number), RANK_NAMES[rank], RANK_PLURALS[rank])
}
SUIT_SPELLINGS = {
    spelling: suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for spelling in (suit, SUIT_NAMES[suit], SUIT_NAMES[suit][:-1], SUIT_SIGNS[suit], outline)
}
JOKER_SPELLINGS = ("x", "joker", "jokers")
RANK_PATTERN = "10|[1-9atjqk]"
SUIT_PATTERN = "[cdhs♣♦♥♠♧♢♡♤]"
# Phones put a variation selector after a suit sign, and word processors leave the rest behind.
INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0x200B, 0x200E, 0x200F, 0xFEFF])

# A face is a card's rank and suit as one number: its position here. Seeds shuffle from this order.
FACES = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)
FACE_NUMBERS = {text: number for number, text in enumerate(FACES)}


@dataclass(frozen=True, slots=True)
class Card:
    """One card of a deal.

    `rank` is one of `A23456789TJQK` and `suit` one of `cdhs`; a joker has the rank `X`, and `r` or `b` for its colour.
    `index` is its position in the deal, which tells twins apart in a game of several decks. `str(card)` gives `6d`.

    With `deck.faces`, `rank` and `suit` are that deck's words (`suit` is empty for none), `str(card)` gives the face's
    name, and `name` its label.
    """

    rank: str
    suit: str
    index: int = -1

    @property
    def colour(self) -> str:
        """`red` or `black`."""
        return "red" if self.suit in RED else "black"

    @property
    def name(self) -> str:
        """For instance `six of diamonds`."""
        if self.rank == JOKER:
            return f"{self.colour} joker"
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    @property
    def label(self) -> str:
        """What messages call it: `6d`, or the label of one of `deck.faces`."""
        return self.rank + self.suit

    def __str__(self) -> str:
        return self.rank + self.suit

"""Sets of playing cards, from text and to text."""

import re
from itertools import groupby

from patience.cards.card import (
    FACE_NUMBERS,
    FACES,
    INVISIBLE,
    JOKER,
    JOKER_SPELLINGS,
    JOKERS,
    RANK_SPELLINGS,
    RANKS,
    SUIT_NAMES,
    SUIT_SPELLINGS,
    SUITS,
)
from patience.common.words import did_you_mean, quoted

_COLOURS = {"black": "cs", "red": "dh"}
FORMS = "write ranks (`K`, `2-9`), a suit, a colour, both (`black 2-9`), a card (`Qs`) or `joker`"


def read_terms(text: str) -> frozenset[int]:
    text = re.sub(r"\s*[-\u2013]\s*", "-", text.translate(INVISIBLE).lower())
    return frozenset(FACE_NUMBERS[name] for term in text.split(",") for name in _term(term))


def _term(text: str) -> set[str]:
    """Suits and colours narrow the ranks that they stand with."""
    cards, ranks, suits = set[str](), list[str](), list[str]()
    colours, named = (
        {suit for word in text.split() for suit in own.get(word, "")} for own in (_COLOURS, SUIT_SPELLINGS)
    )
    if colours and not named <= colours:
        raise ValueError(f"has {quoted(text)}, but no card is both: for either, put a comma between them")
    for word in text.split():
        low, dash, high = word.partition("-")
        if word in _COLOURS or word in SUIT_SPELLINGS:
            if ranks and suits:
                raise _not_one_set(text)
            suits += named or colours
        elif word in JOKER_SPELLINGS:
            ranks.append(JOKER)
        elif low in RANK_SPELLINGS and (high in RANK_SPELLINGS or not dash):
            first, last = RANKS.index(RANK_SPELLINGS[low]), RANKS.index(RANK_SPELLINGS[high or low])
            if first > last:
                raise ValueError(f"has {quoted(word.upper())}, but a range runs up from the ace to the king")
            ranks += RANKS[first : last + 1]
        elif word.title() in JOKERS:
            cards.add(word.title())
        elif word[:-1] in RANK_SPELLINGS and word[-1] in SUIT_SPELLINGS:
            cards.add(RANK_SPELLINGS[word[:-1]] + SUIT_SPELLINGS[word[-1]])
        elif word not in ("of", "and", "none"):
            guess = did_you_mean(word, [*_COLOURS, *SUIT_NAMES.values(), "joker", "aces", "jacks", "queens", "kings"])
            raise ValueError(f"has {quoted(word)}, which names no card: {guess or FORMS}")
    if cards and suits:
        raise _not_one_set(text)
    if JOKER in ranks:
        jokers = [colour for colour, own in _COLOURS.items() if not suits or {*own} <= {*suits}]
        if not jokers:
            raise ValueError(f"has {quoted(text)}, but a joker has no suit: put a comma between them")
        cards |= {JOKER + colour[0] for colour in jokers}
    if ranks or suits:
        cards |= {rank + suit for rank in ranks or RANKS if rank != JOKER for suit in suits or SUITS}
    return cards


def _not_one_set(text: str) -> ValueError:
    return ValueError(f"has {quoted(text)}, which is not one set: put a comma between its parts")


def has_suit(text: str) -> bool:
    """Whether one of its words is a suit or a colour."""
    return any(word in _COLOURS or word in SUIT_SPELLINGS for word in text.lower().split())


def parts_of(faces: frozenset[int]) -> list[tuple[str, list[str]]]:
    """The set without its jokers, as few parts: each a colour, a suit's name or nothing, and the ranks that it has."""
    left, parts = {FACES[face] for face in faces}, []
    for name, suits in (("", "".join(SUITS)), *_COLOURS.items(), *((SUIT_NAMES[suit], suit) for suit in SUITS)):
        ranks = [rank for rank in RANKS if all(FACE_NUMBERS[rank + suit] in faces for suit in suits)]
        new = [rank for rank in ranks if any(rank + suit in left for suit in suits)]
        if new:
            parts.append((name, ranks if len(ranks) == len(RANKS) else new))
            left -= {rank + suit for rank in ranks for suit in suits}
    return parts


def terms_of(faces: frozenset[int]) -> list[str]:
    """The one way in which this set is written."""
    terms = []
    for name, ranks in parts_of(faces):
        for _, group in groupby(enumerate(ranks), lambda item: RANKS.index(item[1]) - item[0]):
            run = [rank for _, rank in group]
            if len(run) == 1 and name in SUIT_SPELLINGS:
                terms.append(run[0] + SUIT_SPELLINGS[name])
            else:
                span = run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}"
                terms.append(name if name and len(run) == len(RANKS) else f"{name} {span}".strip())
    jokers = [joker for joker in JOKERS if FACE_NUMBERS[joker] in faces]
    return terms + (["joker"] if len(jokers) == len(JOKERS) else jokers)

"""What a deck calls its cards."""

from patience.cards.card import FACE_NUMBERS, FACES, JOKER, JOKERS, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, card_of
from patience.cards.sets import parts_of
from patience.common.words import listed
from patience.rules.deck import DeckRules

_SUITS = {name: suit for suit, name in SUIT_NAMES.items()}


def card_name(deck: DeckRules, face: int) -> str:
    """`six of diamonds`, or `1 of Cups`."""
    rank, suit = FACES[face][0], FACES[face][1]
    name = deck.labels.get(rank, RANK_NAMES[rank])
    return f"{card_of(face).colour} {name}" if rank == JOKER else f"{name} of {deck.labels.get(suit, SUIT_NAMES[suit])}"


def set_name(deck: DeckRules, faces: frozenset[int]) -> str:
    """A card set in few words: `aces`, `red jacks to kings`, `the queen of spades`."""
    if len(faces) == 1:
        return f"the {card_name(deck, min(faces))}"
    names = []
    for kind, ranks in parts_of(faces):
        suit = deck.labels.get(_SUITS[kind], kind) if kind in _SUITS else ""
        if len(ranks) == len(RANKS):
            names.append(suit or f"{kind} cards")
        else:
            names.append(f"{_ranks(deck, ranks)} of {suit}" if suit else f"{kind} {_ranks(deck, ranks)}")
    jokers = [FACE_NUMBERS[joker] for joker in JOKERS if FACE_NUMBERS[joker] in faces]
    names += [_ranks(deck, [JOKER])] if len(jokers) > 1 else [f"the {card_name(deck, joker)}" for joker in jokers]
    return listed(name.strip() for name in names)


def _ranks(deck: DeckRules, ranks: list[str]) -> str:
    names = [deck.labels[rank].removesuffix("s") + "s" if rank in deck.labels else RANK_PLURALS[rank] for rank in ranks]
    return f"{names[0]} to {names[-1]}" if len(ranks) > 2 and "".join(ranks) in "".join(RANKS) else listed(names)

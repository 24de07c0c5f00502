"""The cards of a game."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from patience.cards.card import FACES, RANKS, SUITS
from patience.spec.models import Deck


class Face(NamedTuple):
    rank: int  # its position in RANKS
    suit: int  # and in SUITS
    value: int


@dataclass(frozen=True, slots=True)
class DeckRules:
    """Later layers know a face by its number, and look here for what it is."""

    faces: tuple[Face, ...]
    cards: tuple[int, ...]  # the face of each, sorted
    count: int  # of decks
    twins: bool  # whether two cards may have one face
    ranks: tuple[int, ...]
    suits: tuple[int, ...]
    revalued: tuple[int, ...]  # the ranks whose value the variant sets

    def supply(self, faces: frozenset[int]) -> Counter[int]:
        """How many cards of each rank have one of these faces."""
        return Counter(self.faces[face].rank for face in self.cards if face in faces)

    def value_of(self, rank: int) -> int:
        return next(face.value for face in self.faces if face.rank == rank)


def compile_deck(deck: Deck) -> DeckRules:
    faces = tuple(Face(RANKS.index(name[0]), SUITS.index(name[1]), deck.value_of(name[0])) for name in FACES)
    cards = deck.faces()
    return DeckRules(
        faces,
        cards,
        deck.count,
        twins=len(set(cards)) < len(cards),
        ranks=tuple(sorted({faces[face].rank for face in cards})),
        suits=tuple(sorted({faces[face].suit for face in cards})),
        revalued=tuple(map(RANKS.index, deck.values)),
    )

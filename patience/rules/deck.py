"""The cards of a game."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from patience.cards.card import ALL_RANKS, ALL_SUITS, FACES, JOKER, RANKS
from patience.cards.sets import Cards, read_faces
from patience.common.records import record
from patience.spec.deck import Deck


class Face(NamedTuple):
    rank: int  # its position in ALL_RANKS
    suit: int  # and in ALL_SUITS
    value: int
    wild: bool


@record
class DeckRules:
    """Later layers know a face by its number, and look here for what it is."""

    faces: tuple[Face, ...]
    contents: tuple[int, ...]  # the face of each card, sorted
    count: int  # of decks
    jokers: int
    twins: bool  # whether two cards may have one face
    wild: frozenset[int]  # the faces in the deck that are
    ranks: tuple[int, ...]  # these two leave the jokers out
    suits: tuple[int, ...]
    revalued: tuple[int, ...]  # the ranks whose value the variant sets
    labels: Mapping[str, str]  # by the letter of a rank or a suit

    def supply(self, faces: frozenset[int]) -> Counter[int]:
        """How many cards of each rank have one of these faces."""
        return Counter(self.faces[face].rank for face in self.contents if face in faces)

    def value_of(self, rank: int) -> int:
        return next(face.value for face in self.faces if face.rank == rank)


def faces_in(deck: DeckRules, cards: Cards | None) -> frozenset[int]:
    """Those of the deck that are in a set; without one, all."""
    return frozenset(deck.contents) if cards is None else read_faces(cards).intersection(deck.contents)


def compile_deck(deck: Deck) -> DeckRules:
    cards, wild = deck.faces(), read_faces(JOKER if deck.wild is None else deck.wild)
    faces = tuple(
        Face(ALL_RANKS.index(name[0]), ALL_SUITS.index(name[1]), deck.value_of(name[0]), number in wild)
        for number, name in enumerate(FACES)
    )
    plain = [faces[face] for face in cards[: len(cards) - deck.jokers]]
    return DeckRules(
        faces,
        cards,
        deck.count,
        deck.jokers,
        twins=len(set(cards)) < len(cards),
        wild=wild.intersection(cards),
        ranks=tuple(sorted({face.rank for face in plain})),
        suits=tuple(sorted({face.suit for face in plain})),
        revalued=tuple(map(RANKS.index, deck.values)),
        labels=deck.labels,
    )

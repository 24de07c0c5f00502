"""The cards of a game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from patience.cards.alphabet import Alphabet
from patience.cards.card import RANKS
from patience.cards.own import OwnAlphabet, number_in
from patience.cards.sets import Cards
from patience.common.records import record
from patience.spec.deck import Deck

Number = int | Fraction


class Face(NamedTuple):
    rank: int  # its position in the alphabet's ranks, after which comes that of the jokers
    suit: int
    value: Number
    wild: bool
    red: bool


@record
class DeckRules:
    """Later layers know a face by its number, and look here for what it is."""

    alphabet: Alphabet
    faces: tuple[Face, ...]
    contents: tuple[int, ...]  # the face of each card, sorted
    possible: tuple[int, ...]  # the same, with every card that may enter play or be turned into
    count: int  # of decks
    jokers: int
    extra: tuple[int, ...]  # the faces of the single cards that were added
    valued: frozenset[int]  # the faces that count in a sum
    twins: bool  # whether two cards may have one face
    wild: frozenset[int]  # the faces in the deck that are
    ranks: tuple[int, ...]  # these two leave the jokers out
    suits: tuple[int, ...]
    revalued: tuple[int, ...]  # the ranks whose value the variant sets
    look: str  # `cards` or `tiles`
    labels: Mapping[str, str]  # by the letter of a rank or a suit

    def by_rank(self, faces: frozenset[int]) -> Counter[int]:
        """How many cards of each rank have one of these faces."""
        return Counter(self.faces[face].rank for face in self.possible if face in faces)

    def value_of(self, rank: int) -> Number:
        """That of its first face. Those of `deck.faces` may differ."""
        return next(face.value for face in self.faces if face.rank == rank)

    def written(self, number: Number) -> str:
        """As a decimal, if that is exact and the deck has no fractions."""
        typed = [face.value or "" for face in self.alphabet.faces] if isinstance(self.alphabet, OwnAlphabet) else []
        decimal = Decimal(number.numerator) / number.denominator
        return f"{decimal:f}" if decimal == number and "/" not in "".join(typed) else str(number)


def faces_in(deck: DeckRules, cards: Cards | None) -> frozenset[int]:
    """Those of the deck that are in a set; without one, all."""
    return frozenset(deck.possible) if cards is None else deck.alphabet.read(cards).intersection(deck.possible)


def compile_deck(deck: Deck) -> DeckRules:
    alphabet, cards, values = deck.alphabet(), deck.contents(), _values(deck)
    wild = frozenset(alphabet.jokers) if deck.wild is None else alphabet.read(deck.wild)
    faces = tuple(
        Face(alphabet.rank_of[face], alphabet.suit_of[face], values.get(face, 0), face in wild, card.colour == "red")
        for face, card in enumerate(alphabet.cards)
    )
    plain = [faces[face] for face in cards if face not in alphabet.jokers]
    return DeckRules(
        alphabet,
        faces,
        cards,
        cards,
        deck.count,
        len(cards) - len(plain),
        extra=tuple(sorted(alphabet.numbers[name] for name in deck.extra or ())),
        valued=frozenset(values),
        twins=len(set(cards)) < len(cards),
        wild=wild.intersection(cards),
        ranks=tuple(sorted({face.rank for face in plain})),
        suits=tuple(sorted({face.suit for face in plain})),
        revalued=tuple(map(RANKS.index, deck.values)),
        look=deck.look if deck.faces and deck.look else "cards",
        labels=deck.labels,
    )


def widened(deck: DeckRules, faces: Iterable[int]) -> DeckRules:
    """With these cards possible too."""
    cards = tuple(sorted([*deck.possible, *faces]))
    wild = frozenset(face for face in cards if deck.faces[face].wild)
    return replace(deck, possible=cards, twins=len({*cards}) < len(cards), wild=wild)


def _values(deck: Deck) -> dict[int, Number]:
    """By face, for those that have one."""
    alphabet = deck.alphabet()
    if not isinstance(alphabet, OwnAlphabet):
        return {face: deck.values.get(RANKS[rank], rank + 1) for face, rank in enumerate(alphabet.rank_of[:-2])}
    of_rank = {face.rank: face.value for face in reversed(alphabet.faces) if face.value}
    values = (number_in(face.value or of_rank.get(face.rank) or "") for face in alphabet.faces)
    return {face: value for face, value in enumerate(values) if value is not None}

"""The faces that a deck's cards may have, and how text names them. This one is that of playing cards."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from operator import getitem

from patience.cards.card import ALL_RANKS, ALL_SUITS, FACES, JOKER, RANK_NAMES, RANK_PLURALS, RANKS, SUITS, Card
from patience.cards.lines import Line, read_line
from patience.cards.playing_sets import FORMS, read_terms, terms_of
from patience.common import limits
from patience.common.numbers import plain
from patience.common.words import quoted


class _AtIndex(dict[int, Card]):
    def __init__(self, cards: Sequence[Card], index: int) -> None:
        self.cards, self.index = cards, index

    def __missing__(self, face: int) -> Card:
        return self.setdefault(face, replace(self.cards[face], index=self.index))


class Alphabet:
    """A face is known by its position in `names`. They run in order of rank, and the two jokers come last."""

    playing = True
    ranks: tuple[str, ...] = RANKS  # these two leave the jokers out
    suits: tuple[str, ...] = SUITS
    _forms = FORMS

    def __init__(self, cards: Sequence[Card], ranks: Iterable[int], suits: Iterable[int]) -> None:
        self.cards, self.rank_of, self.suit_of = tuple(cards), tuple(ranks), tuple(suits)
        self.names = tuple(map(str, cards))
        self.numbers = {name: face for face, name in enumerate(self.names)}
        self.jokers = (len(cards) - 2, len(cards) - 1)
        self._dealt: list[dict[int, Card]] = []

    def dealt(self, faces: Sequence[int]) -> tuple[Card, ...]:
        """The cards of a deal. Every deal does this, so they are made only once."""
        if not self._dealt:
            self._dealt = [_AtIndex(self.cards, index) for index in range(limits.CARDS)]
        return tuple(map(getitem, self._dealt, faces))

    def read(self, given: object) -> frozenset[int]:
        """A card set. Raises `ValueError`, worded to follow the name of a key."""
        given = plain(given)
        if self._is_term(given):
            return self._read_terms(str(given))
        if not isinstance(given, Iterable) or isinstance(given, dict | bytes):
            raise ValueError(f"takes a card set, not {quoted(given)}: {self._forms}")
        return frozenset().union(*map(self.read, given))

    def _is_term(self, given: object) -> bool:
        return isinstance(given, str | int | Card) and not isinstance(given, bool)

    def _read_terms(self, text: str) -> frozenset[int]:
        return read_terms(text)

    def terms(self, faces: frozenset[int]) -> list[str]:
        """The one way in which this set is written."""
        return terms_of(faces)

    def read_ranks(self, words: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(self.ranks.index, words))

    def read_line(self, text: str) -> Line:
        return read_line(text)

    def is_rank(self, word: str) -> bool:
        """Whether a word of a deal gives a rank alone."""
        return word in ALL_RANKS

    def rank_name(self, rank: int, plural: bool = False) -> str:
        return (RANK_PLURALS if plural else RANK_NAMES)[ALL_RANKS[rank]]


PLAYING_CARDS = Alphabet(
    [Card(name[0], name[1]) for name in FACES],
    [ALL_RANKS.index(name[0]) for name in FACES],
    [ALL_SUITS.index(name[1]) for name in FACES],
)
JOKER_CARDS = tuple(card for card in PLAYING_CARDS.cards if card.rank == JOKER)

# A key that names cards may lie at any depth of a variant, or in a plugin's own model of its options.
_IN_FORCE = ContextVar("alphabet", default=PLAYING_CARDS)


def in_force() -> Alphabet:
    """That of the variant which is being read."""
    return _IN_FORCE.get()


@contextmanager
def reading_by(alphabet: Alphabet) -> Iterator[None]:
    token = _IN_FORCE.set(alphabet)
    try:
        yield
    finally:
        _IN_FORCE.reset(token)

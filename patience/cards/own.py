"""The alphabet of a deck that lists its own faces: words, numbers or tiles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from patience.cards.alphabet import JOKER_CARDS, Alphabet
from patience.cards.card import INVISIBLE, JOKER_SPELLINGS, JOKERS, Card
from patience.cards.lines import Line, Run, uncommented
from patience.cards.text import GONE, UNKNOWN
from patience.common.words import did_you_mean, quoted

NUMBER = r"[-\u2212]?([0-9]{1,15}(\.[0-9]{1,15}|/0*[1-9][0-9]{0,14})?|\.[0-9]{1,15})"
_RED_SUITS = ("red", "hearts", "diamonds", "♥", "♦")
_WRAPPING = "[](){}\"';|."  # what may stand round a name in a list that was pasted


def number_in(text: str) -> int | Fraction | None:
    """What a whole number, a decimal or a fraction is worth, exactly."""
    if not re.fullmatch(NUMBER, text):
        return None
    number = Fraction(text.replace("\u2212", "-"))
    return number.numerator if number.denominator == 1 else number


def tidied(text: str) -> str:
    """One spelling for an accent, however a keyboard makes it."""
    return unicodedata.normalize("NFC", text.translate(INVISIBLE))


class OwnFace(NamedTuple):
    name: str
    label: str
    value: str | None  # as it was typed
    rank: str
    suit: str  # empty for none
    copies: int


@dataclass(frozen=True, slots=True, repr=False)
class OwnCard(Card):
    face: str = ""
    called: str = ""

    @property
    def colour(self) -> str:
        return "red" if self.suit.lower() in _RED_SUITS else "black"

    @property
    def name(self) -> str:
        return self.called

    @property
    def label(self) -> str:
        return self.called

    def __str__(self) -> str:
        return self.face

    def __repr__(self) -> str:
        return f"Card({self.face!r}, rank={self.rank!r}, suit={self.suit!r}, index={self.index})"


class OwnAlphabet(Alphabet):
    """Ranks and suits are in the order in which the deck first has them."""

    playing = False
    _forms = "write names, ranks or suits from `deck.faces`"

    def __init__(self, faces: Sequence[OwnFace]) -> None:
        self.ranks = tuple(dict.fromkeys(face.rank for face in faces))
        self.suits = tuple(dict.fromkeys(face.suit for face in faces))
        self.faces = sorted(faces, key=lambda face: self.ranks.index(face.rank))
        labels = Counter(face.label for face in faces)
        cards = [OwnCard(f.rank, f.suit, -1, f.name, _called(f, labels[f.label] > 1)) for f in self.faces]
        super().__init__(
            [*cards, *JOKER_CARDS],
            [*(self.ranks.index(face.rank) for face in self.faces), len(self.ranks), len(self.ranks)],
            [*(self.suits.index(face.suit) for face in self.faces), len(self.suits), len(self.suits) + 1],
        )
        self._loosely = _unique((card.label, str(card)) for card in cards) | _unique((n, n) for n in self.names)

    def name_for(self, word: str) -> str | None:
        """An exact name wins. Else one in another letter case will do, or a label, if it fits just one face."""
        return word if word in self.numbers else self._loosely.get(word.casefold())

    def _is_term(self, given: object) -> bool:
        return isinstance(given, str | int | float | Card)

    def _read_terms(self, text: str) -> frozenset[int]:
        return frozenset().union(*(self._term(term.strip()) for term in tidied(text).split(",")))

    def _term(self, text: str) -> set[int]:
        """A suit narrows the ranks that it stands with."""
        named, suited = set[int](), set[int]()
        for word in [text] if text and text in (*self.ranks, *self.suits) else text.split():
            if word in self.numbers:
                named.add(self.numbers[word])
            elif ranks := self._span(word):
                named |= {face for face, rank in enumerate(self.rank_of) if rank in ranks}
            elif word in self.suits:
                suited |= self._of_suit(word)
            elif name := self.name_for(word):
                named.add(self.numbers[name])
            elif word.lower() in JOKER_SPELLINGS[1:]:
                named.update(self.jokers)
            elif word not in ("of", "and", "none"):
                guess = did_you_mean(word, {*self.names[: -len(JOKERS)], *self.ranks, *self.suits})
                raise ValueError(f"has {quoted(word)}, which names no card of this deck: {guess or self._forms}")
        if named and suited:
            ranks_named = {self.rank_of[face] for face in named}
            if both := {face for face in suited if self.rank_of[face] in ranks_named}:
                return both
            raise ValueError(f"has {quoted(text)}, but no card is both: for either, put a comma between them")
        return named | suited

    def _of_suit(self, suit: str) -> set[int]:
        return {number for number, face in enumerate(self.faces) if face.suit == suit}

    def _span(self, word: str) -> range:
        """The ranks of `cat` or of `2-9`; none for any other word."""
        if word in self.ranks:
            return range(self.ranks.index(word), self.ranks.index(word) + 1)
        for dash in re.finditer("[-\u2013]", word):
            low, high = word[: dash.start()], word[dash.end() :]
            if low in self.ranks and high in self.ranks:
                if span := range(self.ranks.index(low), self.ranks.index(high) + 1):
                    return span
                raise ValueError(f"has {quoted(word)}, but a range runs in the order of `deck.faces`")
        return range(0)

    def whole_suits(self, faces: frozenset[int]) -> tuple[list[str], list[int]]:
        """The suits that the set has all of, and its other faces."""
        suits = [s for s in self.suits if s and s not in (*self.numbers, *self.ranks) and self._of_suit(s) <= faces]
        return suits, sorted(faces.difference(*map(self._of_suit, suits)))

    def terms(self, faces: frozenset[int]) -> list[str]:
        suits, rest = self.whole_suits(faces)
        return [*suits, *(self.names[face] for face in rest)]

    def read_ranks(self, words: Iterable[str]) -> tuple[int, ...]:
        ranks = set[int]()
        for word in words:
            if span := self._span(word):
                ranks.update(span)
            elif (name := self.name_for(word)) and name not in JOKERS:
                ranks.add(self.rank_of[self.numbers[name]])
            else:
                advice = did_you_mean(word, self.ranks) or "write ranks from `deck.faces`"
                raise ValueError(f"has {quoted(word)}, which is no rank of this deck: {advice}")
        return tuple(sorted(ranks))

    def read_line(self, text: str) -> Line:
        runs, unreadable = [], []
        for label, words in self._parts(tidied(uncommented(text))):
            cards = [self._card_in(word) for word in words]
            runs.append(Run(label, [card for card in cards if card]))
            unreadable += [word for word, card in zip(words, cards, strict=True) if not card]
        known = [card for run in runs for card in run.cards]
        heading = len(unreadable) >= len(known) and bool(unreadable or any(run.label for run in runs))
        return Line(text, runs, known, unreadable, heading)

    def _parts(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Each label, with the words that it stands before. A label ends in a colon, and starts where names stop."""
        *pieces, last = [
            [word for word in re.split(r"[\s,]+", piece) if word.strip(_WRAPPING) or word in self.numbers]
            for piece in text.split(":")
        ]
        label = ""
        for words in pieces:
            start = next((at for at, word in enumerate(words) if not self._card_in(word)), len(words) - 1)
            yield label, words[:start]
            label = " ".join(words[start:])
        yield label, last

    def _card_in(self, word: str) -> str | None:
        if word in (UNKNOWN, GONE):
            return word
        return self.name_for(word) or self.name_for(word.strip(_WRAPPING))

    def is_rank(self, word: str) -> bool:
        return False

    def rank_name(self, rank: int, plural: bool = False) -> str:
        """Other people's words are never bent. A rank that is one face's name is called as that face is."""
        if rank == len(self.ranks):
            return "jokers" if plural else "joker"
        face = self.numbers.get(self.ranks[rank])
        return self.ranks[rank] if face is None or self.rank_of[face] != rank else self.cards[face].label


def _called(face: OwnFace, shares_label: bool) -> str:
    return f"{face.label} of {face.suit}" if shares_label and face.suit else face.label


def _unique(spellings: Iterable[tuple[str, str]]) -> dict[str, str | None]:
    """By each spelling in lower case, its name; or None if it has several."""
    names: dict[str, str | None] = {}
    for spelling, name in spellings:
        names[spelling.casefold()] = None if spelling.casefold() in names else name
    return names

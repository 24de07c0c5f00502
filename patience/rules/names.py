"""What numbers and cards are called, in the rules and on the table."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from patience.cards.card import ALL_RANKS, FACES, JOKER, RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from patience.cards.own import OwnAlphabet
from patience.cards.playing_sets import parts_of
from patience.common.records import record
from patience.common.words import listed, printable
from patience.rules.deck import DeckRules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SUIT_LETTERS = {name: letter for letter, name in SUIT_NAMES.items()}


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def some(number: int, noun: str) -> str:
    return f"{spelt(number)} {noun}{'' if number == 1 else 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{spelt(number)} times")


def one(noun: str) -> str:
    """With its article. A label may begin with a capital or a figure."""
    return f"{'an' if re.match(r'(?i)[aeiou8]|1[18](?![0-9])', noun) else 'a'} {noun}"


@record
class Names:
    """Ranks, suits and card sets, by the deck's labels where it has them."""

    deck: DeckRules

    def rank(self, rank: int, plural: bool = False) -> str:
        if not self.deck.labels or (letter := ALL_RANKS[rank]) not in self.deck.labels:
            return self.deck.alphabet.rank_name(rank, plural)
        label = printable(self.deck.labels[letter])
        if not plural:
            return label
        if re.search("[a-z](s|x|ch|sh)$", label):
            return label + "es"
        return label[:-1] + "ies" if re.search("[^aeiou]y$", label) else label + "s"

    def short(self, rank: int) -> str:
        if not self.deck.alphabet.playing:
            return self.rank(rank)
        return printable(self.deck.labels.get(ALL_RANKS[rank], ALL_RANKS[rank].replace("T", "10")))

    def suit(self, suit: int) -> str:
        return printable(self.deck.labels.get(SUITS[suit], SUIT_NAMES[SUITS[suit]]))

    def span(self, ranks: Sequence[int], last: str, plural: bool = True) -> str:
        """`aces to nines and kings`."""
        runs = [[self.rank(r, plural) for _, r in run] for _, run in groupby(enumerate(ranks), lambda x: x[1] - x[0])]
        return listed([part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 4 else run)], last)

    def either(self, faces: frozenset[int], plural: bool = False) -> str:
        """`queen or king`, `red queens or jokers`."""
        ranks = sorted({self.deck.faces[face].rank for face in faces})
        if faces == self.of_ranks(ranks) and self.deck.alphabet.playing:
            return listed((self.rank(rank, plural) for rank in ranks), "or")
        return self.card_set(faces, "or", plural)

    def of_ranks(self, ranks: Iterable[int]) -> frozenset[int]:
        wanted = set(ranks)
        return frozenset(number for number, face in enumerate(self.deck.faces) if face.rank in wanted)

    def card_set(self, faces: frozenset[int], last: str = "and", plural: bool = True) -> str:
        """`black twos to nines and red kings`. Cards that the deck lacks are counted in where that is shorter."""
        if not self.deck.alphabet.playing:
            return self.exactly(faces, last, plural)
        readings, lacking = [faces], set(range(len(FACES))).difference(self.deck.possible)
        for trait in (0, 1):  # the rank, then the suit
            left_out = {FACES[face][trait] for face in self.deck.possible if face not in faces}
            whole = {FACES[face][trait] for face in faces} - left_out
            readings.append(faces | {face for face in lacking if FACES[face][trait] in whole})
        return min((self.exactly(reading, last, plural) for reading in readings), key=len)

    def exactly(self, faces: frozenset[int], last: str = "and", plural: bool = True) -> str:
        if isinstance(self.deck.alphabet, OwnAlphabet):
            return _own_faces(self.deck.alphabet, faces, last, plural)
        parts, card = [], "cards" if plural else "card"
        for name, letters in parts_of(faces):
            every = len(letters) == len(RANKS)
            ranks = self.span([RANKS.index(letter) for letter in letters], last, plural)
            if name in _SUIT_LETTERS:
                suit = self.suit(SUITS.index(_SUIT_LETTERS[name]))
                if not every:
                    parts.append(f"{ranks} of {suit}")
                else:
                    parts.append(suit if plural else suit[:-1] if suit == name else f"card of {suit}")
            else:
                parts.append(f"{name} {card if every and name else ranks}".strip())
        if jokers := [FACES[face] for face in faces if FACES[face][0] == JOKER]:
            colour = "" if len(jokers) > 1 else "red " if jokers[0][1] == "r" else "black "
            parts.append(colour + self.rank(ALL_RANKS.index(JOKER), plural))
        if len(parts) > 1 and any(f" {last} " in part for part in parts):
            return f", {last} ".join(parts)
        return listed(parts, last) or f"{card} that the deck lacks"


def _own_faces(alphabet: OwnAlphabet, faces: frozenset[int], last: str, plural: bool) -> str:
    suits, rest = alphabet.whole_suits(faces)
    card = "cards" if plural else "card"
    parts = [f"{card} of {listed(suits, last)}"] if suits else []
    if labels := [alphabet.cards[face].label for face in rest if face not in alphabet.jokers]:
        parts.append(f"{card} {listed(labels, last, most=12)}" if plural else listed(labels, last, most=12))
    if not faces.isdisjoint(alphabet.jokers):
        parts.append(alphabet.rank_name(len(alphabet.ranks), plural))
    return f", {last} ".join(parts) or f"{card} that the deck lacks"


def card_name(deck: DeckRules, face: int) -> str:
    """`six of diamonds`, or `1 of Cups`."""
    card = deck.alphabet.cards[face]
    if not deck.labels:
        return card.name
    rank, suit = card.rank, card.suit
    name = deck.labels.get(rank, RANK_NAMES[rank])
    return f"{card.colour} {name}" if rank == JOKER else f"{name} of {deck.labels.get(suit, SUIT_NAMES[suit])}"

"""Cards that wait off the table."""

from collections.abc import Sequence

from patience.cards.card import JOKER
from patience.common import limits
from patience.common.records import record
from patience.common.words import quoted
from patience.errors import DealError
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout
from patience.spec.models import Variant
from patience.spec.tree import Finding


@record
class Entry:
    name: str  # its card set
    faces: tuple[int, ...]  # those that each of its cards may have
    cards: range  # their indexes


def compile_supply(variant: Variant, deck: DeckRules, layout: Layout, findings: list[Finding]) -> tuple[Entry, ...]:
    """Jokers first, then by highest face. The order of keys cannot count, as a host's storage may not keep it."""
    entries, first, given = [], layout.card_count, variant.supply or {}
    for name, count in sorted(given.items(), key=lambda entry: (-max(deck.alphabet.read(entry[0])), entry[0])):
        faces = deck.alphabet.read(name) & {*deck.contents, *deck.alphabet.jokers}
        if not faces:
            message = f"the supply holds jokers and copies of the deck's cards, and the deck has no {quoted(name)}"
            findings.append(Finding(("supply", name), message, at_key=True))
        entries.append(Entry(name, tuple(sorted(faces)) or deck.contents[:1], range(first, first := first + count)))
    if first > limits.CARDS:
        findings.append(Finding(("supply",), f"the game would have {first:,} cards, past the limit of {limits.CARDS}"))
    return tuple(entries)


def entry_for(supply: Sequence[Entry], deck: DeckRules, cards: object) -> int | None:
    """Its number, however the card set is written."""
    try:
        name = ", ".join(deck.alphabet.terms(deck.alphabet.read(cards)))
    except ValueError:
        return None
    return next((number for number, entry in enumerate(supply) if entry.name == name), None)


def read_supply(words: Sequence[str], supply: Sequence[Entry], deck: DeckRules) -> list[int]:
    """The faces of the cards with which a given deal ends."""
    faces, entries = [], [entry for entry in supply for _ in entry.cards]
    for word, entry in zip(words, entries, strict=True):
        face = deck.alphabet.numbers.get(word, entry.faces[-1] if word == JOKER else None)
        if face not in entry.faces or (word == JOKER and deck.alphabet.playing and face not in deck.alphabet.jokers):
            raise DealError(f"the supply's cards come last, and {quoted(word)} stands for one of `{entry.name}`")
        faces.append(face)
    return faces

"""A set of cards, as variant files and plugin options name one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import CoreSchema, core_schema

from patience.cards.alphabet import PLAYING_CARDS, Alphabet, in_force
from patience.cards.card import Card


class Cards:
    """A card set, and a type for plugin options: `Cards("black 2-9, Qh, joker")`. Ask `card in cards`.

    It takes a rank, a range, a suit, a colour, a suit or colour with ranks, a card, `joker`, or a list of these. A
    joker is of no rank, suit or colour here. Iterating gives a card of each face, and `str` the set in few words.
    As an option in a game with `deck.faces`, it takes that deck's names, ranks and suits.
    """

    def __init__(self, cards: str | int | Card | Iterable[str | int | Card] = ()) -> None:
        self._hold(cards, PLAYING_CARDS)

    def _hold(self, cards: object, alphabet: Alphabet) -> None:
        faces = alphabet.read(cards)
        self._cards = {alphabet.names[face]: alphabet.cards[face] for face in sorted(faces)}
        self._text = ", ".join(alphabet.terms(faces))

    def __contains__(self, card: object) -> bool:
        return str(card) in self._cards

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.values())

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards.keys() == other._cards.keys() if isinstance(other, Cards) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._cards))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    @classmethod
    def _in_a_variant(cls, given: object) -> Cards:
        cards = cls.__new__(cls)
        cls._hold(cards, given, in_force())
        return cards

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(_terms)
        return core_schema.no_info_plain_validator_function(cls._in_a_variant, serialization=written)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: Any) -> dict[str, Any]:
        term = {"type": ["string", "number"]}
        return {"anyOf": [term, {"type": "array", "items": term}]}


def _terms(cards: Any) -> list[str]:
    text = str(cards if isinstance(cards, Cards) else Cards(cards))  # a default may be plain text
    return text.split(", ") if text else []

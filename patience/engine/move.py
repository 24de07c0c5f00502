"""A move, its one notation, and what a check says of one that it leaves out."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import NamedTuple

from patience.cards.card import RANK_PATTERN, SUIT_PATTERN, Card

DRAW_WORDS = ("draw", "d", "deal", "redeal", "stock", "turn")
_NAME = f"(?!(({RANK_PATTERN}){SUIT_PATTERN}?)+$)[a-z][a-z0-9-]*[a-z]|[a-z][a-z-]+-[0-9]+"


class MoveKind(StrEnum):
    """`remove`, `stock` (a draw, redeal, row deal or consolidation), `shift` or `custom`."""

    REMOVE = "remove"
    STOCK = "stock"
    SHIFT = "shift"
    CUSTOM = "custom"


# Looking a member up on its enum is slow enough to show in play.
REMOVE, STOCK, SHIFT, CUSTOM = MoveKind


class Move:
    """Something a player does. Take moves from `state.moves()`; only a plugin needs to make them.

    `str(move)` is the notation for typing, saves and solutions: `6d+7h`, `Kc`, `draw`, `5c>t3`, or `name:5c>t3` for a
    custom move. With several decks, each card carries its place: `6d@t21+7h@w0`.
    """

    __slots__ = ("_cards", "_from", "_kind", "_name", "_to")

    def __init__(
        self,
        kind: MoveKind,
        cards: tuple[Card, ...] = (),
        _from: tuple[str, ...] = (),
        to: str | None = None,
        name: str | None = None,
    ) -> None:
        self._kind = kind
        self._cards = cards
        self._from = _from
        self._to = to
        self._name = name

    @staticmethod
    def remove(*cards: Card) -> Move:
        """These cards leave together."""
        return Move(REMOVE, cards)

    @staticmethod
    def stock() -> Move:
        """The stock action."""
        return DRAW

    @staticmethod
    def shift(card: Card, to: str) -> Move:
        """The card goes on top of the place `to`."""
        return Move(SHIFT, (card,), to=to)

    @staticmethod
    def custom(name: str, *cards: Card, to: str | None = None) -> Move:
        """A move that `patience_apply` carries out. Players type its name, a lower-case word such as `swap`."""
        if not isinstance(name, str) or not re.fullmatch(_NAME, name) or name in (*DRAW_WORDS, "undo", "redo"):
            rule = "a lower-case word that is not a card, a draw, `undo` or `redo`"
            raise ValueError(f"a custom move's name is {rule}, not {name!r}")
        return Move(CUSTOM, cards, to=to, name=name)

    @property
    def kind(self) -> MoveKind:
        """Which sort of move it is."""
        return self._kind

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the player picks; none for the stock action."""
        return self._cards

    @property
    def to(self) -> str | None:
        """The id of the place that a shift or a custom move goes to."""
        return self._to

    @property
    def name(self) -> str | None:
        """A custom move's name."""
        return self._name

    def _key(self) -> tuple[object, ...]:
        cards = frozenset(self._cards) if self._kind is REMOVE else self._cards
        return self._kind, cards, len(self._cards), self._to, self._name

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._to, sum([card.index for card in self._cards if isinstance(card, Card)])))

    def __str__(self) -> str:
        if self._kind is STOCK:
            return "draw"
        if self._from:
            text = "+".join([f"{card}@{place}" for card, place in zip(self._cards, self._from, strict=True)])
        else:
            text = "+".join(map(str, self._cards))
        if self._name:
            text = f"{self._name}:{text}" if text else self._name
        return f"{text}>{self._to}" if self._to else text

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW = Move(STOCK)


class Refusal(NamedTuple):
    code: str  # one of those in docs/refusals.md. Hosts translate by it, so it keeps its meaning for ever
    message: str
    cards: tuple[Card, ...] = ()

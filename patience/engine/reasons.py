"""What a check says of a move that it leaves out."""

from typing import NamedTuple

from patience.cards.card import Card


class Refusal(NamedTuple):
    code: str  # one of `errors.CODES`
    message: str
    cards: tuple[Card, ...] = ()

"""Chance in play, and digests. Both follow from the position alone, in any process. Saves depend on them."""

import dataclasses
import hashlib
from enum import Enum

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import moves_left, passes_made, points, redeals_left


def rng_at(pack: Pack, at: Position, *purpose: object) -> Rng:
    """It reads only what equal states share, so a search may take one for the other; and no order that is hidden."""
    table = tuple([tuple(sorted(pile)) for pile in at.piles[:-1]])
    seed = _hashed(pack.secret, table, passes_made(pack, at), moves_left(pack, at), at.memory, purpose)
    return Rng(int.from_bytes(seed[:8]))


def digest(pack: Pack, at: Position) -> str:
    counts = points(pack, at), moves_left(pack, at), redeals_left(pack, at)
    tokens = (at.tally.tokens, at.tally.turned) if pack.rules.tokens else ()
    return _hashed(at.piles, at.down, counts, at.memory, *tokens)[:8].hex()


def _hashed(*values: object) -> bytes:
    return hashlib.sha256(_text(values).encode()).digest()


def _text(value: object) -> str:
    """`repr` would not do for what plugins remember: a set's order and an object's address differ between runs."""
    if isinstance(value, tuple):
        return f"({','.join(map(_text, value))})"
    if isinstance(value, frozenset):
        return f"{{{','.join(sorted(map(_text, value)))}}}"
    if isinstance(value, Card):
        return f"{value}#{value.index}"
    if isinstance(value, Enum):
        return _text(value.value)
    if value is None or isinstance(value, int | float | str | bytes):
        return ascii(value)
    if dataclasses.is_dataclass(value):
        return _text(tuple([getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]))
    return "?"

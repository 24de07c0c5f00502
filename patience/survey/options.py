"""The moves that a player considers. Each draws a lot, so the order in which the rules list them does not matter."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from patience.cards.rng import SEEDS, Rng
from patience.engine.legal import is_won, legal_moves
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position

MOST_OPTIONS = 64  # at a time


@dataclass(slots=True)
class Option:
    move: Move
    code: int  # it stays the same from turn to turn
    lot: int
    worth: int = 0


def mixed(number: int) -> int:
    return Rng(number % SEEDS).below(SEEDS)


_card_code = cache(mixed)


def options_of(pack: Pack, moves: Iterable[Move], luck: int) -> list[Option]:
    """In order of their lots."""
    options = []
    for move in moves:
        code = sum([_card_code(card.index) for card in move.cards])
        if move.to:
            code += 1 + pack.rules.layout.numbers.get(move.to, 0)
        if move.name:
            code += zlib.crc32(move.name.encode())
        options.append(Option(move, code, mixed(luck + code)))
    options.sort(key=lambda option: option.lot)
    return options


def moves_at(pack: Pack, at: Position) -> tuple[Move, ...]:
    return () if is_won(pack, at) else legal_moves(pack, at)

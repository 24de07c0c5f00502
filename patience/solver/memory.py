"""What the searches in Python hold, in bytes. Estimates, so that a search stops at the same point on every machine."""

from collections.abc import Sequence

from patience.engine.move import Move
from patience.engine.pack import Pack


def position_bytes(pack: Pack) -> int:
    """To remember having met a position. To go on from it later takes `waiting_bytes` too."""
    return 300 + 8 * (len(pack.rules.layout.piles) + len(pack.faces))


def waiting_bytes(pack: Pack) -> int:
    return 2 * position_bytes(pack) + 1000


def moves_bytes(moves: Sequence[Move]) -> int:
    return sum([200 + 32 * len(move.cards) for move in moves])

"""Depth first, for a fixed number of positions."""

from collections.abc import Callable

from patience.engine.effects import carry_out
from patience.engine.legal import is_won
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.solver.pinned.walk import Walk

NODES = 2_000


def soon_won(pack: Pack, start: Position, stop: Callable[[], bool]) -> tuple[bool, int]:
    """Whether it finds a win, and how many positions it met."""
    walk = Walk(pack, start)
    if is_won(pack, start):
        return True, 1
    stack = [(start, walk.moves(start))] if walk.admits(start, None) else []
    while stack and walk.nodes < NODES and not stop():
        before, moves = stack[-1]
        if (move := next(moves, None)) is None:
            stack.pop()
            continue
        after = carry_out(pack, before, move)
        walk.played += 1
        if is_won(pack, after):
            return True, walk.nodes
        if walk.admits(after, move):
            stack.append((after, walk.moves(after)))
    return False, walk.nodes

"""The reference search: plain Python on the engine's own moves, so it handles every key and every hook."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from patience.engine.effects import carry_out
from patience.engine.game import Line, moves_of
from patience.engine.legal import is_won
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.solver.budget import Budget, Limit, Outcome
from patience.solver.pinned.walk import Walk

FIRST_TRY = 2_000
_TURN = 100  # positions in each later try, and 1% more of those met so far, so that few lines are left half done


def search(pack: Pack, start: Position, shortest: bool, budget: Budget, shortcuts: bool = True) -> Outcome:
    walk = Walk(pack, start, shortest, shortcuts)
    # Each position waits with its moves still to be tried: depth first on a stack, or breadth first in a queue.
    first: deque[tuple[Position, Line, Iterator[Move]]] = deque()
    waiting, others = first, first.copy()
    end, next_turn = 0 if shortest else -1, FIRST_TRY
    if is_won(pack, start):
        return Outcome("win", 1)
    if walk.admits(start, None):
        waiting.append((start, None, walk.moves(start)))
    while first or others:
        if limit := budget.spent(walk.nodes) or _out_of_memory(walk, len(first) + len(others), budget.memory):
            return Outcome("unknown", walk.nodes, limit=limit)
        if not waiting or (walk.nodes >= next_turn and not shortest):
            # An early mistake can take for ever to disprove, so every other turn goes to the line that waited longest.
            waiting = first if first and waiting is others else others
            if waiting is others:
                others.append((first or others).popleft())
            next_turn = walk.nodes + _TURN + walk.nodes // 100
        before, line, moves = waiting[end]
        if (move := next(moves, None)) is None:
            del waiting[end]
            continue
        after = carry_out(pack, before, move)
        walk.played += 1
        if is_won(pack, after):
            return Outcome("win", walk.nodes, partial(tuple, moves_of((move, line))))
        if walk.admits(after, move):
            waiting.append((after, (move, line), walk.moves(after)))
    return Outcome("loss", walk.nodes)


def _out_of_memory(walk: Walk, waiting: int, memory: int) -> Limit | None:
    """By a generous estimate, so that the same search stops at the same point on every machine."""
    position = 300 + 8 * (len(walk.pack.rules.layout.piles) + len(walk.pack.faces))
    used = (len(walk.seen) + walk.nodes - walk.played) * position + waiting * (2 * position + 1000)
    return "memory" if used > memory else None

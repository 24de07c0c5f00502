"""The reference search: plain Python on the engine's own moves, so it handles every key and every hook."""

from collections import deque
from dataclasses import dataclass
from functools import partial

from patience.engine.effects import carry_out
from patience.engine.game import Line, moves_of
from patience.engine.legal import is_won
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.solver.budget import Budget, Outcome, moves_bytes, position_bytes, waiting_bytes
from patience.solver.history import Recalled, Watched
from patience.solver.rollouts import Rollouts
from patience.solver.walk import Walk

FIRST_TRY = 2_000
_TURN = 100  # positions in each later try, and 1% more of those met so far, so that few lines are left half done
# After the first try, rollouts get one position for so many of the exact search's.
_SHARE, _SHARE_FOR_SHORTEST = 2, 8


@dataclass(slots=True)
class _Waiting:
    at: Position
    line: Line = None
    depth: int = 0
    moves: list[Move] | None = None  # still to be tried, the next last; listed only when their turn comes
    size: int = 0  # of those, in bytes


def search(pack: Pack, start: Position, shortest: bool, budget: Budget) -> Outcome:
    if is_won(pack, start):
        return Outcome("win", 1)
    if not shortest:
        return _minding_history(pack, start, False, budget)
    # Any win comes far sooner than the shortest, and is the answer at a limit.
    first = _minding_history(pack, start, False, budget._replace(nodes=max(1, budget.nodes // 2)))
    if first.verdict == "loss" or first.limit in ("time", "cancel"):
        return first
    second = _minding_history(pack, start, True, budget.after(first.nodes), first.line())
    return second._replace(nodes=first.nodes + second.nodes)


def _minding_history(
    pack: Pack, start: Position, shortest: bool, budget: Budget, best: tuple[Move, ...] = ()
) -> Outcome:
    """A proof holds only if hooks asked for no history that the search did not mind. Otherwise it searches again."""
    watched, nodes = Watched(pack), 0
    while True:
        minded = _to_mind(watched)
        walk = Walk(watched, start, shortest, minded)
        found = _search(walk, start, shortest, budget.after(nodes), best)
        nodes, best = nodes + found.nodes, found.line()
        if found.limit or (best and not shortest) or _to_mind(watched) == minded:
            return found._replace(nodes=nodes)


def _to_mind(pack: Watched) -> set[Recalled]:
    """Rules go through `state.removed` to count cards, and to tell all its orders apart would leave few losses proved.

    But a hook may score by that order.
    """
    points_count = pack.rules.goal.score is not None or "points" in pack.recalled
    return set(pack.recalled) if pack.rules.hooks.score and points_count else pack.recalled - {"order"}


def _search(walk: Walk, start: Position, shortest: bool, budget: Budget, best: tuple[Move, ...]) -> Outcome:
    """Depth first on a stack; or for the `shortest`, breadth first in a queue, until nothing could beat `best`."""
    pack = walk.pack
    rollouts, share = Rollouts(pack, start, walk.moves), _SHARE_FOR_SHORTEST if shortest else _SHARE
    first = deque([_Waiting(start)] if walk.admits(start, None) else [])
    waiting, others = first, deque[_Waiting]()
    end = 0 if shortest else -1
    next_turn, held, a_waiting = FIRST_TRY, 0, waiting_bytes(pack)
    rolled = rollouts.best
    while first or others:
        nodes = walk.nodes + rollouts.played
        used = _remembered(walk) + rollouts.memory + held + (len(first) + len(others)) * a_waiting
        if limit := budget.spent(nodes) or ("memory" if used > budget.memory else None):
            return Outcome("unknown", nodes, partial(tuple, best), limit)
        if rollouts.played * share < walk.nodes - FIRST_TRY:
            rollouts.step()
            if rollouts.best is not rolled and (rolled := rollouts.best).won:
                found = tuple(moves_of(rolled.line))
                best = min(best or found, found, key=len)
                if not shortest:
                    break
            continue
        if not waiting or (walk.nodes >= next_turn and not shortest):
            # An early mistake can take for ever to disprove, so every other turn goes to the line that waited longest.
            waiting = first if first and waiting is others else others
            if waiting is others:
                others.append((first or others).popleft())
            next_turn = walk.nodes + _TURN + walk.nodes // 100
        before = waiting[end]
        if best and before.depth + 1 >= len(best):
            break
        if before.moves is None:
            before.moves = walk.moves(before.at)[::-1]
            before.size = moves_bytes(before.moves)
            held += before.size
        if not before.moves:
            held -= before.size
            del waiting[end]
            continue
        after = carry_out(pack, before.at, move := before.moves.pop())
        walk.played += 1
        if is_won(pack, after):
            best = tuple(moves_of((move, before.line)))
            break
        if walk.admits(after, move):
            waiting.append(_Waiting(after, (move, before.line), before.depth + 1))
    return Outcome("win" if best else "loss", walk.nodes + rollouts.played, partial(tuple, best))


def _remembered(walk: Walk) -> int:
    names = (len(walk.names) * 4 + len(walk.names.numbers)) * (40 + len(walk.pack.faces)) if walk.names else 0
    return (len(walk.seen) + walk.nodes - walk.played) * position_bytes(walk.pack) + names

"""`review`: the move that threw the win away."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from patience.engine.game import State
from patience.engine.intervention import Intervention
from patience.engine.move import Move
from patience.errors import PatienceError
from patience.session.session import Session, states_of
from patience.solver.budget import Cancel, Limit
from patience.solver.solving import Solution, check_limits, solve


@dataclass(frozen=True, slots=True)
class Review:
    """What `review` found, seeing every card. `str(review)` says it in words, and counts moves from 1.

    - `verdict`: `won`, `winnable` (still), `thrown-away`, `never-winnable` or `unknown`.
    - `losing_move`: for `thrown-away`, the index in `session.history` of the move that did it. Otherwise None.
    - `played` is that move, `by_host` whether it was a host's action, and `better` a move that kept the win.
    - `line`: moves that win, from before the losing move or, if the game is still `winnable`, from now.
    - `winnable_until`, `lost_from`: after how many moves a win was last proved, and from how many on a loss is.
      Either may be None. For an `unknown`, they are all that the solver can tell.
    - `limit`: what left it `unknown`, as in a `Solution`. `searches` is how many positions were solved.
    """

    verdict: Literal["won", "winnable", "thrown-away", "never-winnable", "unknown"]
    losing_move: int | None = None
    played: Move | None = None
    by_host: bool = False
    better: Move | None = None
    line: tuple[Move, ...] = ()
    winnable_until: int | None = None
    lost_from: int | None = None
    limit: Limit | None = None
    searches: int = 0

    def __str__(self) -> str:
        line = " ".join(map(str, self.line))
        if self.verdict == "won":
            return "The game is won."
        if self.verdict == "winnable":
            return f"The game can still be won, with: {line}"
        if self.verdict == "never-winnable":
            return "The game could not be won from the start, so no move is to blame."
        if self.verdict == "thrown-away":
            what = f"the host's action `{self.played}`" if self.by_host else f"`{self.played}`"
            return f"Move {self.lost_from}, {what}, threw the win away. `{self.better}` would have won, with: {line}"
        doubt = "which move, if any, lost the game" if self.lost_from is not None else "whether the game can be won"
        words = f"The solver cannot tell {doubt}."
        if self.winnable_until is not None:
            words += f" It could be won {f'after move {self.winnable_until}' if self.winnable_until else 'at first'}."
        if self.lost_from is not None:
            words += f" It was lost by move {self.lost_from}."
        return words


def review(
    session: Session,
    *,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Find the move after which the game could no longer be won, and a better one. The session stays as it is.

    A move is blamed only if the solver proves a win before it and a loss after it. If a host's action brought the win
    back, only what followed counts. The limits and `cancel` are those of `solve`, but `time_limit` is for all the
    searches together. `progress(settled, positions)` is called after each search.
    """
    if not isinstance(session, Session):
        raise PatienceError(f"`review` takes a session, such as `Session.load(path)`, not {session!r}")
    check_limits(node_limit=node_limit, time_limit=time_limit, memory_limit=memory_limit)
    states, history, began = states_of(session), session.history, time.monotonic()
    if states[-1].status == "won":
        return Review("won", winnable_until=len(history))

    def search(state: State) -> Solution:
        left = None if time_limit is None else max(0, began + time_limit - time.monotonic())
        return solve(state, node_limit=node_limit, time_limit=left, memory_limit=memory_limit, cancel=cancel)

    found: dict[int, Solution] = {}  # by the number of moves made
    won, lost = -1, len(states)
    # A legal move never brings a win back, but a host's action can. So take the stretches between them, last first.
    for first in reversed([0, *(n for n, move in enumerate(history, 1) if isinstance(move, Intervention))]):
        last, won = lost - 1, first - 1
        while (at := _next_to_solve(won, lost, last, found)) is not None:
            found[at] = search(states[at])
            won = at if found[at].verdict == "win" else won
            lost = at if found[at].verdict == "loss" else lost
            if progress:
                progress(len(states) - lost + (won + 1 if won >= first else 0), len(states))
            if found[at].limit in ("time", "cancel"):
                break
        if lost > first:
            return _conclusion(history, found, won if won >= first else None, lost)
    return Review("never-winnable", lost_from=0, searches=len(found))


def _next_to_solve(won: int, lost: int, last: int, found: dict[int, Solution]) -> int | None:
    """Halves the gap between a win and a loss. Around positions that defeat the solver, it closes in from both ends."""
    if last not in found:
        return last
    unknown = sorted(at for at in found if won < at < lost)
    gaps = [(unknown[-1], lost), (won, unknown[0])] if unknown else [(won, lost)]
    return next(((low + high) // 2 for low, high in gaps if high - low > 1), None)


def _conclusion(history: tuple[Move, ...], found: dict[int, Solution], won: int | None, lost: int) -> Review:
    searches = len(found)
    if won is None or won + 1 < lost:
        limit = next(answer.limit for answer in reversed(found.values()) if answer.limit)
        lost_from = lost if lost <= len(history) else None
        return Review("unknown", winnable_until=won, lost_from=lost_from, limit=limit, searches=searches)
    line = found[won].moves
    if won == len(history):
        return Review("winnable", line=line, winnable_until=won, searches=searches)
    played = history[won]
    return Review(
        "thrown-away", won, played, isinstance(played, Intervention), line[0], line, won, lost, None, searches
    )

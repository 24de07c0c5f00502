"""What a search may spend, and what it comes back with."""

import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from patience.engine.move import Move
from patience.engine.pack import Pack

Verdict = Literal["win", "loss", "unknown"]
Limit = Literal["nodes", "time", "memory", "cancel"]


class Flag(Protocol):
    def is_set(self) -> bool: ...


Cancel = Flag | Callable[[], bool] | None


def cancelled(cancel: Cancel) -> bool:
    return cancel is not None and bool(cancel() if callable(cancel) else cancel.is_set())


class Budget(NamedTuple):
    nodes: int
    memory: int  # bytes
    deadline: float | None = None
    cancel: Cancel = None

    def after(self, nodes: int) -> "Budget":
        return self._replace(nodes=max(1, self.nodes - nodes))

    def spent(self, nodes: int) -> Limit | None:
        if nodes >= self.nodes:
            return "nodes"
        if cancelled(self.cancel):
            return "cancel"
        return "time" if self.deadline is not None and time.monotonic() >= self.deadline else None


class Outcome(NamedTuple):
    verdict: Verdict
    nodes: int
    line: Callable[[], tuple[Move, ...]] = tuple  # called only if the moves are wanted
    limit: Limit | None = None
    lap: int = 0  # for a best score: so many moves at the line's end gain points, and can be made for ever


# What the searches in Python hold is estimated, so that they stop at the same point on every machine.


def position_bytes(pack: Pack) -> int:
    """To remember having met a position. To go on from it later takes `waiting_bytes` too."""
    return 300 + 8 * (len(pack.rules.layout.piles) + len(pack.faces))


def waiting_bytes(pack: Pack) -> int:
    return 2 * position_bytes(pack) + 1000


def moves_bytes(moves: Sequence[Move]) -> int:
    return sum([200 + 32 * len(move.cards) for move in moves])

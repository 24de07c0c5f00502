"""What a search may spend, and what it comes back with."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from patience.engine.move import Move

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

"""`export`."""

import time
from typing import Any

from patience.engine.game import State, line_of
from patience.errors import PatienceError
from patience.levels.meta import current_meta
from patience.solver.budget import Cancel, cancelled
from patience.solver.solving import check_state, solve


def export(
    state: State,
    *,
    shortest: bool = False,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel = None,
) -> dict[str, Any]:
    """A fresh deal as [JSON-ready data](export.md) for another engine: places, cards, rules, `meta` and a winning line.

    The arguments are those of `solve`. Look at two keys before you ship it: `verdict`, since `line` is None unless
    that is `win`, and `not_exported`, which names the rules that are a plugin's code.
    """
    check_state("export", state)
    if line_of(state):
        raise PatienceError("`export` takes a deal before its first move, such as `game.deal(cards=state.deal)`")
    from patience.levels.exported import document_of  # its models are slow to import

    began = time.monotonic()
    found = solve(
        state, shortest=shortest, node_limit=node_limit, time_limit=time_limit, memory_limit=memory_limit, cancel=cancel
    )

    def out_of_time() -> bool:
        return cancelled(cancel) or (time_limit is not None and time.monotonic() - began > time_limit)

    return document_of(state, found, shortest and found.verdict == "win", current_meta(state, out_of_time))

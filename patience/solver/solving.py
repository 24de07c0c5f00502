"""`solve`: choosing a search and running it."""

import time
from functools import cached_property
from typing import Any, Literal

from patience.common.numbers import plain
from patience.common.words import quoted
from patience.core.scope import METHODS, method_of, why_not_core
from patience.engine.game import State, inside
from patience.engine.move import Move
from patience.errors import PatienceError
from patience.rules.ruleset import Ruleset
from patience.solver import by_core, reference
from patience.solver.budget import Budget, Cancel, Limit, Outcome, Verdict, cancelled
from patience.solver.causes import cause_of_loss
from patience.solver.in_force import in_force

NODES = {"kernel": 20_000_000, "reference": 300_000}
MEGABYTES = 350  # with Python itself, a worker stays under 500
Solver = Literal["kernel", "reference"]


class Solution:
    """What `solve` found, seeing every card.

    - `verdict`: `win`, `loss` (proved) or `unknown`.
    - `limit`: what ended an `unknown` search: `nodes`, `time`, `memory` or `cancel`. Otherwise None.
    - `solver`: `kernel` (the core) or `reference`, and `why` says why that one.
    - `nodes`: how many positions it met.
    """

    def __init__(self, state: State, outcome: Outcome, solver: Solver, why: str) -> None:
        self._state, self._line = state, outcome.line
        self.verdict: Verdict = outcome.verdict
        self.limit: Limit | None = outcome.limit
        self.nodes, self.solver, self.why = outcome.nodes, solver, why

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """For a win, moves that `play` takes from the position to won. Otherwise none."""
        return self.best if self.verdict == "win" else ()

    @cached_property
    def best(self) -> tuple[Move, ...]:
        """The shortest win found. It differs from `moves` when a limit ended the search for the shortest of all."""
        return self._line()

    @cached_property
    def cause(self) -> str | None:
        """For a loss with a simple cause, that cause in words, such as `2d lies under all four jacks`."""
        return cause_of_loss(*in_force(*inside(self._state))) if self.verdict == "loss" else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"best": self.best, "_line": tuple}

    def __repr__(self) -> str:
        if self.verdict == "win":
            return f"<Solution: win in {len(self.moves)} moves>"
        return f"<Solution: {self.verdict}>"


def solve(
    state: State,
    *,
    shortest: bool = False,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel = None,
) -> Solution:
    """Whether a player who sees every card can win from this position, and how; with `shortest`, in fewest moves.

    The verdict is `unknown` if a limit ends the search: `node_limit` positions (by default 20 million for the core
    and 300,000 for the reference search), `time_limit` seconds (by default none, so that results repeat), or
    `memory_limit` megabytes (350). So it is if `cancel`, a `threading.Event` or a function, says to stop.
    """
    check_state("solve", state)
    pack, at = inside(state)
    pack = pack.for_winning()
    solver, why = choose(pack.rules)
    budget = budget_for(solver, node_limit, time_limit, memory_limit, cancel)
    if cancelled(cancel):
        return Solution(state, Outcome("unknown", 0, limit="cancel"), solver, why)
    if solver == "kernel":
        return Solution(state, by_core.search(pack, at, bool(shortest), budget), solver, why)
    return Solution(state, reference.search(*in_force(pack, at), bool(shortest), budget), solver, why)


def check_state(function: str, state: object) -> None:
    if not isinstance(state, State):
        example = "`game.deal(seed=7)` or `session.state`"
        raise PatienceError(f"`{function}` takes a state, such as {example}, not {state!r}")


def budget_for(solver: Solver, nodes: int | None, seconds: float | None, memory: int | None, cancel: Cancel) -> Budget:
    if nodes is not None or seconds is not None or memory is not None:
        nodes, seconds, memory = plain(nodes), plain(seconds), plain(memory)
        check_limits(node_limit=nodes, time_limit=seconds, memory_limit=memory)
    deadline = None if seconds is None else time.monotonic() + min(seconds, 1e12)
    megabytes = min(memory or MEGABYTES, 1 << 20)
    return Budget(int(min(nodes or NODES[solver], 1 << 62)), int(megabytes * 1e6), deadline, cancel)


def check_limits(**limits: object) -> None:
    for name, value in limits.items():
        least = 0 if name == "time_limit" else 1
        if value is not None and not (isinstance(value, int | float) and value >= least):
            raise PatienceError(f"`{name}` must be a number, {least} or more, not {quoted(value)}")


def choose(rules: Ruleset) -> tuple[Solver, str]:
    """The search for a game, and why that one."""
    fault = why_not_core(rules)
    return ("reference", fault) if fault else ("kernel", METHODS[method_of(rules)])

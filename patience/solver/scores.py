"""`best_score`: choosing a search for the most points, and running it."""

from dataclasses import dataclass

from patience.engine.game import State, inside
from patience.engine.move import Move
from patience.errors import PatienceError
from patience.solver import by_core, reference_scores
from patience.solver.budget import Cancel, Limit, Outcome, cancelled
from patience.solver.in_force import in_force
from patience.solver.solving import Solver, budget_for, check_state, choose


@dataclass(frozen=True)
class BestScore:
    """What `best_score` found, seeing every card.

    `moves` earns `score` in a session that starts from the position, and `won` says whether it ends in a win.
    It is `proved` that no line scores more, unless a `limit` ended the search. The rest are as in a `Solution`.
    """

    score: int
    moves: tuple[Move, ...]
    proved: bool
    won: bool
    limit: Limit | None
    nodes: int
    solver: Solver
    why: str


def best_score(
    state: State,
    *,
    node_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    cancel: Cancel = None,
) -> BestScore:
    """The most points that a player who sees every card can earn from this position, and how. The line need not win.

    Points count as in a `Session` that starts here. At one of the limits of `solve`, it gives the best line so far.
    If it meets a round of moves that gains points and can be played for ever, that is a `PatienceError`.
    """
    check_state("best_score", state)
    pack, at = inside(state)
    solver, why = choose(pack.rules)
    if pack.rules.hooks.score:
        solver, why = "reference", "a plugin gives points, through patience_score"
    budget = budget_for(solver, node_limit, time_limit, memory_limit, cancel)
    if cancelled(cancel):
        found = Outcome("unknown", 0, limit="cancel")
    elif solver == "kernel":
        found = by_core.best_line(pack, at, budget)
    else:
        found = reference_scores.best_line(*in_force(pack, at), budget)
    if found.lap:
        lap = " ".join(map(str, found.line()[-found.lap :]))
        raise PatienceError(f"there is no best score, as points can be earned without end by rounds such as `{lap}`")
    score, moves, won = by_core.scored(pack, at, found.line())
    return BestScore(score, moves, not found.limit, won, found.limit, found.nodes, solver, why)

"""Work for a solver process whose answer goes back as plain data."""

import patience
from patience.solver.budget import Cancel, cancelled
from patience.solver.winnable import winnable_seed
from patience.web.bodies import SolveReply


def start(cancel: Cancel) -> None:
    """A worker's first job, so that starting it counts against no time limit."""


def hint(state: patience.State, cancel: Cancel) -> str | None:
    move = patience.hint(state, cancel=cancel)
    return str(move) if move else None


def solve(state: patience.State, cancel: Cancel) -> SolveReply:
    found = patience.solve(state, cancel=cancel)
    return SolveReply(verdict=found.verdict, moves=[str(move) for move in found.moves], cause=found.cause)


def winnable(game: patience.Game, seed: int | None, cancel: Cancel) -> int:
    try:
        return winnable_seed(game, seed, cancel)
    except patience.DealError:
        if not cancelled(cancel):
            raise
    raise patience.DealError(f"no winnable deal turned up within the time limit: {game.name} may be seldom won")

"""Work for a solver process whose answer goes back as plain data."""

import threading

import patience
from patience.solver.winnable import winnable_seed
from patience.web.bodies import Solution


def hint(state: patience.State, cancel: threading.Event) -> str | None:
    move = patience.hint(state, cancel=cancel)
    return str(move) if move else None


def solve(state: patience.State, cancel: threading.Event) -> Solution:
    found = patience.solve(state, cancel=cancel)
    return Solution(verdict=found.verdict, moves=[str(move) for move in found.moves], cause=found.cause)


def winnable(game: patience.Game, seed: int, cancel: threading.Event) -> int:
    try:
        return winnable_seed(game, seed, cancel)
    except patience.DealError:
        if not cancel.is_set():
            raise
    raise patience.DealError(f"no winnable deal turned up within the time limit: {game.name} may be seldom won")

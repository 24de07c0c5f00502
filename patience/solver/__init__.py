"""Exact solvers: a reference search for every game, and a compiled kernel for those whose cards stay in place."""

from patience.solver.solving import warm_up

__all__ = ["warm_up"]

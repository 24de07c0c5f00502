"""Exact solvers: a reference search for every game, and a compiled kernel for those whose cards stay in place."""

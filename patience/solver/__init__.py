"""Exact solvers: a reference search in Python for every game, and a core in C for all that tables can say."""

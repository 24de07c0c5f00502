"""The search that decides which deal a winnable seed gives. Its order and its count of positions may never change.

It imports nothing from the rest of the solver, so work there cannot move a seed. Other searches may borrow from it
whatever suits them as it is.
"""

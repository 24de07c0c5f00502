"""What a player cares about, and how far it looks. The core's `players/weights.h` has the same numbers."""

# What stands between a position and a win, for each card that...
TO_CLEAR = 8  # must yet be cleared
TO_REMOVE = 64  # `win.remove` still asks for
BURIED = 64  # matters and is not free
STACKED = 16  # lies over another in its pile, for each of those: so tall piles go first
IN_THE_WAY = 2  # lies over a place that the goal wants, for each of those
FREE = 1  # is free, which counts the other way

REMOVAL = 480  # for making one, unless moves are limited. It is divided by the cards that it uses up
WILD = 200  # for spending a wild card
RUN = 60  # for each further removal that a move leads to
LONGEST_RUN = 32  # steps that it looks along a run
NO_HURRY = 6  # a step counts as so many where another removal can wait, as the run is then not at stake
RUN_BREADTH = 48  # lines that it follows, shared among the moves

BLUR = 200  # the most by which a player with no skill misjudges a move
TRIES = 8  # imagined games for each move, when it plans
DOUBT = 3  # a plan overrules a glance if its lead is the root of this many times what luck would give

"""Finding a deal that can be won."""

from collections.abc import Iterator

from patience.cards.rng import Rng, checked_seed, fresh_seed
from patience.engine.game import Game, State, rules_of
from patience.errors import DealError
from patience.solver.budget import Cancel
from patience.solver.solving import choose, solve

LIMIT = 2_000_000  # positions for each deal
_SLOWER = 100  # a position of the reference search counts as so many
_MOST_UNDECIDED = 50


def series(seed: int) -> Iterator[int]:
    """The seeds to try: this one, then 999 drawn from it."""
    rng = Rng(seed)
    yield seed
    for _ in range(999):
        yield rng.below(1_000_000_000)


def deal_winnable(game: Game, seed: int | None = None, *, cancel: Cancel = None) -> State:
    """The first deal of the seed's series that a player who sees every card can win.

    The series is the seed's own deal, then others drawn from it. A deal that the solver leaves undecided at its
    [limit](solver.md#winnable-deals) is passed over. `DealError` says if none is found, or if `cancel` stopped it.
    """
    return game.deal(winnable_seed(game, seed, cancel))


def winnable_seed(game: Game, seed: int | None, cancel: Cancel = None) -> int:
    limit = LIMIT if choose(rules_of(game))[0] == "kernel" else LIMIT // _SLOWER
    tried = undecided = 0
    for candidate in series(fresh_seed() if seed is None else checked_seed(seed)):
        found = solve(game.deal(candidate), node_limit=limit, cancel=cancel)
        if found.verdict == "win":
            return candidate
        if found.limit == "cancel":
            raise DealError("the search for a winnable deal was cancelled")
        tried += 1
        undecided += found.verdict == "unknown"
        if undecided == _MOST_UNDECIDED:
            break
    raise DealError(
        f"gave up after {tried:,} deals: {game.name} is never won, or its wins are too rare or too hard to find"
    )

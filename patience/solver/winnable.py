"""Finding a deal that can be won."""

from patience.cards.rng import Rng, checked_seed, fresh_seed
from patience.engine.game import Game, State, inside, rules_of
from patience.errors import DealError
from patience.solver.budget import Budget, Cancel, cancelled
from patience.solver.core.searching import search
from patience.solver.pinned.scope import stays_in_place
from patience.solver.pinned.search import soon_won
from patience.solver.solving import choose

_SEEDS = 1_000_000_000  # this decides which deal a seed gives, so it may never change
# These decide only how soon there is an answer.
_MOST_DEALS = 1_000
_MOST_NODES = 300_000
_SIFTING = Budget(nodes=100_000, memory=350_000_000)


def deal_winnable(game: Game, seed: int | None = None, *, cancel: Cancel = None) -> State:
    """A deal that a player who sees every card can win. A seed gives the same one with or without numba.

    It tries the seed's own deal, then others drawn from it, and takes the first that a short search wins, so the very
    hardest deals are passed over. `DealError` says when it gives up, or if `cancel` stopped it.
    """
    return game.deal(winnable_seed(game, fresh_seed() if seed is None else seed, cancel))


def winnable_seed(game: Game, seed: int, cancel: Cancel = None) -> int:
    rng, candidate = Rng(seed), checked_seed(seed)
    solver = choose(rules_of(game))[0]
    tried = nodes = 0
    while tried < _MOST_DEALS and nodes < _MOST_NODES:
        if cancelled(cancel):
            raise DealError("the search for a winnable deal was cancelled")
        pack, at = inside(game.deal(candidate))
        # The kernel only skips deals that it proves lost, which the pinned search could not have won.
        if solver != "kernel" or search(pack, at, False, _SIFTING._replace(cancel=cancel)).verdict != "loss":
            won, met = soon_won(pack, at, lambda: cancelled(cancel))
            if won:
                return candidate
            nodes += 0 if stays_in_place(pack.rules) else met
        tried, candidate = tried + 1, rng.below(_SEEDS)
    raise DealError(
        f"gave up after {tried:,} deals: {game.name} is never won, or its wins are too rare or too hard to find"
    )

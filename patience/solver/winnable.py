"""Finding a deal that can be won."""

from patience.cards.rng import Rng, checked_seed, fresh_seed
from patience.engine.game import Game
from patience.engine.state import State
from patience.errors import DealError
from patience.solver import reference
from patience.solver.budget import Budget, Cancel, cancelled
from patience.solver.fixed import why_cards_move
from patience.solver.solving import choose

# These decide which deal a seed gives, so they may never change.
_NODES = reference.FIRST_TRY
_SEEDS = 1_000_000_000
# These decide only when to give up.
_MOST_DEALS = 1_000
_MOST_NODES = 300_000
_MEMORY = 350_000_000


def deal_winnable(game: Game, seed: int | None = None, *, cancel: Cancel = None) -> State:
    """A deal that a player who sees every card can win. A seed gives the same one with or without numba.

    It tries the seed's own deal, then others drawn from it, and takes the first that a short search wins, so the very
    hardest deals are passed over. `DealError` says when it gives up, or if `cancel` stopped it.
    """
    return game.deal(winnable_seed(game, fresh_seed() if seed is None else seed, cancel))


def winnable_seed(game: Game, seed: int, cancel: Cancel = None) -> int:
    rng, candidate = Rng(seed), checked_seed(seed)
    solver, _, search = choose(game, cancel)
    tried = nodes = 0
    while tried < _MOST_DEALS and nodes < _MOST_NODES:
        if cancelled(cancel):
            raise DealError("the search for a winnable deal was cancelled")
        state = game.deal(candidate)
        # The kernel only skips deals that it proves lost, which the reference search could not have won.
        if solver != "kernel" or search(state, False, Budget(50 * _NODES, _MEMORY, None, cancel)).verdict != "loss":
            outcome = reference.search(state, False, Budget(_NODES, _MEMORY, None, cancel))
            if outcome.verdict == "win":
                return candidate
            nodes += outcome.nodes if why_cards_move(game._rules) else 0
        tried, candidate = tried + 1, rng.below(_SEEDS)
    raise DealError(
        f"gave up after {tried:,} deals: {game.name} is never won, or its wins are too rare or too hard to find"
    )

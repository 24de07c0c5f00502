"""Finding a deal that can be won."""

from collections.abc import Iterable
from itertools import islice

from patience.cards.rng import Rng, checked_seed, fresh_seed
from patience.engine.game import Game, State, inside, rules_of
from patience.errors import DealError
from patience.solver.budget import Cancel, cancelled
from patience.solver.pinned.scope import stays_in_place
from patience.solver.pinned.search import soon_won
from patience.solver.solving import choose, solve

# These decide which deal a seed gives, so the first may never change, and the others never shrink.
_SEEDS = 1_000_000_000
_MOST_DEALS = 1_000
_MOST_PINNED_NODES = 300_000  # where cards move
_MOST_DISCARD_DEALS = 16  # it has no bounds for play onto the discard, where the core decides a deal at once
# These decide only how soon there is an answer.
_SIFTING = 20_000
_EFFORT = {"kernel": (200_000, 30_000_000), "reference": (20_000, 300_000)}  # positions for each deal, and in all


def deal_winnable(game: Game, seed: int | None = None, *, cancel: Cancel = None) -> State:
    """A deal that a player who sees every card can win.

    It tries the seed's own deal, then others drawn from it, and takes the first that a short search wins, so the very
    hardest deals are passed over. That search never changes, so a seed keeps its deal. Where it wins none, and without
    a seed, the full solver chooses. `DealError` says when that gives up too, or if `cancel` stopped it.
    """
    return game.deal(winnable_seed(game, seed, cancel))


def winnable_seed(game: Game, seed: int | None, cancel: Cancel = None) -> int:
    first = fresh_seed() if seed is None else checked_seed(seed)
    rng, lost = Rng(first), set[int]()

    def candidates() -> Iterable[int]:
        for number in range(_MOST_DEALS):
            if cancelled(cancel):
                raise DealError("the search for a winnable deal was cancelled")
            if number == len(drawn):
                drawn.append(rng.below(_SEEDS))
            yield drawn[number]

    drawn = [first]
    if seed is not None and (found := _first_soon_won(game, candidates(), lost, cancel)) is not None:
        return found
    solver = choose(rules_of(game))[0]
    each, left = _EFFORT[solver]
    if solver == "kernel" and rules_of(game).onto:
        each = left  # so that the deal is the first that can be won, however the core comes to be tuned
    for candidate in candidates():
        if candidate not in lost:
            solution = solve(game.deal(candidate), node_limit=each, cancel=cancel)
            if solution.verdict == "win":
                return candidate
            if (left := left - solution.nodes) <= 0:
                break
    raise DealError(
        f"gave up after {len(drawn):,} deals: {game.name} is never won, or its wins are too rare or too hard to find"
    )


def _first_soon_won(game: Game, candidates: Iterable[int], lost: set[int], cancel: Cancel) -> int | None:
    """By the pinned search. The deals that the core proves lost are noted, and skipped: it could not have won them.

    They cost none of its positions, so with the core it gives up later, and never sooner.
    """
    rules, nodes = rules_of(game), 0
    sifts = choose(rules)[0] == "kernel"
    for candidate in islice(candidates, _MOST_DISCARD_DEALS if rules.onto else None):
        state = game.deal(candidate)
        if sifts and solve(state, node_limit=_SIFTING, cancel=cancel).verdict == "loss":
            lost.add(candidate)
            continue
        won, met = soon_won(*inside(state), lambda: cancelled(cancel))
        if won:
            return candidate
        nodes += 0 if stays_in_place(rules) else met
        if nodes >= _MOST_PINNED_NODES:
            break
    return None

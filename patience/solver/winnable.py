"""Finding a deal that can be won."""

from collections.abc import Iterator

from patience.cards.rng import Rng, checked_seed, fresh_seed
from patience.core.scope import can_be_built
from patience.engine.game import Game, State, rules_of
from patience.errors import DealError
from patience.solver.budget import Cancel
from patience.solver.building import built_deal
from patience.solver.solving import choose, solve

LIMIT = 2_000_000  # positions for each deal
_SLOWER = 100  # a position of the reference search counts as so many
_PATIENCE, _PATIENCE_WITH_NO_STOCK = (1000, 50), (100, 2)  # deals in all, and undecided ones


def series(seed: int) -> Iterator[int]:
    """The seeds to try: this one, then 999 drawn from it."""
    rng = Rng(seed)
    yield seed
    for _ in range(999):
        yield rng.below(1_000_000_000)


def deal_winnable(game: Game, seed: int | None = None, *, cancel: Cancel = None) -> State:
    """The first deal of the seed's series that a player who sees every card can win.

    The series is the seed's own deal, then others drawn from it. A deal that the solver leaves undecided at its
    [limit](solver.md#winnable-deals) is passed over. If cards stay in place and the series has no win, a deal is built
    to be won. `DealError` says if none is found, or if `cancel` stopped it.
    """
    rules, seed = rules_of(game), fresh_seed() if seed is None else checked_seed(seed)
    limit = LIMIT if choose(rules)[0] == "kernel" else LIMIT // _SLOWER
    builds = can_be_built(rules)
    most_tried, most_undecided = _PATIENCE_WITH_NO_STOCK if builds and not rules.stock.size else _PATIENCE
    tried = undecided = 0
    for state in map(game.deal, series(seed)):
        found = solve(state, node_limit=limit, cancel=cancel)
        if found.verdict == "win":
            return state
        if found.limit == "cancel":
            raise DealError("the search for a winnable deal was cancelled")
        if rules.holds_its_cards:
            why = "it cannot be won" if found.verdict == "loss" else "the solver found no win within its limit"
            raise DealError(f"{game.name} has only the one deal that its `deal` gives, and {why}")
        tried += 1
        undecided += found.verdict == "unknown"
        if tried == most_tried or undecided == most_undecided:
            break
    if builds and (faces := built_deal(rules, seed)):
        return game.deal(cards=[rules.deck.alphabet.names[face] for face in faces])
    raise DealError(
        f"gave up after {tried:,} deals: {game.name} is never won, or its wins are too rare or too hard to find"
    )

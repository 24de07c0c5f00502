"""`win_rate`, and the runs behind it."""

from collections.abc import Iterator
from functools import partial

from patience.cards.rng import checked_seed
from patience.common.numbers import plain
from patience.common.words import quoted
from patience.core.scope import method_of
from patience.engine.game import Game, rules_of
from patience.errors import PatienceError
from patience.solver.budget import Cancel
from patience.solver.solving import check_limits, choose
from patience.survey.identity import run_id
from patience.survey.own import PlayerFunction
from patience.survey.plays import Who, check_player
from patience.survey.tally import WinRate, counter, tally
from patience.survey.workers import Workers

# In the slower searches, the usual limit would spend minutes on a few unknown deals.
_REFERENCE_NODES, _PILES_NODES = 10_000, 2_000_000


def win_rate(
    game: Game,
    deals: int = 1000,
    *,
    seed: int = 0,
    start: int = 0,
    player: str | PlayerFunction = "solver",
    node_limit: int | None = None,
    jobs: int = 1,
    cancel: Cancel = None,
) -> WinRate:
    """How often `player` wins `deals` deals of the series `seed`, from its deal number `start` on.

    The `solver` sees every card, and `node_limit` bounds its search of each deal. `random`, `greedy`, `fair`,
    `casual` (or `casual:0.8`, with a skill from 0 to 1) and your own function `mine(state, rng) -> Move` see what a
    person would. The counts are the same for any number of `jobs`. If `cancel` stops it, the result holds the deals
    finished so far.
    """
    if not isinstance(game, Game):
        raise PatienceError(f"`win_rate` takes a game from `patience.load`, not {game!r}")
    deals, start, jobs, node_limit = map(plain, (deals, start, jobs, node_limit))
    for name, value, least in (("deals", deals, 0), ("start", start, 0), ("jobs", jobs, 1)):
        if not isinstance(value, int) or value < least:
            raise PatienceError(f"`{name}` must be a whole number, {least} or more, not {quoted(value)}")
    who = check_player(player, solver=True)
    with Workers(jobs, cancel=cancel) as workers:
        counted = batches(workers, game, who, seed, range(start, start + deals), node_limit)
        return sum(counted, WinRate(game.id, str(who), _rules_id=run_id(game, who, 0, None)))


def batches(
    workers: Workers, game: Game, player: Who, seed: int, numbers: range, node_limit: int | None
) -> Iterator[WinRate]:
    """The counts, a few deals at a time and in order."""
    check_limits(node_limit=node_limit)
    rules = rules_of(game)
    if node_limit is None and choose(rules)[0] == "reference":
        node_limit = _REFERENCE_NODES
    elif node_limit is None and method_of(rules) == "PT_OVER_PILES":
        node_limit = _PILES_NODES
    work = partial(tally, player=player, series=checked_seed(seed), node_limit=node_limit, by=counter(game, player))
    return workers.run(work, game, numbers)

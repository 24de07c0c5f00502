"""Counting wins over a series of deals."""

from __future__ import annotations

import math
from dataclasses import KW_ONLY, InitVar, dataclass, replace

from patience.cards.rng import SEEDS
from patience.common.release import VERSION
from patience.common.words import quoted
from patience.core.scope import why_not_core
from patience.engine.game import Game, State, rules_of
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled
from patience.solver.solving import choose, solve
from patience.survey import by_core
from patience.survey.plays import Who, model_of, play_out

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


@dataclass(frozen=True)
class WinRate:
    """How often a player won. Rates are fractions, and two results for one game and player add up with `+`.
    Adding those of different games, rules or players is an error.

    `rate` is wins over deals. `low` and `high` are a 95% Wilson interval, with every `unknown` deal counted as a loss
    for `low` and as a win for `high`.
    """

    variant: str
    player: str
    wins: int = 0
    losses: int = 0
    unknown: int = 0
    _: KW_ONLY
    _rules_id: InitVar[str | None] = None  # tells apart games of one name; no field, so `asdict` and `==` leave it out

    def __post_init__(self, _rules_id: str | None) -> None:
        object.__setattr__(self, "_rules_id", _rules_id)

    @property
    def deals(self) -> int:
        """Wins, losses and unknowns together."""
        return self.wins + self.losses + self.unknown

    @property
    def rate(self) -> float:
        """The share of deals that were won."""
        return self.wins / self.deals if self.deals else 0.0

    @property
    def low(self) -> float:
        """The interval's lower end."""
        return _wilson_low(self.wins, self.deals)

    @property
    def high(self) -> float:
        """The interval's upper end."""
        return 1 - _wilson_low(self.losses, self.deals)

    def __add__(self, other: WinRate) -> WinRate:
        if not isinstance(other, WinRate):
            return NotImplemented
        for what, mine, theirs in (("games", self.variant, other.variant), ("players", self.player, other.player)):
            if mine != theirs:
                raise PatienceError(f"win rates of different {what} do not add up: {quoted(mine)} and {quoted(theirs)}")
        rules = {vars(rate).get("_rules_id") for rate in (self, other)} - {None}
        if len(rules) > 1:
            raise PatienceError(f"win rates of {quoted(self.variant)} under different rules do not add up")
        wins, losses, unknown = self.wins + other.wins, self.losses + other.losses, self.unknown + other.unknown
        return replace(self, wins=wins, losses=losses, unknown=unknown, _rules_id=next(iter(rules), None))


def _wilson_low(count: int, total: int) -> float:
    if not count:
        return 0.0
    spread = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4)
    return (count + _Z**2 / 2 - spread) / (total + _Z**2)


def seed_of(series: int, number: int) -> int:
    """Series 0 is the deals with seeds 0, 1, 2...; no two series share a deal among their first four billion."""
    return ((series << 32 | series >> 32) + number) % SEEDS


def counter(game: Game, player: Who) -> str:
    """What counts a run on this machine. Another may leave other deals unknown, or play other moves."""
    if player not in ("solver", "fair"):
        return f"release {VERSION}"
    search = "the core" if choose(rules_of(game))[0] == "kernel" else "the reference search"
    return f"{search} of release {VERSION}"


def tally(
    game: Game, numbers: range, cancel: Cancel, *, player: Who, series: int, node_limit: int | None, by: str
) -> WinRate:
    """Each deal's result depends on nothing but its number, so any split of a run adds up to the same counts."""
    if (here := counter(game, player)) != by:
        raise PatienceError(f"a worker has {here}, and this run needs {by}: install the same on every machine")
    rules, modelled = rules_of(game), model_of(player)
    deals_in_python = "patience_fix_deal" in rules.features or rules.hooks.start
    if modelled is not None and not why_not_core(rules) and not deals_in_python:
        won = by_core.wins(rules, modelled, (seed_of(series, number) for number in numbers), cancel)
        return WinRate(game.id, str(player), sum(won), len(won) - sum(won))
    counts = {"win": 0, "loss": 0, "unknown": 0}
    for number in numbers:
        seed = seed_of(series, number)
        state = game.deal(seed)
        if player == "solver":
            verdict = solve(state, node_limit=node_limit, cancel=cancel).verdict
        elif player == "fair" and _surely_lost(state, cancel):
            verdict = "loss"
        else:
            verdict = "win" if any(play.won for play in play_out(state, player, seed, 1, cancel)) else "loss"
        if cancelled(cancel):
            break
        counts[verdict] += 1
    return WinRate(game.id, str(player), *counts.values())


def _surely_lost(state: State, cancel: Cancel) -> bool:
    """A deal that nobody can win need not be played out by a slow player: the count is the same."""
    return (
        choose(rules_of(state.game))[0] == "kernel"
        and solve(state, node_limit=100_000, cancel=cancel).verdict == "loss"
    )

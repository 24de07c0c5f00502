"""Finding the settings under which a player wins about as often as a designer wants."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from math import prod, sqrt
from typing import Any

from patience.catalogue.loading import load
from patience.common.files import StrPath
from patience.common.numbers import plain
from patience.common.words import quoted
from patience.engine.game import Game
from patience.errors import PatienceError, VariantError
from patience.levels.checks import checked_count, checked_ease
from patience.levels.files import variant_text
from patience.levels.meta import without_grade
from patience.plugins.finding import Plugins
from patience.solver.budget import Cancel, cancelled
from patience.spec.inherit import Overrides, settings_of
from patience.survey.own import PlayerFunction
from patience.survey.plays import check_player
from patience.survey.rates import batches
from patience.survey.tally import WinRate
from patience.survey.workers import Workers

MOST_SETTINGS = 1000
_FIRST_ROUND = 50  # deals; each later round doubles the total
_DOUBT = 2.6  # standard errors: wider than 95%, since a setting is judged in every round
_HOPELESS = 200  # deals, after which a race without a single win is called off


@dataclass(frozen=True)
class Trial:
    """One combination of values, and how often it was won. `low`, `high` and `unknown` are as in `WinRate`.

    `dropped` says that it left the race early, so it has fewer `deals`. `game` has these `settings`.
    """

    settings: Mapping[str, Any]
    rate: float
    low: float
    high: float
    deals: int
    dropped: bool
    game: Game = field(repr=False)
    unknown: int = 0

    def to_yaml(self) -> str:
        """A variant file with these settings, which extends nothing."""
        return variant_text(self.game, f"{self.game.name}, tuned", without_grade(self.game))


@dataclass(frozen=True)
class Tuning:
    """`trials` are in order of closeness to the target, however their `unknown` deals would come out.

    `skipped` has the settings that did not load, each with why.
    """

    trials: tuple[Trial, ...]
    skipped: tuple[tuple[Mapping[str, Any], str], ...]

    @property
    def best(self) -> Trial:
        """The one closest to the target."""
        return self.trials[0]


def tune(
    variant: StrPath,
    target: float,
    vary: Mapping[str, Iterable[Any]],
    *,
    player: str | PlayerFunction = "casual",
    deals: int = 1000,
    seed: int = 0,
    overrides: Overrides | None = None,
    plugins: Plugins = (),
    node_limit: int | None = None,
    jobs: int = 1,
    cancel: Cancel = None,
    progress: Callable[[float, int], object] | None = None,
) -> Tuning:
    """Race every combination in `vary`, such as `{"stock.redeals": range(4)}`, for the win rate nearest `target`.

    `variant`, `overrides` and `plugins` are as in `load`, and the rest as in `win_rate`. All play the same deals, up to
    `deals` of them, and the hopeless stop early. If `cancel` stops it, it holds the deals played so far.
    `progress(share, running)` is told what share of the race is run, and how many settings are still in it.
    """
    if not isinstance(vary, Mapping):
        raise PatienceError("`vary` is a mapping by key, as in {'stock.redeals': [0, 1, 2]}")
    for key, values in vary.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise PatienceError(f"`vary` needs a list of values for {quoted(key)}, not {quoted(values)}")
    who, fixed = check_player(player, solver=True), settings_of(overrides or ())
    load(variant, overrides=fixed, plugins=plugins)  # a fault here is no setting's
    choices = {key: list(map(plain, values)) for key, values in vary.items()}
    target, deals, jobs = checked_ease(target, "a target"), checked_count(deals, "deals"), checked_count(jobs, "jobs")
    entered, skipped = _entries(
        lambda settings: load(variant, overrides=[*fixed, *settings.items()], plugins=plugins), choices
    )
    rates = [WinRate(game.id, str(who)) for _, game in entered]
    running, played = list(range(len(entered))), 0
    with Workers(jobs, cancel=cancel) as workers:
        while played < deals and not cancelled(cancel):
            numbers = range(played, min(deals, max(_FIRST_ROUND, 2 * played)))
            for number in running:
                for batch in batches(workers, entered[number][1], who, seed, numbers, plain(node_limit)):
                    rates[number] += batch
                    if progress:
                        left = sum(deals - rates[n].deals for n in running)
                        progress(1 - left / (deals * len(rates)), len(running))
            played = numbers.stop
            if target and played >= _HOPELESS and not cancelled(cancel) and all(r.losses == r.deals for r in rates):
                advice = "vary keys that make it easier, or choose a better player"
                raise PatienceError(f"{quoted(str(who))} won none of {played} deals with any setting: {advice}")
            if played < deals:
                bar = min(_misses(rates[number], target)[1] for number in running)
                running = [number for number in running if _misses(rates[number], target)[0] <= bar]
    trials = [
        Trial(settings, rate.rate, rate.low, rate.high, rate.deals, number not in running, game, rate.unknown)
        for number, ((settings, game), rate) in enumerate(zip(entered, rates, strict=True))
    ]

    def worst_miss(trial: Trial) -> tuple[float, int]:
        ceiling = trial.rate + trial.unknown / max(1, trial.deals)
        return round(max(target - trial.rate, ceiling - target), 9), trial.unknown

    return Tuning(tuple(sorted(trials, key=worst_miss)), tuple(skipped))


def _entries(
    game_with: Callable[[Mapping[str, Any]], Game], choices: Mapping[str, list[Any]]
) -> tuple[list[tuple[dict[str, Any], Game]], list[tuple[dict[str, Any], str]]]:
    """The settings that load, with their games; and those that do not, with why."""
    if not choices or not all(choices.values()):
        raise PatienceError("there is nothing to tune: give a key to vary, and values for each key")
    if (count := prod(map(len, choices.values()))) > MOST_SETTINGS:
        raise PatienceError(f"that is {count:,} settings, past the limit of {MOST_SETTINGS:,}: vary fewer values")
    entered, skipped = [], []
    for values in product(*choices.values()):
        settings = dict(zip(choices, values, strict=True))
        try:
            entered.append((settings, game_with(settings)))
        except VariantError as error:
            skipped.append((settings, error.problems[0].message))
    if not entered:
        raise PatienceError(f"no setting loads. With {in_words(skipped[0][0])}: {skipped[0][1]}")
    return entered, skipped


def in_words(settings: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={json.dumps(value, ensure_ascii=False, default=str)}" for key, value in settings.items())


def _misses(rate: WinRate, target: float) -> tuple[float, float]:
    """The least and the most by which its true rate may miss the target."""
    total = rate.deals + _DOUBT**2
    floor, ceiling = ((wins + _DOUBT**2 / 2) / total for wins in (rate.wins, rate.wins + rate.unknown))
    low = floor - _DOUBT * sqrt(floor * (1 - floor) / total)
    high = ceiling + _DOUBT * sqrt(ceiling * (1 - ceiling) / total)
    return max(low - target, target - high), max(target - low, high - target)

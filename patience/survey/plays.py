"""Naming a player, and having it play."""

import math

from patience.cards.rng import SEEDS
from patience.common.words import listed, quoted
from patience.core.scope import why_not_core
from patience.engine.game import Game, State, inside, line_of, moves_of, rules_of
from patience.engine.legal import is_won, score_at
from patience.errors import PatienceError
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Cancel, cancelled
from patience.survey import by_core, model
from patience.survey.model import Played
from patience.survey.own import Asking, OwnPlayer, PlayerFunction, from_function, from_text
from patience.survey.players import FairPlayer, finish

PLAYERS = ("random", "greedy", "fair", "casual")
Who = str | OwnPlayer  # a player that has been checked; `str()` gives its name
AnyPlayer = Who | PlayerFunction
_USUAL_SKILL = 0.5


def check_player(player: object, *, solver: bool = False) -> Who:
    """The player in its one spelling, which pickles. The `solver` plays no moves, so only a rate can be asked of it."""
    if isinstance(player, OwnPlayer):
        return player
    if callable(player):
        return from_function(player)
    names = ["solver", *PLAYERS] if solver else PLAYERS
    if isinstance(player, str):
        if player in names:
            return player
        if player.startswith("casual:"):
            return "casual" if (skill := _skill(player)) == _USUAL_SKILL else f"casual:{skill:g}"
    choices = listed([*names, "casual:SKILL", "a function of your own"], "or")
    if player == "solver":
        raise PatienceError(f"the solver sees every card, so it cannot play here: choose {choices}")
    raise PatienceError(f"there is no player {quoted(player)}: choose {choices}")


def typed_player(text: str, *, solver: bool = False) -> Who:
    """As `check_player`, for the command line, where `file.py:function` and `module:function` name a user's own."""
    text = text.strip()
    if ":" in text and text.partition(":")[0].lower() not in ("solver", *PLAYERS):
        return from_text(text)
    return check_player(text.lower(), solver=solver)


def _skill(player: str) -> float:
    try:
        skill = _USUAL_SKILL if player == "casual" else float(player.removeprefix("casual:"))
    except ValueError:
        skill = math.nan
    if not 0 <= skill <= 1:
        raise PatienceError(f"a skill is a number from 0 to 1, as in `casual:0.8`, not {quoted(player)}")
    return abs(skill)


def model_of(player: Who) -> int | None:
    """The model's number for the player, if it is one of the model's."""
    if isinstance(player, OwnPlayer) or player in ("fair", "solver"):
        return None
    if player.startswith("casual"):
        return round(_skill(player) * model.FULL_SKILL)
    return model.RANDOM if player == "random" else model.GREEDY


def _in_core(rules: Ruleset) -> bool:
    return not why_not_core(rules) and not rules.hooks.score  # it knows nothing of a plugin's points


def plays_quickly(game: Game, player: Who) -> bool:
    """Whether a play takes microseconds. Any other takes a hundred times as long, or more."""
    number = model_of(player)
    return number is not None and not model.plans(number) and _in_core(rules_of(game))


def play_out(state: State, player: Who, seed: int, count: int = 1, cancel: Cancel = None) -> list[Played]:
    """Plays from `state`, with the seeds from `seed` up. If `cancel` stops it, there are fewer."""
    pack, at = inside(state)
    number = model_of(player)
    if number is not None and _in_core(pack.rules):
        return by_core.plays(pack, at, number, seed, count, cancel)
    played = []
    for later in range(count):
        play = play_in_python(state, player, (seed + later) % SEEDS, cancel)
        if cancelled(cancel):
            break
        played.append(play)
    return played


def play_in_python(state: State, player: Who, seed: int, cancel: Cancel = None) -> Played:
    pack, at = inside(state)
    if (number := model_of(player)) is not None:
        made, end = model.line_played(pack, at, number, seed, cancel)
    else:
        rng = model.luck_for(seed)
        last = finish(state, Asking(player, rng) if isinstance(player, OwnPlayer) else FairPlayer(rng, cancel), cancel)
        made, end = moves_of(line_of(last))[len(moves_of(line_of(state))) :], inside(last)[1]
    score = score_at(pack, end) - score_at(pack, at)
    return Played(is_won(pack, end), len(made), score, model.closeness(pack, at, end))

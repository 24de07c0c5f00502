"""Naming a player, and having it play one deal."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from patience.cards.rng import SEEDS, Rng
from patience.common.words import listed, quoted
from patience.engine.game import State, line_of, moves_of, rules_of
from patience.engine.move import Move
from patience.errors import PatienceError
from patience.session.session import points_for
from patience.solver.budget import Cancel
from patience.survey.casual import Casual
from patience.survey.own import Asking, OwnPlayer, PlayerFunction, from_function, from_text
from patience.survey.players import PLAYERS, finish

Who = str | OwnPlayer  # a player that has been checked; `str()` gives its name
AnyPlayer = Who | PlayerFunction
_USUAL_SKILL = 0.5


class Played(NamedTuple):
    won: bool
    moves: int  # made in this play
    score: int  # as a session that starts with this play counts it


def check_player(player: object, *, solver: bool = False) -> Who:
    """The player in its one spelling, which pickles. The `solver` plays no moves, so only a rate can be asked of it."""
    if isinstance(player, OwnPlayer):
        return player
    if callable(player):
        return from_function(player)
    names = ["solver", *PLAYERS, "casual"] if solver else [*PLAYERS, "casual"]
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
    if ":" in text and text.partition(":")[0].lower() not in ("solver", "casual", *PLAYERS):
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


def play_out(state: State, player: AnyPlayer, seed: int, cancel: Cancel = None) -> Played:
    """One play from `state`, the same for the same seed. One that `cancel` cut short is not to be counted."""
    player = check_player(player)
    rng = Rng(Rng(~seed % SEEDS).below(SEEDS))  # the player's own numbers must not be those that shuffled the pack
    if isinstance(player, OwnPlayer):
        end = finish(state, Asking(player, rng), cancel)
    elif player in PLAYERS:
        end = finish(state, PLAYERS[player](rng, cancel), cancel)
    else:
        end = Casual(_skill(player), rng, cancel).finish(state)
    made, score = moves_of(line_of(end))[len(moves_of(line_of(state))) :], end.score - state.score
    if "patience_score" in rules_of(state.game).features:
        score = score_of(state, made)
    return Played(not end.moves() and end.status == "won", len(made), score)


def score_of(state: State, moves: Iterable[Move]) -> int:
    """The points for a line, those from plugins included."""
    score = 0
    for move in moves:
        before, state = state, state.play(move)
        score += points_for(before, move, state)
    return score

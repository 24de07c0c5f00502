"""A player that a user wrote: a function `mine(state, rng) -> Move`."""

import importlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from patience.cards.rng import Rng
from patience.common.words import quoted
from patience.engine.game import State
from patience.engine.move import Move
from patience.errors import IllegalMove, PatienceError, PluginError
from patience.plugins.files import PluginFile, described

PlayerFunction = Callable[[State, Rng], Move | str]


@dataclass(frozen=True)
class OwnPlayer:
    name: str
    function: PlayerFunction
    module: str = ""  # that holds its code

    def __str__(self) -> str:
        return self.name

    def __call__(self, state: State, rng: Rng) -> Move | str:
        return self.function(state, rng)


def _in_file(file: PluginFile, name: str, state: State, rng: Rng) -> Any:
    """So that a function travels to workers with its file's source."""
    return getattr(file.module(), name)(state, rng)


def from_function(function: PlayerFunction) -> OwnPlayer:
    return OwnPlayer(getattr(function, "__name__", type(function).__name__), function)


def from_text(text: str) -> OwnPlayer:
    """`file.py:function` or `module:function`. It runs that code, so the text must be the user's own."""
    where, _, name = text.rpartition(":")
    try:
        file = PluginFile(os.path.realpath(where), Path(where).read_bytes()) if where.endswith(".py") else None
        module = file.module() if file else importlib.import_module(where)
    except OSError as error:
        raise PatienceError(f"cannot read the player {quoted(text)}: {error.strerror}") from None
    except (Exception, SystemExit) as error:
        cause = error.__cause__ if isinstance(error, PluginError) and error.__cause__ else error
        raise PatienceError(f"cannot import the player {quoted(text)}: {described(cause)}") from error
    if not callable(function := getattr(module, name, None)):
        raise PatienceError(f"{where} has no function {quoted(name)} to play with")
    return OwnPlayer(text, partial(_in_file, file, name) if file else function, module.__name__)


class Asking:
    """Asks the function for each move, and says so if it fails."""

    def __init__(self, player: OwnPlayer, rng: Rng) -> None:
        self.player, self.rng = player, rng

    def choose(self, state: State) -> Move:
        who = f"the player {quoted(self.player.name)}"
        try:
            move = self.player.function(state, self.rng)
        except Exception as error:
            raise PatienceError(f"{who} failed: {described(error)}") from error
        if not isinstance(move, Move | str):
            raise PatienceError(f"{who} returned {quoted(move)}: it must return one of `state.moves()`")
        try:
            return state.move(move)
        except IllegalMove as error:
            raise PatienceError(f"{who} chose {quoted(str(move))}, which is not a legal move: {error}") from None

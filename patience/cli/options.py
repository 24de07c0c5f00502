"""Arguments that several commands share."""

import importlib.util
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

import patience
from patience.cards.rng import fresh_seed
from patience.cli.terminal import complain
from patience.common.files import named
from patience.common.words import listed
from patience.common.writing import write_file
from patience.engine.game import rules_of
from patience.errors import PatienceError

# How a file of each kind begins.
_PICTURES = {
    ".png": rb"\x89PNG",
    ".svg": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg",
    ".pdf": rb"%PDF",
}

_VARIANT = typer.Argument(metavar="VARIANT", help="A game's id or alias, or the path of its file.")
VariantName = Annotated[str, _VARIANT]
VariantOrSave = Annotated[str | None, _VARIANT]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a key, as in stock.redeals=2.")
]
PluginFiles = Annotated[
    list[Path] | None, typer.Option("--plugin", metavar="FILE", help="A Python file whose plugins a variant may name.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The number of the deal.")]
DealFile = Annotated[Path | None, typer.Option("--deal", metavar="FILE", help="A file with the cards, in deal order.")]
Winnable = Annotated[bool, typer.Option("--winnable", help="Deal a game that the solver can win.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_game(variant: str, settings: list[str] | None, plugins: list[Path] | None) -> patience.Game:
    game = patience.load(variant, overrides=settings or (), plugins=plugins or ())
    for warning in game.warnings:
        complain(str(warning))
    return game


def holds_its_cards(game: patience.Game) -> bool:
    """Whether every seed gives the same deal, as in a level."""
    return len(rules_of(game).named) >= rules_of(game).layout.card_count


def named_seed(game: patience.Game, seed: int | None) -> tuple[int, str]:
    """The seed to deal, and what to call that deal."""
    if seed is None and holds_its_cards(game):
        return 0, "a fixed deal"
    seed = fresh_seed() if seed is None else seed
    return seed, f"deal {seed}"


def command(*words: object, plugins: list[Path] | None) -> str:
    """A command to suggest, which works as it is pasted."""
    return typed("patience", *words, *(part for file in plugins or () for part in ("--plugin", file)))


def typed(*words: object) -> str:
    parts = [str(word) for word in words]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)


def not_together(**options: object) -> None:
    given = [f"--{name}" for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise typer.BadParameter(f"{given[0]} and {given[1]} cannot be used together")


def write(path: Path, content: str | bytes) -> None:
    with named(path, PatienceError):
        write_file(path, content)


def write_picture(path: Path, content: str | bytes) -> None:
    _check_picture(path)
    write(path, content)


def _check_picture(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not re.match(_PICTURES[path.suffix.lower() or ".svg"], file.read(1 << 12)):
                raise PatienceError(f"{path} already exists, and is not a picture: choose another name")


def need_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(importlib.util.find_spec, modules)):
        raise PatienceError(
            f'{purpose} needs the `{extra}` extra: in the project\'s folder, run pip install ".[{extra}]"'
        )


def check_plot(path: Path, to_be_made: Path | None = None) -> None:
    """Before the run, which may be long, and may make a folder."""
    need_extra("plot", "--plot", "matplotlib")
    if path.suffix.lower() not in _PICTURES:
        raise PatienceError(f"{path}: a plot's name must end in {listed(_PICTURES, 'or')}")
    will_be_there = to_be_made and Path(os.path.realpath(to_be_made)).is_relative_to(os.path.realpath(path.parent))
    if not path.parent.is_dir() and not will_be_there:
        raise PatienceError(f"{path}: there is no folder {path.parent}")
    _check_picture(path)

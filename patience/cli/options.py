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
from patience.cli.terminal import complain, if_slow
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
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use. The default is one a core.")]
NodeLimit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions to search in each deal.")]
TimeLimit = Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="Time for each deal.")]
MemoryLimit = Annotated[int | None, typer.Option(min=1, metavar="MB", help="Memory for each search.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def load_game(variant: str, settings: list[str] | None, plugins: list[Path] | None) -> patience.Game:
    game = patience.load(variant, overrides=settings or (), plugins=plugins or ())
    for warning in game.warnings:
        complain(str(warning))
    return game


def seeded_deal(game: patience.Game, seed: int | None, winnable: bool) -> tuple[patience.State, int, str]:
    """The deal, its seed, and what to call it."""
    if seed is None and rules_of(game).holds_its_cards:
        seed, name = 0, "a fixed deal"
    else:
        seed = fresh_seed() if seed is None else seed
        name = f"deal {seed}"
    if not winnable:
        return game.deal(seed), seed, name
    with if_slow(2, "Looking for a deal that can be won."):
        return patience.deal_winnable(game, seed), seed, f"{name} with --winnable"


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


def check_parent(path: Path) -> None:
    if not path.parent.is_dir():
        raise PatienceError(f"{path}: there is no folder {path.parent}")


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
    if not will_be_there:
        check_parent(path)
    _check_picture(path)

"""`export`."""

import json
import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.cards.rng import fresh_seed
from patience.cli import options
from patience.cli.solve import Jobs, NodeLimit, answers
from patience.cli.terminal import complain, if_slow, say
from patience.common.words import counted
from patience.errors import PatienceError
from patience.levels.exported import level_schema
from patience.solver.winnable import winnable_seed

_NO_LINE = {
    "loss": "this deal cannot be won, so `line` is null",
    "unknown": "the solver reached a limit and cannot tell if this deal can be won, so `line` is null",
}


def export(
    variants: Annotated[
        list[str] | None,
        typer.Argument(metavar="VARIANT...", help="Games' ids, their files, or a folder of level files."),
    ] = None,
    seed: options.Seed = None,
    winnable: Annotated[bool, typer.Option("--winnable", help="Deal until the solver finds a win.")] = False,
    shortest: Annotated[bool, typer.Option("--shortest", help="Give a win with the fewest moves.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Write to this .json file, or else to ID.json in this folder.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --out replace files.")] = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print the document's JSON Schema instead.")] = False,
    jobs: Jobs = None,
    node_limit: NodeLimit = None,
    time_limit: Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="Time for each deal.")] = None,
    memory_limit: Annotated[int | None, typer.Option(min=1, metavar="MB", help="Memory for each search.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Put each document on one line.")] = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Give a deal, its rules and a winning line as JSON, for an engine without Python."""
    if schema == bool(variants):
        raise typer.BadParameter("give either a VARIANT or --schema")
    options.not_together(schema=schema, out=out)
    if not variants:
        say(json.dumps(level_schema(), indent=None if as_json else 2))
        return
    games = [options.load_game(name, settings, plugin) for variant in variants for name in _named(variant)]
    paths = _paths(out, games, overwrite) if out else []
    limits: dict[str, Any] = {"node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    tasks = [partial(patience.export, _dealt(game, seed, winnable), shortest=shortest, **limits) for game in games]
    levels = answers("Levels", tasks, jobs)
    for level in levels:
        for warning in filter(None, [_NO_LINE.get(level["verdict"]), *level["not_exported"]]):
            complain(f"{level['id']}: warning: {warning}")
    one_line = as_json or (len(levels) > 1 and not out)
    texts = [json.dumps(level, indent=None if one_line else 2) for level in levels]
    if not out:
        say("\n".join(texts))
        return
    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PatienceError(f"{paths[0].parent}: cannot make the folder: {str(error.strerror).lower()}") from None
    for path, text in zip(paths, texts, strict=True):
        options.write(path, text + "\n")
    complain(f"Wrote {counted(len(paths), 'level')} to {out}")


def _named(variant: str) -> list[str]:
    """A game's id wins over a folder of that name, which can still be given as `./name`."""
    if not Path(variant).is_dir() or any(variant == game.id for game in patience.list_games()):
        return [variant]
    if files := sorted(str(path) for path in Path(variant).iterdir() if path.suffix in (".yaml", ".yml")):
        return files
    raise PatienceError(f"{variant}: the folder holds no variant file")


def _paths(out: Path, games: list[patience.Game], overwrite: bool) -> list[Path]:
    paths = [out if out.suffix.lower() == ".json" else out / f"{game.id}.json" for game in games]
    for path, count in Counter(paths).items():
        if count > 1:
            raise PatienceError(f"{count} levels would be written to {path}: give a folder, and each file its own name")
        if os.path.lexists(path) and not overwrite:
            raise PatienceError(f"{path} already exists: choose another --out, or replace it with --overwrite")
    return paths


def _dealt(game: patience.Game, seed: int | None, winnable: bool) -> patience.State:
    chosen = seed
    if options.holds_its_cards(game):
        return game.deal(seed)  # a level holds its cards, so there is no other deal to try
    if winnable:
        with if_slow(2, "Looking for a deal that can be won."):
            chosen = winnable_seed(game, seed)
    chosen = fresh_seed() if chosen is None else chosen
    if chosen != seed:
        complain(f"{game.id}: deal {chosen}")
    return game.deal(chosen)

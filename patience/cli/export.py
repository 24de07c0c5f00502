"""`export`."""

import json
import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.catalogue.variants import SUFFIXES
from patience.cli import options
from patience.cli.solve import answers
from patience.cli.terminal import complain, if_slow, say
from patience.common.words import counted
from patience.engine.game import rules_of
from patience.errors import PatienceError
from patience.levels.exported import level_schema
from patience.levels.files import write_levels
from patience.levels.pages import check_playable, deals_ahead
from patience.runtime.page import page

_NO_LINE = {
    "loss": "this deal cannot be won",
    "unknown": "the solver reached a limit and cannot tell if this deal can be won",
}


def export(
    variants: Annotated[
        list[str] | None,
        typer.Argument(metavar="VARIANT...", help="Games' ids, their files, or a folder of level files."),
    ] = None,
    seed: options.Seed = None,
    winnable: options.Winnable = False,
    shortest: Annotated[bool, typer.Option("--shortest", help="Give a win with the fewest moves.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Write to this .json file, or else to ID.json in this folder.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one page that plays the game, or the levels in turn.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace files, or a whole campaign.")] = False,
    schema: Annotated[bool, typer.Option("--schema", help="Print the document's JSON Schema instead.")] = False,
    jobs: options.Jobs = None,
    node_limit: options.NodeLimit = None,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    as_json: Annotated[bool, typer.Option("--json", help="Put each document on one line.")] = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Give a deal, its rules and a winning line as JSON, for an engine without Python; or a page that plays it."""
    if schema == bool(variants):
        raise typer.BadParameter("give either a VARIANT or --schema")
    options.not_together(schema=schema, out=out, html=html)
    options.not_together(html=html, json=as_json)
    if not variants:
        say(json.dumps(level_schema(), indent=None if as_json else 2))
        return
    names = [name for variant in variants for name in _named(variant)]
    games = [options.load_game(name, settings, plugin) for name in names]
    paths = _paths(out, games, overwrite) if out else []
    limits: dict[str, Any] = {"node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    if html:
        _check_page(html, games, overwrite)
    states = [_dealt(game, seed, winnable or bool(html)) for game in games]
    levels = answers("Levels", [partial(patience.export, state, shortest=shortest, **limits) for state in states], jobs)
    for level in levels:
        if winnable and level["line"] is None:
            raise PatienceError(f"{level['id']}: {_NO_LINE[level['verdict']]}, so nothing is exported")
    if html:
        _check_page(html, games, overwrite)  # a file may have appeared during the search
        _write_page(html, games, levels, campaign=names != variants or len(games) > 1)
        return
    for level in levels:
        warnings = [f"{_NO_LINE[level['verdict']]}, so `line` is null"] if level["line"] is None else []
        if shortest and level["line"] and not level["shortest_proved"]:
            warnings.append("the solver reached a limit, so `line` may not be the shortest: `shortest_proved` is false")
        for warning in warnings + level["not_exported"]:
            complain(f"{level['id']}: warning: {warning}")
    one_line = as_json or (len(levels) > 1 and not out)
    texts = [json.dumps(level, indent=None if one_line else 2) for level in levels]
    if not out:
        say("\n".join(texts))
        return
    _paths(out, games, overwrite)  # a file may have appeared during the search
    if out.suffix.lower() == ".json" and out.parent.is_dir():
        options.write(out, texts[0] + "\n")
    else:
        old = filter(_is_export, out.glob("*.json")) if overwrite and _is_campaign(variants, names) else ()
        write_levels(paths[0].parent, {path.name: text + "\n" for path, text in zip(paths, texts, strict=True)}, old)
    complain(f"Wrote {counted(len(paths), 'level')} to {out}")


def _check_page(path: Path, games: list[patience.Game], overwrite: bool) -> None:
    for game in games:
        check_playable(game)
    for id, count in Counter(game.id for game in games).items():
        if count > 1:
            raise PatienceError(f"{count} levels are called {id}: give each file its own name")
    options.check_parent(path)
    if path.is_file() and path.stat().st_size and not overwrite:
        raise PatienceError(f"{path} already exists: choose another --html, or replace it with --overwrite")


def _write_page(path: Path, games: list[patience.Game], levels: list[dict[str, Any]], campaign: bool) -> None:
    for level in levels:
        if level["line"] is None:
            complain(f"{level['id']}: warning: {_NO_LINE[level['verdict']]}")
    game, deals = games[0], []
    campaign = campaign or rules_of(game).holds_its_cards
    if not campaign:
        with if_slow(2, "Looking for deals that can be won."):
            deals = deals_ahead(game)
    if deals:
        complain(f"{game.id}: a plugin rearranges its deals, so the page holds {len(deals)}, which come round again")
    options.write(path, page(path.stem if len(games) > 1 else game.name, levels, campaign, deals))
    complain(f"Wrote {counted(len(games), 'level') if campaign else game.name} to {path}")


def _named(variant: str) -> list[str]:
    """A game's id wins over a folder of that name, which can still be given as `./name`."""
    if not Path(variant).is_dir() or any(variant == game.id for game in patience.list_games()):
        return [variant]
    if files := _variants_in(Path(variant)):
        return files
    raise PatienceError(f"{variant}: the folder holds no variant file")


def _variants_in(folder: Path) -> list[str]:
    return sorted(str(path) for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file())


def _is_campaign(variants: list[str], names: list[str]) -> bool:
    """Whether all of a folder is exported, by its name or as `folder/*.yaml`, and not just some files of it."""
    whole = sorted(str(Path(name)) for name in names) == _variants_in(Path(names[0]).parent)
    return names != variants or (len(names) > 1 and whole)


def _is_export(path: Path) -> bool:
    try:
        return bool(json.loads(path.read_bytes())["type"] == "patience-level")
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _paths(out: Path, games: list[patience.Game], overwrite: bool) -> list[Path]:
    paths = [out if out.suffix.lower() == ".json" else out / f"{game.id}.json" for game in games]
    for path, count in Counter(paths).items():
        if count > 1:
            raise PatienceError(f"{count} levels would be written to {path}: give a folder, and each file its own name")
        if os.path.lexists(path) and not overwrite:
            raise PatienceError(f"{path} already exists: choose another --out, or replace it with --overwrite")
    return paths


def _dealt(game: patience.Game, seed: int | None, winnable: bool) -> patience.State:
    if rules_of(game).holds_its_cards:
        return game.deal(seed)  # a level holds its cards, so there is no other deal to try
    state, _, name = options.seeded_deal(game, seed, winnable)
    if seed is None:
        complain(f"{game.id}: {name}")
    return state

"""`list`, `show` and `plugins`."""

import dataclasses
import inspect
import json
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.catalogue.listing import survey_games
from patience.cli import options
from patience.cli.deal_files import one_deal
from patience.cli.terminal import complain, say, say_wrapped, show_table
from patience.common.words import listed, quoted
from patience.engine.deal_text import deal_text
from patience.engine.game import rules_of
from patience.levels.meta import current_meta
from patience.plugins.checking import hook_names
from patience.plugins.finding import PluginFinder
from patience.render.standing import standing
from patience.spec.writer import to_yaml, variant_data


def list_games(
    search: Annotated[str, typer.Argument(metavar="[SEARCH]", help="Part of an id, a name or an alias.")] = "",
    as_json: options.AsJson = False,
) -> None:
    """List the games, by kind."""
    games, faults = survey_games(search)
    for fault in faults:
        complain(f"warning: {fault}")
    if as_json:
        say(json.dumps([dataclasses.asdict(game) for game in games]))
        return
    if not games:
        complain(f"no game has {quoted(search)} in its name")
    widest = max((len(game.id) for game in games), default=0)
    for number, (kind, same_kind) in enumerate(groupby(games, lambda game: game.kind)):
        say(f"\n{kind}" if number else kind)
        for game in same_kind:
            also = f" (also {', '.join(game.aliases)})" if game.aliases else ""
            origin = f", from {game.origin}" if game.origin != "shipped" else ""
            say_wrapped(game.name + also + origin, f"  {game.id:{widest}}  ")


def show(
    variant: options.VariantName,
    seed: options.Seed = None,
    deal: options.DealFile = None,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the layout to an SVG file.")] = None,
    yaml: Annotated[bool, typer.Option("--yaml", help="Print the rules as YAML, with all they inherit.")] = False,
    as_text: Annotated[bool, typer.Option("--deal-text", help="Print only the cards, as --deal reads them.")] = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Print a game's rules in words, and draw its layout."""
    options.not_together(seed=seed, deal=deal)
    options.not_together(yaml=yaml, **{"deal-text": as_text})
    if svg and svg.suffix.lower() not in ("", ".svg"):
        raise patience.PatienceError(f"{svg}: the picture is an SVG file, so its name must end in .svg")
    game = options.load_game(variant, settings, plugin)
    seed = 1 if seed is None else seed
    state = one_deal(game, deal) if deal else game.deal(seed)
    if svg:
        options.write_picture(svg, patience.to_svg(state))
        complain(f"Wrote {svg}")
    if as_text:
        say(deal_text(state.deal, rules_of(game).layout))
        return
    if yaml:
        data = variant_data(game.variant, defaults=False)
        if "meta" in data:
            data["meta"] = current_meta(state)
        say(to_yaml(data).rstrip())
        return
    show_rules(game)
    if not svg:
        say(f"\nDeal {deal or seed}, with the free cards in brackets:\n")
        show_table(state, standing(state))


def show_rules(game: patience.Game) -> None:
    aliases = game.variant.aliases
    say_wrapped(game.name + (f" (also {listed(aliases)})" if aliases else ""))
    if game.variant.description:
        say_wrapped(game.variant.description)
    say()
    for sentence in patience.describe(game):
        say_wrapped(sentence, "- ")


def plugins(plugin: options.PluginFiles = None, as_json: options.AsJson = False) -> None:
    """List the plugins, with their origins, hooks and options."""
    finder = PluginFinder(plugin or ())
    found = [_about(name, finder) for name in finder]
    if as_json:
        say(json.dumps(found, default=str))
        return
    for about in found:
        say(f"{about['name']} ({about['origin']})")
        if "error" in about:
            say_wrapped(about["error"], "  broken: ")
            continue
        if about["description"]:
            say_wrapped(about["description"], "  ")
        say_wrapped(", ".join(about["hooks"]), "  hooks: ")
        if about["options"]:
            say_wrapped(", ".join(f"{key} ({value})" for key, value in about["options"].items()), "  options: ")


def _about(name: str, finder: PluginFinder) -> dict[str, Any]:
    about = {"name": name, "origin": finder.origin(name)}
    try:
        cls = finder[name]
        hooks = hook_names(cls)
    except patience.PluginError as error:
        return about | {"error": str(error)}
    defaults = {
        key: "required"
        if field.is_required()
        else json.dumps(field.get_default(call_default_factory=True, validated_data={}), default=str)
        for key, field in getattr(cls.Options, "model_fields", {}).items()
    }
    return about | {
        "description": inspect.cleandoc(cls.__doc__ or "").split("\n")[0],
        "hooks": hooks,
        "options": defaults,
    }

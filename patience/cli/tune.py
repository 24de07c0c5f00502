"""`tune`."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.catalogue.variants import SUFFIXES
from patience.cli import options
from patience.cli.terminal import complain, progress, say, say_columns, say_wrapped
from patience.cli.vary import Vary, varied_values
from patience.cli.winrate import PLAYERS_HELP, UNKNOWN_DEALS
from patience.common.words import counted, listed, quoted
from patience.levels.checks import checked_ease
from patience.levels.tuning import in_words
from patience.spec.reader import read_yaml
from patience.survey.plays import typed_player
from patience.survey.workers import all_cores

_FIELDS = ("settings", "rate", "low", "high", "deals", "unknown", "dropped")


def tune(
    variant: options.VariantName,
    target: Annotated[float, typer.Option(metavar="RATE", help="The share of deals to be won, 0 to 1.")],
    vary: Vary = None,
    player: Annotated[str, typer.Option(metavar="NAME", help=f"Who plays: solver, {PLAYERS_HELP}.")] = "casual",
    count: Annotated[
        int, typer.Option("-n", "--count", min=1, max=1 << 32, metavar="COUNT", help="The most deals for a setting.")
    ] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="Which series of deals.")] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the winner as a variant file.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace that file if it exists.")] = False,
    jobs: options.Jobs = None,
    node_limit: options.NodeLimit = None,
    as_json: options.AsJson = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Find the settings with which a player's win rate is nearest a target."""
    checked_ease(target, "--target")
    who, typed = typed_player(player, solver=True), varied_values(vary or [])
    choices = {key: [_value(key, text) for text in texts] for key, texts in typed.items()}
    if out:
        _check_out(out, overwrite)
    options.load_game(variant, settings, plugin)  # for its warnings
    try:
        with progress(100) as bar:
            tuning = patience.tune(
                variant,
                target,
                choices,
                player=who,
                deals=count,
                seed=seed,
                overrides=settings,
                plugins=plugin or (),
                node_limit=node_limit,
                jobs=jobs or all_cores(),
                progress=lambda share, running: bar(int(100 * share), f"{counted(running, 'setting')} in the race"),
            )
    except KeyboardInterrupt:
        complain("\nStopped. Nothing was written.")
        raise
    if as_json:
        say("\n".join(json.dumps({key: getattr(trial, key) for key in _FIELDS}) for trial in tuning.trials))
    else:
        say_wrapped(f"Deals won by the {who} player, nearest {target:.1%} first")
        rows = [("settings", "rate", "95% interval", "deals", "unknown")]
        for its in tuning.trials:
            interval = f"{its.low:.1%} to {its.high:.1%}"
            rows.append((in_words(its.settings), f"{its.rate:.1%}", interval, f"{its.deals:,}", f"{its.unknown:,}"))
        say_columns([row if who == "solver" else row[:-1] for row in rows])
        if any(its.unknown for its in tuning.trials):
            say_wrapped(f"{UNKNOWN_DEALS} A setting is ranked by its worst case.")
    if tuning.skipped:
        first, why = tuning.skipped[0]
        complain(f"Skipped {counted(len(tuning.skipped), 'setting')} that did not load. With {in_words(first)}: {why}")
    if not any(its.low <= target <= its.high for its in tuning.trials if not its.dropped):
        complain(f"No setting reaches {target:.1%}: the nearest gives {tuning.best.rate:.1%}. Try other values.")
    if out:
        _check_out(out, overwrite)  # it may have appeared during the race
        options.write(out, tuning.best.to_yaml())
        complain(f"Wrote {out}")


def _value(key: str, text: str) -> Any:
    try:
        return read_yaml(text, "--vary", []).data()
    except patience.VariantError as error:
        raise typer.BadParameter(f"--vary {key}: cannot read {quoted(text)}: {error.problems[0].message}") from None


def _check_out(path: Path, overwrite: bool) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise patience.PatienceError(f"{path}: a variant file's name must end in {listed(SUFFIXES, 'or')}")
    options.check_parent(path)
    if os.path.lexists(path) and not overwrite:
        raise patience.PatienceError(f"{path} already exists: name another file, or replace it with --overwrite")

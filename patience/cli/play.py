"""`play`: starting or resuming a game in the terminal."""

import os
from pathlib import Path
from typing import Annotated

import typer

import patience
from patience.cli import options
from patience.cli.deal_files import one_deal
from patience.cli.table import TerminalGame
from patience.session.locks import only_writer
from patience.session.saves import save_at


def play(
    context: typer.Context,
    variant: options.VariantOrSave = None,
    seed: options.Seed = None,
    deal: options.DealFile = None,
    winnable: options.Winnable = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save to this file after every move.")] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a save, and keep saving to it.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --save replace another save.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Stop at the first refused move, with status 1.")] = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Play in the terminal. Moves can also be piped in, one a line."""
    if (variant is None) == (resume is None):
        raise typer.BadParameter("give either a VARIANT or --resume FILE")
    options.not_together(resume=resume, seed=seed, deal=deal)
    options.not_together(resume=resume, set=settings or None)
    options.not_together(resume=resume, deal=deal, winnable=winnable)
    context.with_resource(only_writer(save or resume))
    goes_on = save and resume and os.path.realpath(resume) == os.path.realpath(save)
    if save and not goes_on and save_at(save) and not overwrite:
        go_on = options.command("play", "--resume", save, plugins=plugin)
        raise patience.SaveError(f"{save} already exists: go on with `{go_on}`, or replace it with --overwrite")
    if resume:
        session, note = patience.Session.load(resume, plugins=plugin or ()), "resumed"
    else:
        state, note = _dealt(options.load_game(str(variant), settings, plugin), seed, deal, winnable)
        session = patience.Session(state)
    TerminalGame(session, save or resume, plugin).run(f"{session.state.game.name}, {note}", strict)


def _dealt(game: patience.Game, seed: int | None, deal: Path | None, winnable: bool) -> tuple[patience.State, str]:
    if deal:
        return one_deal(game, deal), f"dealt from {deal}"
    state, _, name = options.seeded_deal(game, seed, winnable)
    return state, f"{name}, which can be won" if winnable else name

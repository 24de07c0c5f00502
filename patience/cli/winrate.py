"""`winrate`."""

import dataclasses
import json
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

import patience
from patience.cli import options
from patience.cli.terminal import complain, progress, say, say_columns, say_wrapped
from patience.cli.vary import Vary, varied_values
from patience.common.words import listed
from patience.session.locks import only_writer
from patience.survey.checkpoint import Checkpoint
from patience.survey.cluster import Cluster
from patience.survey.identity import code_of, run_id
from patience.survey.plays import Who, typed_player
from patience.survey.rates import batches
from patience.survey.tally import WinRate
from patience.survey.workers import Workers, all_cores

PLAYERS_HELP = "random, greedy, fair, casual, casual:SKILL (0 to 1) or FILE.py:FUNCTION"
UNKNOWN_DEALS = "Unknown deals reached a limit, and widen the interval. A higher --node-limit decides more of them."
_FIELDS = ("variant", "deals", "wins", "losses", "unknown", "rate", "low", "high", "player")


def winrate(
    context: typer.Context,
    variants: Annotated[list[str], typer.Argument(metavar="VARIANT...", help="Games to compare on the same deals.")],
    count: Annotated[int, typer.Option("-n", "--count", min=1, max=1 << 32, metavar="COUNT", help="Deals.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="Which series of deals.")] = 0,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"solver (the default; sees every card), {PLAYERS_HELP}. May repeat."),
    ] = None,
    vary: Vary = None,
    jobs: options.Jobs = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep counts here, and go on from them.")
    ] = None,
    node_limit: options.NodeLimit = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    as_json: options.AsJson = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Measure how often games can be won, or are won by a player who cannot see hidden cards."""
    options.not_together(jobs=jobs, cluster=cluster)
    players = _players(player or ["solver"])
    if plot:
        options.check_plot(plot)
    if cluster:
        options.need_extra("cluster", "--cluster", "distributed")
    games = _games(variants, vary or [], settings or [], plugin)
    context.with_resource(only_writer(checkpoint))
    kept = Checkpoint(checkpoint) if checkpoint else None
    runs = [
        (game, run_id(game, who, seed, node_limit, *code_of(game, who)), WinRate(label, name))
        for name, who in players.items()
        for label, game in games.items()
    ]
    results = [kept.counts(run, empty) if kept else empty for _, run, empty in runs]
    if kept:
        _report_resumed(kept, results, count)
    try:
        workers = Workers(jobs or all_cores(), Cluster(cluster) if cluster else None)
        with workers, progress(count * len(runs)) as show:
            for number, (game, run, _) in enumerate(runs):
                left = range(results[number].deals, count)
                for batch in batches(workers, game, players[results[number].player], seed, left, node_limit):
                    results[number] += dataclasses.replace(batch, variant=results[number].variant)
                    if kept:
                        kept.note(run, results[number])
                    so_far = results[number]
                    show(sum(result.deals for result in results), f"{so_far.variant} {so_far.rate:.1%}")
    except KeyboardInterrupt:
        again = f"Run the same command to go on from {checkpoint}." if kept else "With --checkpoint, a run can go on."
        complain(f"\nStopped after {sum(result.deals for result in results):,} deals. {again}")
        if not as_json:
            _print_tables([result for result in results if result.deals], settings)
        raise
    finally:
        try:
            if kept:
                kept.write()
        except patience.PatienceError as error:
            complain(f"warning: the last counts are not in the checkpoint: {error}")
    if as_json:
        say("\n".join(json.dumps({key: getattr(result, key) for key in _FIELDS}) for result in results))
    else:
        _print_tables(results, settings)
    if plot:
        from patience.cli.plot import plot as draw

        options.write_picture(plot, draw(results, plot.suffix.lower()[1:]))
        complain(f"Wrote {plot}")


def _players(given: list[str]) -> dict[str, Who]:
    try:
        players = [typed_player(name, solver=True) for item in given for name in item.split(",")]
    except patience.PatienceError as error:
        raise typer.BadParameter(str(error)) from None
    return {str(player): player for player in players}


def _games(
    variants: list[str], vary: list[str], settings: list[str], plugins: list[Path] | None
) -> dict[str, patience.Game]:
    """By label: each variant with each combination of the varied values. Games of one id go by what was typed."""
    choices = [[f"{key}={value}" for value in values] for key, values in varied_values(vary).items()]

    def at_its_option(problem: patience.Problem) -> patience.Problem:
        varied = problem.file == "--set" and problem.line > len(settings)
        return dataclasses.replace(problem, file="--vary", line=problem.line - len(settings)) if varied else problem

    games = {}
    for variant, varied in product(dict.fromkeys(variants), product(*choices)):
        try:
            game = patience.load(variant, overrides=[*settings, *varied], plugins=plugins or ())
        except patience.VariantError as error:
            raise patience.VariantError(map(at_its_option, error.problems)) from None
        games[variant, *varied] = game
    for warning in dict.fromkeys(warning for game in games.values() for warning in game.warnings):
        complain(str(at_its_option(warning)))
    by_id = {" ".join([game.id, *words[1:]]): game for words, game in games.items()}
    return by_id if len(by_id) == len(games) else {" ".join(words): game for words, game in games.items()}


def _report_resumed(kept: Checkpoint, results: list[WinRate], count: int) -> None:
    most = max(result.deals for result in results)
    if most > count:
        raise patience.PatienceError(f"{kept.path} already holds {most:,} deals: ask for at least that many with -n")
    if most:
        complain(f"Going on from {sum(result.deals for result in results):,} deals in {kept.path}")
    elif kept.runs:
        complain(f"{kept.path} holds runs of other rules, code, players, seeds or limits: kept, and not counted.")


def _print_tables(results: list[WinRate], settings: list[str] | None) -> None:
    if settings and results:
        say_wrapped(f"With {listed(settings)}:")
    for number, player in enumerate(dict.fromkeys(result.player for result in results)):
        title = f"Deals won by the {player} player, who cannot see hidden cards"
        if number:
            say()
        say("Deals that can be won, seeing every card" if player == "solver" else title)
        rows = [("variant", "rate", "95% interval", "wins", "losses", "unknown")]
        for r in results:
            if r.player == player:
                interval = f"{r.low:.2%} to {r.high:.2%}"
                rows.append((r.variant, f"{r.rate:.2%}", interval, f"{r.wins:,}", f"{r.losses:,}", f"{r.unknown:,}"))
        say_columns([row if player == "solver" else row[:-1] for row in rows])
    if any(result.unknown for result in results):
        say()
        say_wrapped(UNKNOWN_DEALS)

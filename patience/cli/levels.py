"""`grade` and `levels`."""

import dataclasses
import json
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.cards.rng import fresh_seed
from patience.cli import options
from patience.cli.deal_files import one_deal
from patience.cli.terminal import complain, progress, say, say_columns, say_wrapped
from patience.cli.winrate import PLAYERS_HELP
from patience.common.words import counted, listed
from patience.engine.game import rules_of
from patience.levels.campaigns import MOST_LEVELS
from patience.levels.checks import checked_ease
from patience.levels.files import check_folder
from patience.survey.plays import typed_player
from patience.survey.workers import all_cores

Player = Annotated[str, typer.Option(metavar="NAME", help=f"Who plays: {PLAYERS_HELP}.")]
Plays = Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="Plays of a deal, to measure its ease.")]


def grade(
    variant: options.VariantName,
    seed: options.Seed = None,
    deal: options.DealFile = None,
    player: Player = "casual",
    plays: Plays = 200,
    play_seed: Annotated[int, typer.Option(metavar="N", help="Which series of plays.")] = 0,
    jobs: options.Jobs = None,
    node_limit: options.NodeLimit = None,
    as_json: options.AsJson = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Say how hard one deal or level is for a player who cannot see hidden cards."""
    options.not_together(seed=seed, deal=deal)
    who, game = typed_player(player), options.load_game(variant, settings, plugin)
    if deal:
        state, title = one_deal(game, deal), f"{game.name}, {deal}"
    elif seed is None and rules_of(game).holds_its_cards:
        state, title = game.deal(0), game.name
    else:
        seed = fresh_seed() if seed is None else seed
        state, title = game.deal(seed), f"{game.name}, deal {seed}"
    with progress(plays) as show:
        how: dict[str, Any] = {"player": who, "plays": plays, "seed": play_seed, "node_limit": node_limit}
        found = patience.grade(state, **how, jobs=jobs or all_cores(), progress=lambda made: show(made, title))
    if as_json:
        say(json.dumps(_data(found) | ({} if seed is None else {"seed": seed})))
        return
    say(title)
    for label, words in _report(found):
        say_wrapped(words, f"  {label:13}")


def _data(grade: patience.Grade) -> dict[str, Any]:
    data = {field.name: getattr(grade, field.name) for field in dataclasses.fields(grade)}
    return data | {"line": list(map(str, grade.line))}


def _report(grade: patience.Grade) -> list[tuple[str, str]]:
    verdicts = {"win": "can be won", "loss": "cannot be won", "unknown": "unknown: raise --node-limit"}
    rows = [("verdict", verdicts[grade.verdict])]
    if grade.plays:
        plays = f"{counted(grade.plays, 'play')} by {grade.player}"
        rows.append(("ease", f"{grade.ease:.2f} ({grade.low:.2f} to {grade.high:.2f}), in {plays}"))
    if grade.closeness is not None:
        rows.append(("closeness", f"{grade.closeness:.2f} of the way to the goal, in the plays that were lost"))
    if grade.forgiveness is not None:
        rows.append(("forgiveness", f"{grade.forgiveness:.2f} of the moves on offer keep the win"))
    if grade.shortest is not None:
        moves = counted(grade.shortest, "move") + ("" if grade.shortest_proved else " or fewer")
        rows.append(("shortest", f"{moves}: {' '.join(map(str, grade.line))}"))
    if grade.best_score is not None:
        rows.append(("best score", f"{grade.best_score:,}" + ("" if grade.best_score_proved else " or more")))
    if grade.stars:
        stars = listed(f"{score:,}" for score in grade.stars)
        rows.append(("suggested", f"a limit of {grade.move_limit} moves, and stars at {stars}"))
    return rows


def levels(
    variants: Annotated[list[str], typer.Argument(metavar="VARIANT...", help="Games that the levels take in turn.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write level-01.yaml and the rest.")],
    count: Annotated[int, typer.Option("-n", "--count", min=1, max=MOST_LEVELS, metavar="COUNT", help="Levels.")] = 20,
    first: Annotated[float, typer.Option("--from", metavar="EASE", help="The first level's ease, 0 to 1.")] = 0.9,
    last: Annotated[float, typer.Option("--to", metavar="EASE", help="The last level's ease.")] = 0.2,
    player: Player = "casual",
    plays: Plays = 200,
    seed: Annotated[int, typer.Option(metavar="N", help="Which campaign.")] = 0,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace all the levels in the folder.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Write a campaign: winnable levels whose ease runs in a line from the first to the last."""
    step = (checked_ease(last, "--to") - checked_ease(first, "--from")) / max(1, count - 1)
    eases = [round(first + step * number, 6) for number in range(count)]
    who, games = typed_player(player), [options.load_game(variant, settings, plugin) for variant in variants]
    jobs = jobs or all_cores()
    check_folder(out, overwrite, "--overwrite")
    if plot:
        options.check_plot(plot, to_be_made=out)
    try:
        with progress(2 * count) as bar:  # each level is found, and then measured

            def show(measured: int, found: int, tried: int) -> None:
                finding = f"Found {found} levels in {tried:,} deals"
                bar(measured + found, finding if tried else "Measuring them afresh")

            campaign = patience.campaign(games, eases, player=who, plays=plays, seed=seed, jobs=jobs, progress=show)
    except KeyboardInterrupt:
        complain("\nStopped. No level was written.")
        raise
    files = campaign.write(out, overwrite=overwrite)
    if as_json:
        for level, file in zip(campaign.levels, files, strict=True):
            about = {"level": level.number, "file": str(file), "game": level.state.game.id}
            about |= {"asked": level.asked, "reached": level.reached}
            say(json.dumps(about | _data(level.grade)))
    else:
        _print_table(campaign, files)
        say(f"Wrote {counted(count, 'level')} to {out}. Ease misses the line by {campaign.miss:.3f} on average.")
    _report_unreached(campaign)
    if plot:
        from patience.cli.plot import plot_campaign

        options.write_picture(plot, plot_campaign(campaign, plot.suffix.lower()[1:]))
        complain(f"Wrote {plot}")


def _print_table(campaign: patience.Campaign, files: list[Path]) -> None:
    rows: list[tuple[str, ...]] = [
        ("level", "asked", "ease", "95% interval", "closeness", "shortest", "move limit", "stars")
    ]
    for level, file in zip(campaign.levels, files, strict=True):
        its = level.grade
        eases = f"{level.asked:.2f}", f"{its.ease:.2f}", f"{its.low:.2f} to {its.high:.2f}"
        stars = " ".join(map(str, its.stars or "-"))
        shortest = f"{its.shortest}" if its.shortest_proved else f"{its.shortest} or fewer" if its.shortest else "-"
        closeness = "-" if its.closeness is None else f"{its.closeness:.2f}"
        rows.append((file.name, *eases, closeness, shortest, str(its.move_limit or "-"), stars))
    games = [level.state.game.id for level in campaign.levels]
    if len(set(games)) > 1:
        rows = [(row[0], game, *row[1:]) for row, game in zip(rows, ["game", *games], strict=True)]
    say_columns(rows)


def _report_unreached(campaign: patience.Campaign) -> None:
    runs = [list(run) for reached, run in groupby(campaign.levels, lambda level: level.reached) if not reached]
    for run in runs:
        numbers = _span([str(level.number) for level in run])
        asked = _span([f"{level.asked:.2f}" for level in run])
        got = _span([f"{ease:.2f}" for ease in sorted(level.grade.ease for level in run)])
        which = f"levels {numbers}" if len(run) > 1 else f"level {numbers}"
        complain(f"Could not reach ease {asked}, for {which}. The nearest found, {got}, is used instead.")
    if runs:
        advice = "Change the line, or the rules: `patience tune` finds easier and harder ones."
        if campaign.levels[0].grade.player == "greedy":
            advice = "`greedy` plays a deal the same way every time, so its ease is 0 or 1: try --player casual."
        complain(advice)


def _span(words: list[str]) -> str:
    return " to ".join(dict.fromkeys([words[0], words[-1]]))

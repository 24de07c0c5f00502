"""`solve`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.cards.rng import fresh_seed
from patience.cards.text import read_deal, split_deals
from patience.cli import options
from patience.cli.terminal import if_slow, say
from patience.common.words import counted
from patience.engine.game import rules_of
from patience.solver.budget import Cancel
from patience.solver.solving import choose
from patience.survey.workers import Workers, all_cores

Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use. The default is one a core.")]
NodeLimit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions to search in each deal.")]
_LIMITS = {"nodes": "--node-limit", "time": "--time-limit", "memory": "--memory-limit"}


def solve(
    variant: options.VariantName,
    seed: options.Seed = None,
    deal: Annotated[Path | None, typer.Option(metavar="FILE", help="A file with one deal, or one a line.")] = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Find a win with the fewest moves.")] = False,
    jobs: Jobs = None,
    node_limit: NodeLimit = None,
    time_limit: Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="Time for each deal.")] = None,
    memory_limit: Annotated[int | None, typer.Option(min=1, metavar="MB", help="Memory for each search.")] = None,
    as_json: options.AsJson = False,
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Say whether a deal can be won by a player who sees every card, and how."""
    options.not_together(seed=seed, deal=deal)
    game = options.load_game(variant, settings, plugin)
    deals: list[tuple[str, int | str]]
    if deal:
        texts = list(split_deals(options.read_deal_file(deal), rules_of(game).layout.cards))
        _check(game, texts, deal)
        deals = [(f"line {line}" if line else str(deal), text) for line, text in texts]
    else:
        seed = fresh_seed() if seed is None else seed
        game.deal(seed)
        deals = [(f"deal {seed}", seed)]
    limits = {"shortest": shortest, "node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    get_ready(game)
    if not as_json:
        say(f"{game.name}, solved by seeing every card")
    with Workers(jobs or all_cores()) as workers:
        for lines in workers.run(partial(_answers, limits=limits, as_json=as_json), game, deals):
            say("\n".join(lines))


def get_ready(game: patience.Game) -> None:
    """The first compile on a machine is slow enough to need a word."""
    with if_slow(4, "Compiling the solver. This takes about half a minute, and only once."):
        choose(rules_of(game))


def _check(game: patience.Game, texts: list[tuple[int | None, str]], path: Path) -> None:
    """All the bad lines are named before any is solved."""
    faults, rules = [], rules_of(game)
    for line, text in texts:
        try:
            read_deal(text, rules.deck.cards, rules.layout.cards)
        except patience.DealError as error:
            faults.append(f"{path}{f':{line}' if line else ''}: {error}")
    if faults:
        more = [f"and {counted(len(faults) - 20, 'more bad line')}"] if faults[20:] else []
        raise patience.DealError("\n".join(faults[:20] + more))


def _answers(
    game: patience.Game,
    deals: Sequence[tuple[str, int | str]],
    cancel: Cancel,
    *,
    limits: dict[str, Any],
    as_json: bool,
) -> list[str]:
    lines = []
    for name, deal in deals:
        found = patience.solve(game.deal(deal) if isinstance(deal, int) else game.deal(cards=deal), **limits)
        if as_json:
            answer = {"verdict": found.verdict, "moves": [str(move) for move in found.moves]}
            details = {key: getattr(found, key) for key in ("solver", "why", "nodes", "cause", "limit")}
            lines.append(json.dumps(answer | details | ({"seed": deal} if isinstance(deal, int) else {})))
        elif found.verdict == "win":
            lines.append(f"{name}: win in {counted(len(found.moves), 'move')}: {' '.join(map(str, found.moves))}")
        elif found.verdict == "loss":
            lines.append(f"{name}: loss: {found.cause or 'every line of play fails'}")
        else:
            lines.append(f"{name}: unknown after {counted(found.nodes, 'position')}: raise {_LIMITS[str(found.limit)]}")
    return lines

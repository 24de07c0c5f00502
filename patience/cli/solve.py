"""`solve`."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.cards.rng import fresh_seed
from patience.cards.text import read_deal, split_deals
from patience.cli import options
from patience.cli.terminal import say
from patience.common.words import counted
from patience.engine.game import rules_of
from patience.solver.budget import Cancel
from patience.survey.workers import Workers, all_cores

Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use. The default is one a core.")]
NodeLimit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions to search in each deal.")]
_LIMITS = {"nodes": "--node-limit", "time": "--time-limit", "memory": "--memory-limit"}
_SEARCH = ("solver", "why", "nodes", "limit")


def solve(
    variant: options.VariantName,
    seed: options.Seed = None,
    deal: Annotated[Path | None, typer.Option(metavar="FILE", help="A file with one deal, or one a line.")] = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Find a win with the fewest moves.")] = False,
    best_score: Annotated[bool, typer.Option("--best-score", help="Find the line that earns most points.")] = False,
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
    options.not_together(shortest=shortest, **{"best-score": best_score})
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
    limits: dict[str, Any] = {"node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    ask = partial(_score, **limits) if best_score else partial(_verdict, shortest=shortest, **limits)
    if not as_json:
        say(f"{game.name}, solved by seeing every card")
    with Workers(jobs or all_cores()) as workers:
        for lines in workers.run(partial(_answers, ask=ask, as_json=as_json), game, deals):
            say("\n".join(lines))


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
    ask: Callable[[patience.State], tuple[dict[str, Any], str]],
    as_json: bool,
) -> list[str]:
    lines = []
    for name, deal in deals:
        data, words = ask(game.deal(deal) if isinstance(deal, int) else game.deal(cards=deal))
        seed = {"seed": deal} if isinstance(deal, int) else {}
        lines.append(json.dumps(data | seed, default=str) if as_json else f"{name}: {words}")
    return lines


def _verdict(state: patience.State, **limits: Any) -> tuple[dict[str, Any], str]:
    found = patience.solve(state, **limits)
    if found.verdict == "win":
        words = f"win in {_line(found.moves)}"
    elif found.verdict == "loss":
        words = f"loss: {found.cause or 'every line of play fails'}"
    else:
        words = f"unknown {_stopped(found)}"
        if found.best:
            words += f"\n  The best win found, perhaps not the shortest, is in {_line(found.best)}"
    return {key: getattr(found, key) for key in ("verdict", "moves", *_SEARCH, "cause", "best")}, words


def _score(state: patience.State, **limits: Any) -> tuple[dict[str, Any], str]:
    found = patience.best_score(state, **limits)
    words = f"{counted(found.score, 'point')}, {'with' if found.won else 'without'} a win, in {_line(found.moves)}"
    words = f"best score {words}" if found.proved else f"{words}\n  Not proved the best {_stopped(found)}"
    return {key: getattr(found, key) for key in ("score", "moves", "proved", "won", *_SEARCH)}, words


def _line(moves: Sequence[patience.Move]) -> str:
    return f"{counted(len(moves), 'move')}{':' * bool(moves)} {' '.join(map(str, moves))}".rstrip()


def _stopped(found: patience.Solution | patience.BestScore) -> str:
    return f"after {counted(found.nodes, 'position')}: raise {_LIMITS[str(found.limit)]}"

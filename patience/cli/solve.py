"""`solve`."""

import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import patience
from patience.cli import options
from patience.cli.deal_files import MADE_UP_SUITS, deals_in
from patience.cli.terminal import complain, progress, say
from patience.common.words import counted
from patience.engine.game import rules_of
from patience.solver.budget import Cancel
from patience.survey.workers import Workers, all_cores

Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use. The default is one a core.")]
NodeLimit = Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions to search in each deal.")]
_LIMITS = {"nodes": "--node-limit", "time": "--time-limit", "memory": "--memory-limit"}
_SEARCH = ("solver", "why", "nodes", "limit")
_AT_ONCE = 10_000  # deals in memory
_MOST_FAULTS = 20


class _Deal(NamedTuple):
    name: str
    cards: int | str  # or a seed
    keys: dict[str, Any]  # that tell it from others, in JSON


def solve(
    variant: options.VariantOrSave = None,
    seed: options.Seed = None,
    winnable: options.Winnable = False,
    deal: Annotated[Path | None, typer.Option(metavar="FILE", help="A file with one deal, or many.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="A save, to solve from where it stands.")] = None,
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
    if (variant is None) == (resume is None):
        raise typer.BadParameter("give either a VARIANT or --resume FILE")
    options.not_together(resume=resume, seed=seed, deal=deal)
    options.not_together(resume=resume, deal=deal, winnable=winnable)
    options.not_together(resume=resume, set=settings or None)
    options.not_together(shortest=shortest, **{"best-score": best_score})
    limits: dict[str, Any] = {"node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    ask = partial(_score, **limits) if best_score else partial(_verdict, shortest=shortest, **limits)
    if resume:
        state = patience.Session.load(resume, plugins=plugin or ()).state
        data, words = ask(state)
        said = f"{state.game.name}, solved by seeing every card\n{resume}, from where it stands: {words}"
        say(json.dumps(data, default=str) if as_json else said)
        return
    game = options.load_game(str(variant), settings, plugin)
    deals = _checked(game, deal) if deal else _seeded(game, seed, winnable)
    some = list(islice(deals, _AT_ONCE))
    if not as_json:
        say(f"{game.name}, solved by seeing every card")
    with Workers(jobs or all_cores()) as workers:
        while some:
            for lines in workers.run(partial(_answers, ask=ask, as_json=as_json), game, some):
                say("\n".join(lines))
            some = list(islice(deals, _AT_ONCE))


def answers(title: str, tasks: Sequence[Callable[[], Any]], jobs: int | None) -> list[Any]:
    """What each task gives, in order, with a progress bar."""
    found: list[Any] = []
    with Workers(jobs or all_cores()) as workers, progress(len(tasks)) as show:
        show(0, title)
        for batch in workers.run(lambda _game, some, _cancel: [task() for task in some], None, tasks):
            found += batch
            show(len(found), title)
    return found


def _seeded(game: patience.Game, seed: int | None, winnable: bool) -> Iterator[_Deal]:
    seed, name = options.named_seed(game, seed)
    if winnable:
        cards = " ".join(map(str, patience.deal_winnable(game, seed).deal))
        yield _Deal(f"{name} with --winnable", cards, {"seed": seed, "winnable": True})
    else:
        game.deal(seed)
        yield _Deal(name, seed, {"seed": seed})


def _checked(game: patience.Game, path: Path) -> Iterator[_Deal]:
    """All the bad deals are named before any is solved. The good ones wait on disk, as a pipe can be read only once."""
    faults, bad, ranks_alone, rules = [], 0, False, rules_of(game)
    with tempfile.SpooledTemporaryFile(1 << 20) as waiting:
        for entry in deals_in(path, rules):
            try:
                deal = entry.read(rules, path)
            except patience.DealError as error:
                bad += 1
                faults += [str(error)] if bad <= _MOST_FAULTS else []
                continue
            ranks_alone |= deal.ranks_alone
            cards = " ".join([rules_of(game).deck.alphabet.names[face] for face in deal.faces])
            waiting.write(json.dumps([entry.line, entry.id, cards]).encode() + b"\n")
        if bad:
            more = [f"and {counted(bad - len(faults), 'more bad deal')}"] if bad > len(faults) else []
            raise patience.DealError("\n".join(faults + more))
        if ranks_alone:
            complain(MADE_UP_SUITS)
        waiting.seek(0)
        for line, id, cards in map(json.loads, waiting):
            where = f"line {line}" if line else str(path)
            yield _Deal(f"{id} ({where})" if id else where, cards, {"id": id} if id else {})


def _answers(
    game: patience.Game,
    deals: Sequence[_Deal],
    cancel: Cancel,
    *,
    ask: Callable[[patience.State], tuple[dict[str, Any], str]],
    as_json: bool,
) -> list[str]:
    lines = []
    for name, cards, keys in deals:
        data, words = ask(game.deal(cards) if isinstance(cards, int) else game.deal(cards=cards))
        lines.append(json.dumps(data | keys, default=str) if as_json else f"{name}: {words}")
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
    return f"{counted(len(moves), 'move')}{':' if moves else ''} {' '.join(map(str, moves))}".rstrip()


def _stopped(found: patience.Solution | patience.BestScore) -> str:
    return f"after {counted(found.nodes, 'position')}: raise {_LIMITS[str(found.limit)]}"

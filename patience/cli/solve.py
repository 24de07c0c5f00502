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

LIMIT_OPTIONS = {"nodes": "--node-limit", "time": "--time-limit", "memory": "--memory-limit"}
_SEARCH = ("solver", "why", "nodes", "limit")
_AT_ONCE = 10_000  # deals in memory
_MOST_FAULTS = 20
_HEADING = "{}, solved by seeing every card"

_Ask = Callable[[patience.State], tuple[dict[str, Any], str]]  # the answer, as data and in words


class _Deal(NamedTuple):
    name: str
    cards: str
    keys: dict[str, Any]  # that tell it from others, in JSON


def solve(
    variant: options.VariantOrSave = None,
    seed: options.Seed = None,
    winnable: options.Winnable = False,
    deal: Annotated[Path | None, typer.Option(metavar="FILE", help="A file with one deal, or many.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="A save, to solve from where it stands.")] = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Find a win with the fewest moves.")] = False,
    best_score: Annotated[bool, typer.Option("--best-score", help="Find the line that earns most points.")] = False,
    jobs: options.Jobs = None,
    node_limit: options.NodeLimit = None,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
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
    if deal:
        _solve_file(options.load_game(str(variant), settings, plugin), deal, ask, as_json, jobs)
        return
    keys: dict[str, Any] = {}
    if resume:
        state, name = patience.Session.load(resume, plugins=plugin or ()).state, f"{resume}, from where it stands"
    else:
        state, seed, name = options.seeded_deal(options.load_game(str(variant), settings, plugin), seed, winnable)
        keys = {"seed": seed, "winnable": True} if winnable else {"seed": seed}
    if not as_json:
        say(_HEADING.format(state.game.name))
    say(_answer(state, name, keys, ask, as_json))


def _solve_file(game: patience.Game, path: Path, ask: _Ask, as_json: bool, jobs: int | None) -> None:
    deals = _checked(game, path)
    some = list(islice(deals, _AT_ONCE))
    if not as_json:
        say(_HEADING.format(game.name))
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


def _checked(game: patience.Game, path: Path) -> Iterator[_Deal]:
    """All the bad deals are named before any is solved. The good ones wait on disk, as a pipe can be read only once."""
    faults, bad, ranks_alone, rules = [], 0, False, rules_of(game)
    with tempfile.SpooledTemporaryFile(1 << 20) as waiting:
        for entry in deals_in(path, rules):
            try:
                deal = entry.read(rules, path)
            except patience.DealError as error:
                bad += 1
                if bad <= _MOST_FAULTS:
                    faults.append(str(error))
                continue
            ranks_alone |= deal.ranks_alone
            cards = " ".join([rules.deck.alphabet.names[face] for face in deal.faces])
            waiting.write(json.dumps([entry.line, entry.id, cards]).encode() + b"\n")
        if bad > _MOST_FAULTS:
            faults.append(f"and {counted(bad - _MOST_FAULTS, 'more bad deal')}")
        if faults:
            raise patience.DealError("\n".join(faults))
        if ranks_alone:
            complain(MADE_UP_SUITS)
        waiting.seek(0)
        for line, id, cards in map(json.loads, waiting):
            where = f"line {line}" if line else str(path)
            yield _Deal(f"{id} ({where})" if id else where, cards, {"id": id} if id else {})


def _answers(game: patience.Game, deals: Sequence[_Deal], cancel: Cancel, *, ask: _Ask, as_json: bool) -> list[str]:
    return [_answer(game.deal(cards=cards), name, keys, ask, as_json) for name, cards, keys in deals]


def _answer(state: patience.State, name: str, keys: dict[str, Any], ask: _Ask, as_json: bool) -> str:
    data, words = ask(state)
    return json.dumps(data | keys, default=str) if as_json else f"{name}: {words}"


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
    return f"after {counted(found.nodes, 'position')}: raise {LIMIT_OPTIONS[str(found.limit)]}"

"""`review`."""

import dataclasses
import json
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import patience
from patience.cli import options
from patience.cli.solve import LIMIT_OPTIONS, answers
from patience.cli.terminal import progress, say, say_wrapped


def review(
    saves: Annotated[list[Path], typer.Argument(metavar="SAVE...", help="Saved games, as from play --save.")],
    jobs: options.Jobs = None,
    node_limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Positions for each search.")] = None,
    time_limit: Annotated[float | None, typer.Option(min=0, metavar="SECONDS", help="Time for each save.")] = None,
    memory_limit: options.MemoryLimit = None,
    as_json: options.AsJson = False,
    plugin: options.PluginFiles = None,
) -> None:
    """Find the move that threw the win away, and a better one. Several saves are shared among the cores."""
    limits: dict[str, Any] = {"node_limit": node_limit, "time_limit": time_limit, "memory_limit": memory_limit}
    sessions = [patience.Session.load(save, plugins=plugin or ()) for save in saves]
    tasks = [partial(patience.review, session, **limits) for session in sessions]
    if len(tasks) > 1:
        reviews = answers("Saves", tasks, jobs)
    else:
        with progress(len(sessions[0].history) + 1) as show:
            reviews = [tasks[0](progress=lambda settled, _: show(settled, "Positions"))]
    for save, found in zip(saves, reviews, strict=True):
        if as_json:
            say(json.dumps(dataclasses.asdict(found) | {"save": save}, default=str))
        else:
            advice = f" Raise {LIMIT_OPTIONS[found.limit]}." if found.limit else ""
            say_wrapped(f"{found}{advice}", f"{save}: " if len(saves) > 1 else "")

"""Doing one thing to each of several games, with a progress bar."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from patience.cli.terminal import progress
from patience.survey.pool import Pool
from patience.survey.workers import all_cores

_Answer = TypeVar("_Answer")
_ALONE_SECONDS = 1.0  # about what it takes to start another process


def answers(title: str, tasks: Sequence[Callable[..., _Answer]], jobs: int | None) -> list[_Answer]:
    """In order. Other processes are started only once the tasks prove slow enough to repay it."""
    jobs, began, found = jobs or all_cores(), time.monotonic(), list[_Answer]()
    with progress(len(tasks)) as show:
        for done, task in enumerate(tasks):
            show(done, title)
            if min(jobs, len(tasks) - done) > 1 and time.monotonic() - began > _ALONE_SECONDS:
                break
            found.append(task())
        else:
            return found
        with contextlib.closing(Pool(jobs)) as pool:
            futures = {n: pool.submit(tasks[n]) for n in range(done, len(tasks))}
            while len(found) < len(tasks):
                with contextlib.suppress(TimeoutError):  # a wait without end would keep Ctrl-C out on Windows
                    found.append(pool.result(futures[len(found)], 0.1))
                show(len(found), title)
    return found

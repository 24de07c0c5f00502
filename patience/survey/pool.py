"""The worker processes behind the command line, win rates and the server."""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled

_Answer = TypeVar("_Answer")
_MOST_ON_WINDOWS = 61  # it cannot wait on more processes at once
_SECONDS_TO_STOP = 10.0

_stop = ctypes.c_bool()  # in a worker, memory shared with the parent


class WorkerDied(PatienceError):
    """The pool is of no more use."""


class WorkerStuck(PatienceError):
    """A job went on after it was told to stop, so the pool has been closed."""


class Pool:
    """Runs jobs in other processes. A job is anything that pickles, and is called as `job(cancel=...)`.

    Workers start as they are needed, leave Ctrl-C to their parent, and end with it. `background` ones have a low
    priority, and print to standard error.
    """

    def __init__(self, size: int = 1, background: bool = False) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._context, self._lock = _Context(), threading.Lock()
        self._stop = self._context.RawValue(ctypes.c_bool)  # an Event has a lock, which a worker could die holding
        self._executor = ProcessPoolExecutor(self.size, self._context, _start_worker, (self._stop, background))

    def submit(self, job: Callable[..., _Answer]) -> Future[_Answer]:
        with self._lock, _deaths(), _ctrl_c_held_back():
            return self._executor.submit(_do, job)

    def result(self, future: Future[_Answer], seconds: float) -> _Answer:
        """The job's answer or its error, or a `TimeoutError` if it has neither within `seconds`."""
        with _deaths():
            return future.result(seconds)

    def run(self, job: Callable[..., _Answer], seconds: float = float("inf"), cancel: Cancel = None) -> _Answer:
        """The answer of a job that has the pool to itself. It is told to stop after `seconds`, or on `cancel`."""
        self._stop.value = False
        future, deadline = self.submit(job), time.monotonic() + seconds
        while not (future.done() or cancelled(cancel) or time.monotonic() > deadline):
            wait([future], 0.02)
        self._stop.value = True
        try:
            return self.result(future, _SECONDS_TO_STOP)
        except TimeoutError:
            self.close()
            raise WorkerStuck("the solver ran past its time limit: does a plugin's hook never return?") from None
        finally:
            self._stop.value = False

    def close(self) -> None:
        """End the workers now, whatever they are doing."""
        with self._lock:
            for process in self._context.processes:
                if process.pid:
                    process.kill()
            self._executor.shutdown()


class _Context(SpawnContext):
    """Remembers its processes, since an executor cannot kill its own before Python 3.14."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **how: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(SpawnProcess(**how))
        return self.processes[-1]


@contextlib.contextmanager
def _deaths() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        advice = 'is memory short, or does your script lack `if __name__ == "__main__":`?'
        raise WorkerDied(f"a worker process died: {advice}") from None


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new worker inherits this, so that Ctrl-C gives no traceback while it is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(stop: ctypes.c_bool, background: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if background:
        os.dup2(2, 1)
        if hasattr(os, "nice"):
            os.nice(5)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _do(job: Callable[..., _Answer]) -> _Answer:
    return job(cancel=lambda: _stop.value)

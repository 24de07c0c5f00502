"""The worker processes behind the command line, win rates and the server."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import loky

from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled

_Answer = TypeVar("_Answer")
_SECONDS_TO_STOP = 10.0

_stop: Any = None  # in a worker, the pool's semaphore


class WorkerDied(PatienceError):
    """The pool is of no more use."""


class WorkerStuck(PatienceError):
    """A job went on after it was told to stop, so the pool has been closed."""


class Pool:
    """Runs jobs in other processes, each as `job(cancel=...)`. Workers leave Ctrl-C to their parent, and end with it.

    `background` ones have a low priority, and print to standard error.
    """

    def __init__(self, size: int = 1, background: bool = False) -> None:
        self.size = min(size, 60) if sys.platform == "win32" else size  # it cannot wait on more processes at once
        # In a frozen program, loky's own way of starting a worker would run the whole program again.
        context = loky.backend.get_context("spawn" if hasattr(sys, "frozen") else "loky")
        self._stop = context.Semaphore(0)  # an Event has a lock, which a worker could die holding
        theirs, self._lifeline = context.Pipe(duplex=False)
        self._executor = loky.ProcessPoolExecutor(
            self.size, context=context, initializer=_start_worker, initargs=(self._stop, theirs, background)
        )

    def submit(self, job: Callable[..., _Answer]) -> Future[_Answer]:
        future = Future[_Answer]()
        try:
            with _ctrl_c_held_back():
                future = self._executor.submit(_do, job)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def result(self, future: Future[_Answer], seconds: float) -> _Answer:
        """The job's answer or its error, or a `TimeoutError` if it has neither within `seconds`."""
        try:
            return future.result(seconds)
        except BrokenExecutor as error:
            raise WorkerDied("a worker process died: is memory short?") from error

    def run(self, job: Callable[..., _Answer], seconds: float = float("inf"), cancel: Cancel = None) -> _Answer:
        """The answer of a job that has the pool to itself. It is told to stop after `seconds`, or on `cancel`."""
        future, deadline = self.submit(job), time.monotonic() + seconds
        while not (future.done() or cancelled(cancel) or time.monotonic() > deadline):
            wait([future], 0.02)
        self._stop.release()
        try:
            return self.result(future, _SECONDS_TO_STOP)
        except TimeoutError:
            self.close()
            raise WorkerStuck("the solver ran past its time limit: does a plugin's hook never return?") from None
        finally:
            self._stop.acquire(False)

    def close(self) -> None:
        """End the workers now, whatever they are doing."""
        self._executor.shutdown(kill_workers=True)


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new worker inherits this, so that Ctrl-C gives no traceback while it is still starting."""
    with contextlib.ExitStack() as undo:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it lets Ctrl-C through again
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _start_worker(stop: Any, lifeline: Any, background: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=[lifeline], daemon=True).start()
    if background:
        os.dup2(2, 1)
        if hasattr(os, "nice"):
            os.nice(5)


def _end_with_parent(lifeline: Any) -> None:
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


def _do(job: Callable[..., _Answer]) -> _Answer:
    told = False

    def cancel() -> bool:
        nonlocal told
        told = told or _stop.acquire(False)
        return told

    return job(cancel=cancel)

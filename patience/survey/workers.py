"""Where batches of deals are run: here, on every core, or on a Dask cluster."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from patience.engine.game import Game
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_BATCH_SECONDS = 0.3
_ALONE_SECONDS = 1.0  # starting other processes takes about this long, so a shorter job is done without them


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Use it in a `with` block. With one job and no cluster, all is done in this process."""

    def __init__(self, jobs: int = 1, cluster: str | None = None, cancel: Cancel = None) -> None:
        self._jobs, self._cancel = jobs, cancel
        self._pool: _Processes | _Cluster | None = _Cluster(cluster) if cluster else None
        self._busy = 0.0

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def run(self, work: Callable[..., _Result], game: Game, items: Any) -> Iterator[_Result]:
        """`work(game, batch, cancel)` for slices of `items`, in order. Few are under way at once: memory stays flat."""
        under_way: deque[tuple[int, Any]] = deque()
        done, size, packed = 0, 1, b""
        while (done < len(items) or under_way) and not cancelled(self._cancel):
            if self._pool is None and self._jobs > 1 and self._busy > _ALONE_SECONDS:
                self._pool = _Processes(self._jobs)
            if self._pool is None:
                count, done = size, done + size
                result, seconds = _timed(work, game, items[done - size : done], self._cancel)
                self._busy += seconds
            else:
                packed = packed or self._pool.pack(game)
                while done < len(items) and len(under_way) < 4 * self._pool.size():
                    count = min(size, 1 + (len(items) - done) // (2 * self._pool.size()))
                    under_way.append((count, self._pool.submit(_in_worker, work, packed, items[done : done + count])))
                    done += count
                count, future = under_way[0]
                if (answer := self._pool.result(future)) is None:
                    continue
                under_way.popleft()
                result, seconds = answer
            size = max(1, min(size * 2, int(count * _BATCH_SECONDS / max(seconds, 1e-6))))
            yield result


def _timed(work: Callable[..., _Result], game: Game, batch: Any, cancel: Cancel) -> tuple[_Result, float]:
    start = time.perf_counter()
    return work(game, batch, cancel), time.perf_counter() - start


def _in_worker(work: Callable[..., _Result], packed: bytes, batch: Any) -> tuple[_Result, float]:
    return _timed(work, _unpacked(packed), batch, None)


@functools.lru_cache(4)
def _unpacked(packed: bytes) -> Game:
    """A game travels as its recipe, and is compiled again once in each worker."""
    game: Game = pickle.loads(packed)
    return game


class _Processes:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        context = multiprocessing.get_context("spawn")
        self._lifeline, self._held = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(jobs, context, _start_worker, (self._lifeline,))

    def size(self) -> int:
        return self._jobs

    def pack(self, game: Game) -> bytes:
        try:
            return pickle.dumps(game)
        except (pickle.PicklingError, AttributeError) as error:
            raise PatienceError(f"for several jobs, define plugins at the top level of a module ({error})") from None

    def submit(self, *call: Any) -> Future[Any]:
        with _ctrl_c_held_back():
            return self._executor.submit(*call)

    def result(self, future: Future[Any]) -> Any:
        try:
            return future.result(0.1)
        except TimeoutError:
            return None
        except BrokenProcessPool:
            raise PatienceError(
                'a worker process died: is memory short, or does your script lack `if __name__ == "__main__":`?'
            ) from None

    def close(self) -> None:
        self._held.close()
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._lifeline.close()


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


def _start_worker(lifeline: Any) -> None:
    """A worker ends as soon as its parent lets go of the lifeline, even by being killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


class _Cluster:
    """Dask runs a batch again if its worker is lost."""

    def __init__(self, address: str) -> None:
        import distributed

        try:
            self._client: Any = distributed.Client(address, timeout="10s", set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise PatienceError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._size, self._asked = 1, 0.0

    def size(self) -> int:
        if time.monotonic() - self._asked > 5:
            with self._faults():
                self._size, self._asked = max(1, sum(self._client.nthreads().values())), time.monotonic()
        return self._size

    def pack(self, game: Game) -> bytes:
        import cloudpickle

        return bytes(cloudpickle.dumps(game))

    def submit(self, *call: Any) -> Any:
        with self._faults():
            return self._client.submit(*call, pure=False)

    def result(self, future: Any) -> Any:
        with self._faults(), contextlib.suppress(TimeoutError):
            return future.result(0.2)

    @contextlib.contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except PatienceError:
            raise
        except Exception as error:
            advice = "is it still up, with pairing-patience and the game's plugins installed on every machine?"
            raise PatienceError(f"the cluster failed ({type(error).__name__}: {error}): {advice}") from error

    def close(self) -> None:
        self._client.close(timeout=1)

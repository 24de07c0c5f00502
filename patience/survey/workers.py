"""Where batches of deals are run: here, on every core, or on a Dask cluster."""

from __future__ import annotations

import functools
import io
import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib.machinery import PathFinder
from types import FunctionType
from typing import Any, TypeVar

from patience.engine.game import Game
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled
from patience.survey.cluster import Cluster
from patience.survey.pool import Pool

_Result = TypeVar("_Result")
_BATCH_SECONDS = 0.3
_ALONE_SECONDS = 1.0  # starting other processes takes about this long, so a shorter job is done without them
_CANNOT_TRAVEL = "for several jobs, define plugins at the top level of a module that workers can import; players too"


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Use it in a `with` block. With one job and no cluster, all is done in this process."""

    def __init__(self, jobs: int = 1, cluster: str | None = None, cancel: Cancel = None) -> None:
        self._jobs, self._cancel = jobs, cancel
        self._pool: Pool | Cluster | None = Cluster(cluster) if cluster else None
        self._busy = 0.0

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def run(self, work: Callable[..., _Result], game: Game, items: Any) -> Iterator[_Result]:
        """`work(game, batch, cancel)` for slices of `items`, in order. Few are under way at once: memory stays flat."""
        under_way: deque[tuple[int, Any]] = deque()
        done, size = 0, 1
        (packed, game_in_doubt), (task, task_in_doubt) = self._packed(game), self._packed(work)
        in_doubt = game_in_doubt or task_in_doubt
        while (done < len(items) or under_way) and not cancelled(self._cancel):
            if self._pool is None and self._jobs > 1 and (in_doubt or self._busy > _ALONE_SECONDS):
                self._pool = Pool(self._jobs)
            if self._pool is None:
                count, done = size, done + size
                result, seconds = _timed(work, game, items[done - size : done], self._cancel)
                self._busy += seconds
            else:
                while done < len(items) and len(under_way) < 4 * self._pool.size:
                    count = min(size, 1 + (len(items) - done) // (2 * self._pool.size))
                    job = functools.partial(_in_worker, task, packed, items[done : done + count])
                    under_way.append((count, self._pool.submit(job)))
                    done += count
                count, future = under_way[0]
                try:
                    result, seconds = self._pool.result(future, 0.1)
                except TimeoutError:
                    continue
                under_way.popleft()
            size = max(1, min(size * 2, int(count * _BATCH_SECONDS / max(seconds, 1e-6))))
            yield result

    def _packed(self, item: object) -> tuple[bytes, bool]:
        """It packed for workers, and whether it takes one to tell if it unpacks. Short runs fail as long ones do."""
        if isinstance(self._pool, Cluster):
            return self._pool.pack(item), False
        packer = _Packer(file := io.BytesIO())
        if self._jobs > 1:
            try:
                packer.dump(item)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise PatienceError(f"{_CANNOT_TRAVEL} ({error})") from None
        return file.getvalue(), packer.in_doubt


class _Packer(pickle.Pickler):
    """Notices code that another process may not find: that of a script, a notebook or a module off the path."""

    in_doubt = False

    def reducer_override(self, item: object) -> Any:
        package = item.__module__.partition(".")[0] if isinstance(item, type | FunctionType) else "builtins"
        if package not in ("patience", "builtins"):
            self.in_doubt |= package == "__main__" or not PathFinder.find_spec(package)
        return NotImplemented


def _timed(work: Callable[..., _Result], game: Game, batch: Any, cancel: Cancel) -> tuple[_Result, float]:
    start = time.perf_counter()
    return work(game, batch, cancel), time.perf_counter() - start


def _in_worker(task: bytes, packed: bytes, batch: Any, cancel: Cancel) -> tuple[Any, float]:
    return _timed(_unpacked(task), _unpacked(packed), batch, cancel)


@functools.lru_cache(8)
def _unpacked(packed: bytes) -> Any:
    """A game travels as its recipe, and is compiled again once in each worker."""
    try:
        return pickle.loads(packed)
    except (AttributeError, ImportError) as error:
        raise PatienceError(f"{_CANNOT_TRAVEL} ({error})") from None

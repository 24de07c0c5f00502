"""Where batches of deals are run: here, on every core, or on a Dask cluster."""

from __future__ import annotations

import functools
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeVar

from patience.engine.game import Game
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled

if TYPE_CHECKING:
    from patience.survey.cluster import Cluster
    from patience.survey.pool import Pool

_Result = TypeVar("_Result")
_BATCH_SECONDS = 0.3
_ALONE_SECONDS = 1.0  # starting other processes takes about this long, so a shorter job is done without them


class _CannotTravel(PatienceError):
    """A plugin or a player holds something that another process cannot have, such as a lock."""


def all_cores() -> int:
    import loky  # slow to import, as are the pool and cloudpickle

    return int(loky.cpu_count())


class Workers(AbstractContextManager["Workers"]):
    """Use it in a `with` block. With one job and no cluster, all is done in this process."""

    def __init__(self, jobs: int = 1, cluster: Cluster | None = None, cancel: Cancel = None) -> None:
        self._jobs, self._cluster, self._cancel = jobs, cluster, cancel
        self._pool: Pool | Cluster | None = cluster
        self._busy = 0.0

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def run(self, work: Callable[..., _Result], game: Game | None, items: Any) -> Iterator[_Result]:
        """`work(game, batch, cancel)` for slices of `items`, in order. Few are under way at once: memory stays flat."""
        under_way: deque[tuple[int, Any]] = deque()
        done, sent, size = 0, 0, 1
        while done < len(items) and not cancelled(self._cancel):
            if not self._pool and min(self._jobs, len(items) - done) > 1 and self._busy > _ALONE_SECONDS:
                from patience.survey.pool import Pool

                self._pool, sent = Pool(self._jobs), done
            if not self._pool:
                count = size
                result, seconds = _timed(work, game, items[done : done + size], self._cancel)
                self._busy += seconds
            else:
                try:
                    while sent < len(items) and len(under_way) < 4 * self._pool.size:
                        count = min(size, 1 + (len(items) - sent) // (2 * self._pool.size))
                        job = functools.partial(_in_worker, _packed(work), _packed(game), items[sent : sent + count])
                        under_way.append((count, self._pool.submit(job)))
                        sent += count
                    result, seconds = self._pool.result(under_way[0][1], 0.1)
                except TimeoutError:  # a wait without end would keep Ctrl-C out on Windows
                    continue
                except _CannotTravel as error:
                    if self._cluster:
                        raise
                    warnings.warn(f"going on in one process, as {error}", stacklevel=2)
                    self._pool.close()
                    self._pool, self._jobs = None, 1
                    continue
                count = under_way.popleft()[0]
            done += count
            size = max(1, min(size * 2, int(count * _BATCH_SECONDS / max(seconds, 1e-6))))
            yield result


def _timed(work: Callable[..., _Result], game: Game | None, batch: Any, cancel: Cancel) -> tuple[_Result, float]:
    start = time.perf_counter()
    return work(game, batch, cancel), time.perf_counter() - start


def _in_worker(task: bytes, packed: bytes, batch: Any, cancel: Cancel) -> tuple[Any, float]:
    return _timed(_unpacked(task), _unpacked(packed), batch, cancel)


def _packed(item: object) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(item))
    except Exception as error:
        raise _CannotTravel(f"a plugin or player cannot be sent to a worker: {error}") from None


@functools.lru_cache(8)
def _unpacked(packed: bytes) -> Any:
    """A game travels as its recipe, and is compiled again once in each worker."""
    import cloudpickle

    try:
        return cloudpickle.loads(packed)
    except (AttributeError, ImportError) as error:
        raise _CannotTravel(f"a worker cannot find the code of a plugin or player: {error}") from None

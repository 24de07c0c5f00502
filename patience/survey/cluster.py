"""A Dask cluster in the place of the local pool."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from typing import Any

from patience.errors import PatienceError


class Cluster:
    """Dask runs a batch again if its worker is lost."""

    def __init__(self, address: str) -> None:
        import distributed

        try:
            self._client: Any = distributed.Client(address, timeout="10s", set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise PatienceError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Unlike Dask's own futures, an executor's can be waited for again after a timeout in the middle of a fetch.
        self._executor = self._client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        self._size, self._asked = 1, 0.0

    @property
    def size(self) -> int:
        if time.monotonic() - self._asked > 5:
            with _faults():
                threads = sum(self._client.nthreads().values())
            if not threads and not self._asked:  # a cluster that scales may yet get some
                logging.getLogger("patience").warning("The Dask scheduler has no workers: waiting for one.")
            self._size, self._asked = max(1, threads), time.monotonic()
        return self._size

    def submit(self, job: Callable[..., object]) -> Any:
        with _faults():
            return self._executor.submit(job, cancel=None)

    def result(self, future: Any, seconds: float) -> Any:
        with _faults(), contextlib.suppress(TimeoutError):
            return future.result(seconds)
        raise TimeoutError

    def close(self) -> None:
        self._client.close(timeout=1)


@contextlib.contextmanager
def _faults() -> Iterator[None]:
    try:
        yield
    except PatienceError:
        raise
    except Exception as error:
        advice = "is it still up, with this release of pairing-patience and the game's plugins on every machine?"
        raise PatienceError(f"the cluster failed ({type(error).__name__}: {error}): {advice}") from error

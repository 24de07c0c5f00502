"""Handing work to a solver process: one job at a time, for a limited time, and only while someone waits for it."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Request

from patience.errors import PatienceError
from patience.survey.pool import Pool, WorkerDied, WorkerStuck
from patience.web import jobs
from patience.web.errors import HttpError

SECONDS = 10.0
JOBS_AT_ONCE = 8

_Answer = TypeVar("_Answer")


class JobQueue:
    """The jobs that wait for one background worker, which is replaced if it is lost."""

    def __init__(self) -> None:
        self._in_turn = ThreadPoolExecutor(1)
        self._pool: Pool | None = None
        self._waiting = 0
        self._closed = False

    def start(self) -> None:
        """Get the worker ready before the first job comes."""
        self._in_turn.submit(self._ready)

    async def run(self, job: Callable[..., _Answer], seconds: float = SECONDS) -> _Answer:
        """The answer of `job(cancel=...)`, which is told to stop after `seconds`, or when this call is cancelled."""
        if self._waiting >= JOBS_AT_ONCE:
            raise HttpError(429, f"the solver is at its limit of {JOBS_AT_ONCE} jobs at once: try again")
        self._waiting += 1
        dropped = threading.Event()
        try:
            return await asyncio.wrap_future(self._in_turn.submit(self._do, job, seconds, dropped))
        finally:
            self._waiting -= 1
            dropped.set()

    def close(self) -> None:
        """End the worker, and refuse the jobs that wait and any more."""
        self._closed = True
        if pool := self._pool:
            pool.close()

    def _ready(self) -> Pool:
        if not self._pool:
            self._pool = Pool(background=True)
            if self._closed:
                self._pool.close()
            self._pool.run(jobs.start)
        return self._pool

    def _do(self, job: Callable[..., _Answer], seconds: float, dropped: threading.Event) -> _Answer:
        try:
            return self._ready().run(job, seconds, dropped)
        except Exception as error:
            if isinstance(error, PatienceError) and not isinstance(error, WorkerDied | WorkerStuck):
                raise
            if self._closed:
                raise HttpError(503, "the server is stopping") from None
            if self._pool:
                self._pool.close()
                self._pool = None
            if isinstance(error, WorkerStuck):
                raise HttpError(503, str(error)) from None
            logging.getLogger(__name__).error("The solver has stopped.", exc_info=not isinstance(error, WorkerDied))
            raise HttpError(503, "the solver has stopped: try again, and see the server's terminal") from None


async def while_wanted(request: Request, work: Awaitable[_Answer]) -> _Answer:
    """Do the work, but drop it if the client hangs up."""

    async def hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(hung_up())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise HttpError(400, "the client hung up")
        return working.result()
    finally:
        working.cancel()
        watching.cancel()

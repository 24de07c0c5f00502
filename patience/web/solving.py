"""Handing work to a solver process: one job at a time, for a limited time, and only while someone waits for it."""

import asyncio
import contextlib
import os
import pickle
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from fastapi import Request

import patience
from patience.web.errors import Refusal
from patience.web.worker import LENGTH_BYTES, framed

SECONDS = 10.0
JOBS_AT_ONCE = 8
_SECONDS_TO_STOP = 10.0
_CLOSED = "the server is stopping"

_Answer = TypeVar("_Answer")


class Solver:
    """A worker process and the queue for it. Solvers that share `starting` start in turn, so only one compiles."""

    def __init__(self, starting: asyncio.Lock) -> None:
        self._starting = starting
        self._process: asyncio.subprocess.Process | None = None
        self._waiting: list[tuple[bytes, float, asyncio.Future[Any]]] = []  # the first may be in hand
        self._arrived = asyncio.Event()
        self._closed = False

    async def run(self, job: Callable[..., _Answer], seconds: float = SECONDS) -> _Answer:
        """The answer of `job(cancel=event)`. The event is set after `seconds`, or when this call is cancelled."""
        if self._closed:
            raise Refusal(503, _CLOSED)
        if len(self._waiting) >= JOBS_AT_ONCE:
            raise Refusal(429, f"the solver is at its limit of {JOBS_AT_ONCE} jobs at once: try again")
        wanted = asyncio.get_running_loop().create_future()
        self._waiting.append(entry := (pickle.dumps(job), seconds, wanted))
        self._arrived.set()
        try:
            answer: _Answer = await wanted
        finally:
            self._waiting.remove(entry)
        if isinstance(answer, patience.PatienceError):
            raise answer
        return answer

    def close(self) -> None:
        """Refuse the jobs that wait, and any more."""
        self._closed = True
        for _, _, wanted in self._waiting:
            if not wanted.done():
                wanted.set_result(Refusal(503, _CLOSED))

    async def work(self) -> None:
        """Keep a process going and hand it the jobs, until cancelled."""
        while True:
            try:
                await self._start()
                while True:
                    await self._do(*await self._next())
            except (OSError, EOFError):
                # It died, or would not stop. Only a job brings on another, so a broken one is not started for ever.
                await self._stop()
                wanted = (await self._next())[2]
                wanted.set_result(Refusal(503, "the solver has stopped: try again, and see the server's terminal"))
            finally:
                await self._stop()

    async def _next(self) -> tuple[bytes, float, asyncio.Future[Any]]:
        while not (entry := next((entry for entry in self._waiting if not entry[2].done()), None)):
            self._arrived.clear()
            await self._arrived.wait()
        return entry

    async def _do(self, job: bytes, seconds: float, wanted: asyncio.Future[Any]) -> None:
        self._send(job)
        reading = asyncio.create_task(self._receive())
        try:
            await asyncio.wait([reading, wanted], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                self._send(b"")
            answer = await asyncio.wait_for(reading, _SECONDS_TO_STOP)
        except TimeoutError:
            answer = Refusal(503, "the solver ran past its time limit: does a plugin's hook never return?")
        finally:
            reading.cancel()
        if not wanted.done():
            wanted.set_result(answer)
        if isinstance(answer, Refusal):
            await self._stop()
            await self._start()

    async def _start(self) -> None:
        async with self._starting:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "patience.web.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=0,  # Ctrl-C is for the server, which then ends this process
            )
            await self._receive()

    async def _stop(self) -> None:
        if process := self._process:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            self._process = None

    def _send(self, message: bytes) -> None:
        assert self._process
        assert self._process.stdin
        self._process.stdin.write(framed(message))

    async def _receive(self) -> Any:
        assert self._process
        pipe = self._process.stdout
        assert pipe
        return pickle.loads(await pipe.readexactly(int.from_bytes(await pipe.readexactly(LENGTH_BYTES))))


async def while_wanted(request: Request, work: Awaitable[_Answer]) -> _Answer:
    """Do the work, but drop it if the client hangs up."""

    async def hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.create_task(hung_up())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Refusal(400, "the client hung up")
        return working.result()
    finally:
        working.cancel()
        watching.cancel()

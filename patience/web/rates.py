"""Win rates that fill in: short batches of deals, taken in turn and added up."""

import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import patience
from patience.engine.game import rules_of
from patience.solver.budget import Cancel
from patience.solver.solving import choose
from patience.web.solving import JobQueue

PLAYERS = ("solver", "greedy")
DEALS = 2000
_NODE_LIMITS = {"kernel": 200_000, "reference": 5_000}  # so that no one deal holds an estimate up
_SECONDS = 45.0  # of processor time, for one game and player
_BATCH_SECONDS = 0.25
_FIRST_BATCH = 5
_REMEMBERED = 64


@dataclass(eq=False)
class Series:
    """How one player has done so far on one game. Every series has the same deals, which sharpens comparisons."""

    game: patience.Game
    player: str
    code: object = None  # which tells the versions of its plugins apart
    rate: patience.WinRate | None = None
    seconds: float = 0

    @property
    def deals(self) -> int:
        return self.rate.deals if self.rate else 0

    @property
    def done(self) -> bool:
        return self.deals >= DEALS or self.seconds >= _SECONDS

    def next_batch(self) -> int:
        if not self.deals:
            return _FIRST_BATCH
        return max(1, min(DEALS - self.deals, 3 * self.deals, int(_BATCH_SECONDS * self.deals / self.seconds)))


class Rates:
    """Remembers recent series, so that a parent's rate, or an edit taken back, costs nothing the second time."""

    def __init__(self, solver: JobQueue) -> None:
        self._solver = solver
        self.series = lru_cache(_REMEMBERED)(Series)

    async def advance(self, wanted: Sequence[Series]) -> AsyncIterator[None]:
        """Yields at once, and then after each batch, until every series is done."""
        yield
        while unfinished := [series for series in wanted if not series.done]:
            await self._play_batch(min(unfinished, key=lambda series: series.seconds))
            yield

    async def _play_batch(self, series: Series) -> None:
        start = series.deals
        job = partial(_timed_batch, series.game, series.next_batch(), start, series.player)
        batch, seconds = await self._solver.run(job)
        if series.deals == start:  # else another page has played these deals meanwhile
            series.rate = series.rate + batch if series.rate else batch
            series.seconds += seconds


def _timed_batch(
    game: patience.Game, deals: int, start: int, player: str, cancel: Cancel
) -> tuple[patience.WinRate, float]:
    limit, began = _NODE_LIMITS[choose(rules_of(game))[0]], time.process_time()
    rate = patience.win_rate(game, deals, start=start, player=player, node_limit=limit, cancel=cancel)
    return rate, max(time.process_time() - began, 0.001)

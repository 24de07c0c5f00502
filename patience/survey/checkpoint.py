"""A long run's counts so far, kept in a file."""

import contextlib
import time
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from patience.common.files import named, read_text
from patience.common.writing import write_file
from patience.errors import PatienceError
from patience.survey.tally import WinRate

FORMAT = 1
_SECONDS = 1.0


class _Run(BaseModel):
    model_config = ConfigDict(strict=True, extra="allow")

    variant: str = ""
    player: str = ""
    wins: NonNegativeInt
    losses: NonNegativeInt
    unknown: NonNegativeInt


class _File(BaseModel):
    type: Literal["patience-checkpoint"]
    format: int = Field(le=FORMAT)
    runs: dict[str, _Run]


class Checkpoint:
    """Deals are counted in order, so a run's counts also say where to go on. A file may hold many runs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.runs = self._read() if path.exists() else {}
        self.write()

    def counts(self, run: str, empty: WinRate) -> WinRate:
        kept = self.runs.get(run)
        return WinRate(empty.variant, empty.player, kept.wins, kept.losses, kept.unknown) if kept else empty

    def note(self, run: str, counts: WinRate) -> None:
        self.runs[run] = _Run.model_validate(counts, from_attributes=True)
        if time.monotonic() - self._written > _SECONDS:
            with contextlib.suppress(PatienceError):  # Windows refuses while a reader has it open; the last write tells
                self.write()

    def write(self) -> None:
        text = _File(type="patience-checkpoint", format=FORMAT, runs=self.runs).model_dump_json(indent=1)
        with named(self.path, PatienceError):
            write_file(self.path, text + "\n")
        self._written: float = time.monotonic()

    def _read(self) -> dict[str, _Run]:
        try:
            with named(self.path, PatienceError):
                text = read_text(self.path, 16 << 20)
            return _File.model_validate_json(text).runs if text.strip() else {}
        except ValidationError as error:
            fault = error.errors()[0]
        if fault["type"] == "less_than_equal":
            raise PatienceError(f"{self.path} is in the newer format {fault['input']}: upgrade pairing-patience")
        raise PatienceError(f"{self.path} is not a checkpoint, or is damaged: name another file")

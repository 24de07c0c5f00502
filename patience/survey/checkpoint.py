"""A long run's counts so far, kept in a file."""

import contextlib
import hashlib
import json
import time
from pathlib import Path
from typing import Any

from patience.common.files import FileProblem, read_text
from patience.common.writing import write_file
from patience.engine.game import Game
from patience.errors import PatienceError
from patience.plugins.files import file_of
from patience.plugins.refereeing import plugins_of
from patience.spec.models import overruling
from patience.spec.spelling import OWN_KEYS
from patience.survey.own import OwnPlayer
from patience.survey.plays import Who
from patience.survey.tally import WinRate

FORMAT = 1
_TYPE = "patience-checkpoint"
_COUNTS = ("wins", "losses", "unknown")
_SECONDS = 1.0


def run_id(game: Game, player: Who, seed: int, node_limit: int | None) -> str:
    """Stands for all that decides the counts. Keys at their defaults are left out, so that new keys change nothing."""
    rules = game.variant.model_dump(mode="json", exclude_defaults=True, exclude={*OWN_KEYS})
    files = [file_of(type(plugin)) for plugin in plugins_of(game).caller.plugins]
    sources = [hashlib.sha256(file.source).hexdigest() for file in files if file]
    asked: list[Any] = [rules, sources, str(player), seed, node_limit if player == "solver" else None]
    asked += overruling(game.variant)
    if isinstance(player, OwnPlayer):
        asked.append(player.digest)
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:24]


class Checkpoint:
    """Deals are counted in order, so a run's counts also say where to go on. A file may hold many runs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.runs: dict[str, dict[str, Any]] = self._read() if path.exists() else {}
        self._written = 0.0
        self.write()

    def counts(self, run: str, empty: WinRate) -> WinRate:
        kept = self.runs.get(run)
        return WinRate(empty.variant, empty.player, *(kept[key] for key in _COUNTS)) if kept else empty

    def counters(self, run: str) -> list[str]:
        """The searches and releases that the run's counts came from."""
        return self.runs[run].get("counted_by", ["an earlier release"]) if run in self.runs else []

    def note(self, run: str, counts: WinRate, by: str) -> None:
        counters = {"counted_by": list(dict.fromkeys([*self.counters(run), by]))}
        self.runs[run] = {key: getattr(counts, key) for key in ("variant", "player", *_COUNTS)} | counters
        if time.monotonic() - self._written > _SECONDS:
            with contextlib.suppress(PatienceError):  # Windows refuses while a reader has it open; the last write tells
                self.write()

    def write(self) -> None:
        try:
            write_file(self.path, json.dumps({"type": _TYPE, "format": FORMAT, "runs": self.runs}, indent=1) + "\n")
        except FileProblem as problem:
            raise PatienceError(f"{self.path}: {problem}") from None
        self._written = time.monotonic()

    def _read(self) -> dict[str, dict[str, Any]]:
        try:
            text = read_text(self.path, 16 << 20)
            data = json.loads(text) if text.strip() else {"type": _TYPE, "format": FORMAT, "runs": {}}
        except FileProblem as problem:
            raise PatienceError(f"{self.path}: {problem}") from None
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict) or data.get("type") != _TYPE:
            raise PatienceError(f"{self.path} is not a checkpoint, or is damaged: name another file")
        if isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise PatienceError(f"{self.path} is in the newer format {data['format']}: upgrade pairing-patience")
        runs = data.get("runs")
        if not isinstance(runs, dict) or not all(map(_is_run, runs.values())):
            raise PatienceError(f"{self.path} is damaged: its counts are not whole numbers")
        if not all(_is_words(run.get("counted_by", [])) for run in runs.values()):
            raise PatienceError(f"{self.path} is damaged: `counted_by` is not a list of texts")
        return runs


def _is_words(words: object) -> bool:
    return isinstance(words, list) and all(isinstance(word, str) for word in words)


def _is_run(run: object) -> bool:
    return isinstance(run, dict) and all(type(run.get(key)) is int and run[key] >= 0 for key in _COUNTS)

"""Every version of an author's file that the server has seen, kept in its own folder."""

import hashlib
import json
import secrets
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from patience.common.files import FileProblem
from patience.common.writing import write_file
from patience.web.errors import HttpError


def digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


class Archive:
    def __init__(self, state: Path) -> None:
        self._folder = state / "versions"
        self.writing = threading.Lock()  # held from reading an author's file to replacing it

    def key(self, path: Path) -> str:
        """What a file's versions and the browser's drafts of it are kept under. It follows a level that is moved."""
        return self.keys([path])[0]

    def keys(self, paths: Iterable[Path]) -> list[str]:
        moved = self._keys()
        return [moved.get(name) or digest(name) for name in (str(path.resolve()) for path in paths)]

    def rekey(self, keys: Mapping[Path, str | None]) -> None:
        """None stands for a file with no past."""
        given = {str(path.resolve()): key or secrets.token_hex(8) for path, key in keys.items()}
        self._write(self._folder / "keys.json", json.dumps(self._keys() | given))

    def keep(self, path: Path, text: str) -> None:
        file = self._folder / self.key(path) / f"{digest(text)}.yaml"
        if text.strip() and not file.exists():
            self._write(file, text)

    def versions(self, path: Path) -> list[dict[str, Any]]:
        """Each with the time at which it was first seen, in milliseconds."""
        files = (self._folder / self.key(path)).glob("*.yaml")
        return [{"yaml": file.read_text("utf-8"), "at": file.stat().st_mtime_ns / 1e6} for file in files]

    def _keys(self) -> dict[str, str]:
        try:
            return dict(json.loads((self._folder / "keys.json").read_bytes()))
        except (OSError, ValueError):
            return {}

    def _write(self, file: Path, text: str) -> None:
        try:
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_file(file, text)
        except (OSError, FileProblem) as problem:
            raise HttpError(507, f"the file's history cannot be kept in {self._folder}: {problem}") from None

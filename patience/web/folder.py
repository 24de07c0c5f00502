"""Adding, moving and removing the levels of a folder. Their order is that of their names, so files are renamed."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from patience.catalogue.variants import SUFFIXES
from patience.common.files import FileProblem, decode
from patience.common.writing import write_file
from patience.levels.files import file_name, write_levels
from patience.spec.editing import with_keys
from patience.web.errors import HttpError
from patience.web.files import check_writable
from patience.web.library import extends_of
from patience.web.site import Site


class Level(NamedTuple):
    name: str  # of its file; empty for a new level
    data: bytes
    key: str | None = None
    path: Path | None = None  # where it is now, if it is in the folder


class Folder:
    def __init__(self, site: Site) -> None:
        if not site.library.folder:
            raise HttpError(404, "there is no saga here: start the server with `patience serve FOLDER`")
        self._site, self.path = site, site.library.folder
        self._bin = self.path / ".removed"

    def levels(self) -> list[Level]:
        paths = self._site.library.own_files().values()
        keys = zip(paths, self._site.archive.keys(paths), strict=True)
        return [Level(path.name, path.read_bytes(), key, path) for path, key in keys]

    def removed(self) -> list[Level]:
        """Each is kept as `KEY.NAME`."""
        files = [file for file in sorted(self._bin.glob("*.*.*")) if file.suffix.lower() in SUFFIXES]
        return [Level(file.name.partition(".")[2], file.read_bytes(), file.name.partition(".")[0]) for file in files]

    def remove(self, level: Level) -> None:
        others = [other for other in self.levels() if other.key != level.key]
        for other in others:
            if self._parent(other) == level.path:
                raise HttpError(409, f"{other.name} extends {level.name}, so that cannot be removed")
        try:
            self._bin.mkdir(exist_ok=True)
            write_file(self._bin / f"{level.key}.{level.name}", level.data)
        except (OSError, FileProblem) as problem:
            raise HttpError(507, f"{level.name} cannot be kept in {self._bin}, so it stays: {problem}") from None
        self.arrange(others)

    def restore(self, level: Level) -> None:
        """Where its name puts it."""
        levels = self.levels()
        before = sum(other.name < level.name for other in levels)
        self.arrange([*levels[:before], level, *levels[before:]])
        (self._bin / f"{level.key}.{level.name}").unlink()

    def arrange(self, wanted: Sequence[Level]) -> None:
        """Makes these the folder's levels, in this order: all of the change, or none of it."""
        old = {level.path: level for level in self.levels()}
        new = dict(zip((self.path / name for name in _names(wanted)), wanted, strict=True))
        moves = {level.path: path for path, level in new.items() if level.path and level.path != path}
        files = {}
        for path, level in new.items():
            if parent := moves.get(self._parent(level)):
                text = decode(level.data)
                if level.path:
                    self._site.archive.keep(level.path, text)
                files[path] = with_keys(text, {("extends",): parent.name}).encode()
            elif level.path != path:
                files[path] = level.data
        gone = [path for path in old if path and path not in new]
        for path in [*files, *gone]:
            check_writable(self._site, path)
            if path not in old and os.path.lexists(path):
                raise HttpError(409, f"{path.name} is in the way, and is not one of the levels")
        write_levels(self.path, {path.name: data for path, data in files.items()}, gone)
        self._site.archive.rekey(dict.fromkeys(gone) | {path: new[path].key for path in files})

    def _parent(self, level: Level) -> Path:
        """The folder itself if it extends nothing."""
        return self.path / extends_of(decode(level.data))


def _names(levels: Sequence[Level]) -> list[str]:
    """Their own, if those are in order. Otherwise they are numbered, and keep any words after their old numbers."""
    numbered = [file_name(number, len(levels)) for number in range(1, len(levels) + 1)]
    own = [level.name or plain for level, plain in zip(levels, numbered, strict=True)]
    if own == sorted(set(own)):
        return own
    words = [re.sub(r"^(level[-_ ]?)?\d+[-_ ]*", "", Path(level.name).stem) for level in levels]
    return [name.replace(".", f"-{more}.") if more else name for name, more in zip(numbered, words, strict=True)]

"""Adding, moving and removing the levels of a folder. Their order is that of their names, so files are renamed."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from patience.catalogue.variants import SUFFIXES
from patience.common.files import decode
from patience.levels.files import file_name, write_levels
from patience.spec.editing import with_keys
from patience.web.errors import HttpError
from patience.web.files import check_writable
from patience.web.library import extends_of, path_from
from patience.web.site import Site


class Level(NamedTuple):
    name: str  # of its file; empty for a new level
    data: bytes
    key: str | None = None
    path: Path | None = None  # where it is now, unless it is new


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
        levels = []
        for path in sorted(self._bin.glob("*.*.*")):
            if path.suffix.lower() in SUFFIXES:
                key, _, name = path.name.partition(".")
                levels.append(Level(name, path.read_bytes(), key, path))
        return levels

    def heirs(self, path: Path) -> list[str]:
        """The files that extend this one, or one that does."""
        levels, line = self.levels(), [path]
        for parent in line:
            named = (level for level in levels if parent.name in decode(level.data))  # which spares parsing the rest
            line += [own.path for own in named if own.path and own.path not in line and self._parent(own) == parent]
        return [heir.name for heir in line[1:]]

    def remove(self, level: Level) -> None:
        others = [other for other in self.levels() if other.path != level.path]
        for other in others:
            if self._parent(other) == level.path:
                raise HttpError(409, f"{other.name} extends {level.name}, so that cannot be removed")
        self.arrange(others)

    def restore(self, level: Level) -> None:
        """Where its name puts it."""
        for other in self.removed():
            if other != level and self._parent(level) == other.path:
                raise HttpError(409, f"{level.name} extends {other.name}: restore that first")
        levels = self.levels()
        before = sum(other.name < level.name for other in levels)
        self.arrange([*levels[:before], level, *levels[before:]])

    def arrange(self, wanted: Sequence[Level]) -> None:
        """Makes these the folder's levels, in this order, and any others removed: all of the change, or none of it."""
        old = {level.path: level for level in [*self.removed(), *self.levels()] if level.path}
        staying = {level.path for level in wanted}
        new = dict(zip((self.path / name for name in _names(wanted)), wanted, strict=True))
        for level in [level for path, level in old.items() if path not in staying]:
            if (path := self._bin / f"{level.key}.{level.name}") in new:
                raise HttpError(409, f"{path} is in the way of {level.name}, so that stays")
            new[path] = level
        files, gone = self._rewritten(new), [path for path in old if path not in new]
        changed = [path for path in [*files, *gone] if path.parent == self.path]
        for path in changed:
            check_writable(self._site, path)
            if path not in old and os.path.lexists(path):
                raise HttpError(409, f"{path.name} is in the way, and is not one of the levels")
        # A level is written where it goes before it is taken from where it was.
        with ExitStack() as undo:
            if binned := {path: data for path, data in files.items() if path.parent == self._bin}:
                write_levels(self._bin, {path.name: data for path, data in binned.items()}, [])
                were = {path.name: old[path].data for path in binned if path in old}
                undo.callback(write_levels, self._bin, were, binned)
            write_levels(self.path, {path.name: files[path] for path in changed if path in files}, changed)
            undo.pop_all()
        self._site.archive.rekey({path: new[path].key if path in new else None for path in changed})
        for path in gone:
            if path.parent == self._bin:
                path.unlink()

    def _rewritten(self, new: Mapping[Path, Level]) -> dict[Path, bytes]:
        """The files that change: those that are new or move, and those whose `extends` must follow one that moves."""
        moves = {level.path: path for path, level in new.items() if level.path and level.path != path}
        files = {}
        for path, level in new.items():
            if parent := moves.get(self._parent(level)):
                text = decode(level.data)
                if level.path and level.path.parent == self.path:
                    self._site.archive.keep(level.path, text)
                files[path] = with_keys(text, {("extends",): parent.relative_to(self.path).as_posix()}).encode()
            elif level.path != path:
                files[path] = level.data
        return files

    def _parent(self, level: Level) -> Path:
        """A removed level's `extends` starts from the folder too. One that extends nothing gets no level's path."""
        path = path_from(self.path, extends_of(decode(level.data)))
        return self.path / path.name if path.parent.resolve() == self.path.resolve() else path


def _names(levels: Sequence[Level]) -> list[str]:
    """Their own, if those are in order. Otherwise they are numbered, and keep any words after their old numbers."""
    numbered = [file_name(number, len(levels)) for number in range(1, len(levels) + 1)]
    own = [level.name or plain for level, plain in zip(levels, numbered, strict=True)]
    if own == sorted(set(own)):
        return own
    words = [re.sub(r"^(level[-_ ]?)?\d+[-_ ]*", "", Path(level.name).stem) for level in levels]
    return [name.replace(".", f"-{more}.") if more else name for name, more in zip(numbered, words, strict=True)]

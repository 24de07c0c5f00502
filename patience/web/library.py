"""The variants that a request may ask for: the catalogue's, and the author's own."""

import contextlib
import dataclasses
import os
import re
import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

import patience
from patience.catalogue.loading import game_from, path_of
from patience.catalogue.variants import SUFFIXES, find_by_name, find_parent, is_path, source_at
from patience.common import limits
from patience.common.files import decode
from patience.common.words import quoted
from patience.plugins.files import load_plugin_file
from patience.plugins.finding import PluginFinder
from patience.plugins.refereeing import plugins_of
from patience.spec.editing import own_keys
from patience.spec.inherit import Source
from patience.spec.tree import Mark
from patience.web.archive import digest
from patience.web.errors import HttpError

DRAFT = "<text>"
NEW_GAME = "~new"  # stands for the file that a new game begins as
# What is left of `extends: PATH` in a file that cannot be read, perhaps for a slip in that very line.
_MEANT_TO_EXTEND = re.compile(r"""(?:^|[{,]) *["']?ext\w*["']?[\s:=]+["']?([^"'#,}\n]+)""", re.I | re.M)


class Library:
    """The catalogue, and in front of it the variant or folder on the command line, with its `--set` and `--plugin`."""

    def __init__(self, variant: str | None = None, settings: Sequence[str] = (), plugins: Sequence[Path] = ()) -> None:
        self._plugin_files = plugins
        self._plugins = self._read_plugins()
        self.plugin_fault: str | None = None  # why the files cannot be read again
        self._settings = tuple(settings)
        self._run = secrets.token_hex()
        self.folder = Path(variant) if variant and _is_folder(variant) else None
        self._path = path_of(variant) if variant and not self.folder else None
        self.served = self._path.stem if self._path else None
        self.follows = bool(variant and self._path == Path(variant))
        self._typed_parents: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=4))
        self._listing: list[patience.GameInfo] = []
        self._listing_lock = threading.Lock()
        # What the page cannot mend fails now. A followed file's problems are for the workbench to show.
        if self.served and self.follows:
            self.text(self.served)
        elif self.served:
            self.game(self.served)

    def plugins(self) -> tuple[type[patience.Plugin], ...]:
        """As their files now stand, or as they last worked. A file's code runs again only when it has changed."""
        try:
            self._plugins, self.plugin_fault = self._read_plugins(), None
        except patience.PluginError as error:
            self.plugin_fault = str(error)
        return self._plugins

    def _read_plugins(self) -> tuple[type[patience.Plugin], ...]:
        found = tuple(plugin for file in self._plugin_files for plugin in load_plugin_file(file))
        PluginFinder(found)  # which checks them
        return found

    def own_files(self) -> dict[str, Path]:
        """The files that are followed and may be saved, by id and in order."""
        if not self.folder:
            return {self._path.stem: self._path} if self._path and self.follows else {}
        files = [path for path in self.folder.glob("*") if path.suffix.lower() in SUFFIXES and path.is_file()]
        found: dict[str, Path] = {}
        for path in sorted(files, key=str):
            found.setdefault(path.stem, path)
        return found

    def _own_file(self, id: str | None) -> Path | None:
        """The usual name is tried first, which spares listing a large folder for each of its levels."""
        if self.folder and id and Path(id).name == id and os.path.isfile(path := self.folder / f"{id}.yaml"):  # noqa: PTH113
            return path
        return self.own_files().get(id or "")

    def catalogue(self) -> list[patience.GameInfo]:
        with self._listing_lock:
            self._listing = self._listing or patience.list_games()
        return self._listing

    def listing(self) -> list[patience.GameInfo]:
        own = self.own_files()
        return [*map(self._info, own), *(game for game in self.catalogue() if game.id not in own)]

    def _info(self, id: str) -> patience.GameInfo:
        info = patience.GameInfo(id, id, (), "", "Your levels" if self.folder else "Your file", str(self.path(id)))
        try:
            game = self.game(id)
        except patience.PatienceError:
            return dataclasses.replace(info, description="It has problems, which the workbench shows.")
        about = game.variant
        return dataclasses.replace(info, name=game.name, aliases=about.aliases, description=about.description)

    def path(self, id: str) -> Path:
        if self._path and id == self.served:
            return self._path
        if own := self._own_file(id):
            return own
        if id == NEW_GAME:
            return Path(__file__).with_name("new-game.yaml")
        if is_path(id):
            raise HttpError(422, f"{quoted(id)} is a path, and the server reads none: send the file's text as `yaml`")
        try:
            return find_by_name(id.strip(), Mark("variant"))
        except patience.VariantError as error:
            raise HttpError(404, error.problems[0].message) from None

    def settings(self, id: str | None) -> tuple[str, ...]:
        return self._settings if id == self.served or self.is_followed(id) else ()

    def is_followed(self, id: str | None) -> bool:
        return bool(self._own_file(id))

    def text(self, id: str) -> str:
        return source_at(self.path(id)).text

    def stamp(self, id: str) -> str:
        """It changes when the file does, or any that it extends, or a plugin's file, and when the server restarts."""
        own = source_at(self.path(id))
        read = [self._run, own.text, *(plugin.__module__ for plugin in self.plugins())]
        for name in [*self._parents(id, own.text), *self._typed_parents.get(id, ())]:
            source = own
            with contextlib.suppress(patience.VariantError):  # the files read up to there are those that matter
                for _ in range(limits.EXTENDS):
                    source = find_parent(name, source, Mark(source.label))
                    read.append(source.text)
                    if not (name := extends_of(source.text)):
                        break
        return digest(*read)

    def game(self, id: str) -> patience.Game:
        return patience.load(self.path(id), overrides=self.settings(id), plugins=self.plugins())

    def draft(self, text: str, origin: str | None = None) -> patience.Game:
        """A game from YAML text, which began as the variant `origin` if that is given."""
        id = origin if origin and self.is_followed(origin) else ""
        return game_from(id, self.source(text, origin), self.settings(origin), self.plugins())

    def as_saved(self, text: str, origin: str) -> patience.Game:
        """The game that the text is as a file, which holds no --set."""
        return game_from(origin if self.is_followed(origin) else "", self.source(text, origin), (), self.plugins())

    def parent(self, text: str, origin: str) -> patience.Game | None:
        """What to compare a draft with: the game that it extends, or else the catalogue's game that it began as."""
        source = self.source(text, origin)
        if name := extends_of(source.text):
            path = Path(find_parent(name, source, Mark(source.label)).label)
        elif self.is_followed(origin) or origin == NEW_GAME:
            return None
        else:
            path = self.path(origin)
        try:
            return patience.load(path, plugins=self.plugins())
        except patience.VariantError:
            return None  # a parent need not be a whole game

    def source(self, text: str, origin: str | None) -> Source:
        """A draft of an author's file may extend the variants in its folder, and what the file on disk extends."""
        text = decode(text)
        if not (origin and is_path(name := extends_of(text))):
            return Source(text, DRAFT)
        path = self.path(origin)
        if self.is_followed(origin):
            self.check_parents(origin, text)
            if name not in self._typed_parents[origin]:
                self._typed_parents[origin].append(name)
        elif name != extends_of(self.text(origin)):
            return Source(text, DRAFT)
        return Source(text, str(path), os.path.realpath(path))

    def check_parents(self, id: str, text: str) -> None:
        """So that no request, even by way of a save, has the server read any file that it likes."""
        path = self.path(id)
        for name in filter(is_path, self._parents(id, text)):
            parent = Path(os.path.realpath(path_from(path.parent, name)))
            near = parent.suffix.lower() in SUFFIXES and parent.is_relative_to(path.parent.resolve())
            if not near and not (path.exists() and name in self._parents(id, self.text(id))):
                advice = f"to extend {quoted(name)}, write that in the file with another editor"
                raise Mark(str(path)).error(f"the page can extend only .yaml files in this file's folder: {advice}")

    def _parents(self, id: str, saved: str) -> list[str]:
        """What a file extends, or if it is broken, what it seems to."""
        if name := extends_of(saved):
            return [name]
        names = [name.strip() for name in _MEANT_TO_EXTEND.findall(saved)[:3]] if self.is_followed(id) else []
        return [name for name in names if name.lower().endswith(SUFFIXES)]


def code_in(game: patience.Game) -> tuple[type, ...]:
    """Its plugins' classes. Games are equal though a plugin's file has changed between them."""
    return tuple(type(plugin) for plugin in plugins_of(game).caller.plugins)


def same_rules(one: patience.Game, other: patience.Game) -> bool:
    return one == other and code_in(one) == code_in(other)


def _is_folder(name: str) -> bool:
    """A game's id wins over a folder of that name, which can still be given as `./name`."""
    return os.path.isdir(name) and not any(name == game.id for game in patience.list_games())  # noqa: PTH112


def path_from(folder: Path, extends: str) -> Path:
    return folder / extends.replace("\\", "/").replace("\0", "")


def extends_of(text: str) -> str:
    if "extends" not in text.lower():
        return ""  # which spares a second reading at each keystroke
    try:
        name = own_keys(text).get("extends")
    except patience.VariantError:
        return ""
    return name.strip() if isinstance(name, str) else ""

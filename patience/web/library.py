"""The variants that a request may ask for. No path ever comes from a request."""

import contextlib
import dataclasses
import hashlib
import re
import secrets
import threading
from collections.abc import Sequence
from pathlib import Path

import patience
from patience.catalogue.loading import game_from, path_of
from patience.catalogue.variants import find_by_name, find_parent, is_path, source_at
from patience.common.files import decode
from patience.common.words import quoted
from patience.plugins.files import load_plugin_file
from patience.plugins.finding import PluginFinder
from patience.spec.editing import own_keys
from patience.spec.inherit import Source, resolve
from patience.spec.tree import Mark
from patience.web.errors import HttpError

DRAFT = "<text>"
NEW_GAME = "~new"  # stands for the file that a new game begins as
# What is left of `extends: PATH` in a file that cannot be read, perhaps for a slip in that very line.
_MEANT_TO_EXTEND = re.compile(r"""(?:^|[{,]) *["']?ext\w*["']?[\s:=]+["']?([^"'#,}\n]+)""", re.I | re.M)


class Library:
    """The catalogue, and in front of it the variant named on the command line, with its `--set` and `--plugin`."""

    def __init__(self, variant: str | None = None, settings: Sequence[str] = (), plugins: Sequence[Path] = ()) -> None:
        # Read once, so that tables, kept games and remembered win rates all follow one version of each file.
        self.plugins = tuple(plugin for file in plugins for plugin in load_plugin_file(file))
        self._settings = tuple(settings)
        self._run = secrets.token_hex()
        self._path = path_of(variant) if variant else None
        self.served = self._path.stem if self._path else None
        self.follows = bool(variant and self._path == Path(variant))
        self._listing: list[patience.GameInfo] = []
        self._listing_lock = threading.Lock()
        # What the page cannot mend fails now. A followed file's problems are for the workbench to show.
        PluginFinder(self.plugins)
        if self.served:
            (self.text if self.follows else self.game)(self.served)

    def listing(self) -> list[patience.GameInfo]:
        with self._listing_lock:
            self._listing = self._listing or patience.list_games()
        if not (self.served and self.follows):
            return self._listing
        own = patience.GameInfo(self.served, self.served, (), "", "Your file", str(self._path))
        try:
            game = self.game(self.served)
        except patience.PatienceError:
            own = dataclasses.replace(own, description="It has problems, which the workbench shows.")
        else:
            about = game.variant
            own = dataclasses.replace(own, name=game.name, aliases=about.aliases, description=about.description)
        return [own, *(game for game in self._listing if game.id != own.id)]

    def path(self, id: str) -> Path:
        if self._path and id == self.served:
            return self._path
        if id == NEW_GAME:
            return Path(__file__).with_name("new-game.yaml")
        if is_path(id):
            raise HttpError(422, f"{quoted(id)} is a path, and the server reads none: send the file's text as `yaml`")
        try:
            return find_by_name(id.strip(), Mark("variant"))
        except patience.VariantError as error:
            raise HttpError(404, error.problems[0].message) from None

    def settings(self, id: str | None) -> tuple[str, ...]:
        return self._settings if id == self.served else ()

    def is_followed(self, id: str) -> bool:
        return self.follows and id == self.served

    def text(self, id: str) -> str:
        return source_at(self.path(id)).text

    def key(self, id: str) -> str:
        """What the browser keeps a file's drafts under. Two files may have one name, and a shipped game may move."""
        return _digest(str(self.path(id).resolve())) if self.is_followed(id) else id

    def stamp(self, id: str) -> str:
        """It changes when the file does, or any that it extends, and when the server restarts with other plugins."""
        own = source_at(self.path(id))
        read = [self._run, own.text]
        for name in self._parents(id, own.text):
            parents: list[Source] = []
            with contextlib.suppress(patience.VariantError):  # the files read up to there are those that matter
                parents.append(find_parent(name, own, Mark(own.label)))
                resolve(parents, find_parent, [])
            read += [parent.text for parent in parents]
        return _digest(*read)

    def game(self, id: str) -> patience.Game:
        return patience.load(self.path(id), overrides=self.settings(id), plugins=self.plugins)

    def draft(self, text: str, origin: str | None = None) -> patience.Game:
        """A game from YAML text, which began as the variant `origin` if that is given."""
        id = origin if origin and self.is_followed(origin) else ""
        return game_from(id, self.source(text, origin), self.settings(origin), self.plugins)

    def parent(self, text: str, origin: str) -> patience.Game | None:
        """What to compare a draft with: the game that it extends, or else the catalogue's game that it began as."""
        source = self.source(text, origin)
        if name := _extends(source.text):
            path = Path(find_parent(name, source, Mark(source.label)).label)
        elif self.is_followed(origin) or origin == NEW_GAME:
            return None
        else:
            path = self.path(origin)
        try:
            return patience.load(path, plugins=self.plugins)
        except patience.VariantError:
            return None  # a parent need not be a whole game

    def source(self, text: str, origin: str | None) -> Source:
        """A draft may extend a path only if its file on disk extends the very same one."""
        text = decode(text)
        if origin and is_path(name := _extends(text)):
            on_disk = source_at(self.path(origin))
            if name in self._parents(origin, on_disk.text):
                return on_disk._replace(text=text)
        return Source(text, DRAFT)

    def _parents(self, id: str, saved: str) -> list[str]:
        """What a file extends, or if it is broken, what it seems to."""
        if name := _extends(saved):
            return [name]
        return [name.strip() for name in _MEANT_TO_EXTEND.findall(saved)[:3]] if self.is_followed(id) else []


def _digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def _extends(text: str) -> str:
    if "extends" not in text.lower():
        return ""  # which spares a second reading at each keystroke
    try:
        name = own_keys(text).get("extends")
    except patience.VariantError:
        return ""
    return name.strip() if isinstance(name, str) else ""

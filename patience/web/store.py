"""Games in progress, kept by random id as ordinary save files, so that a restart loses nothing."""

import contextlib
import copy
import re
import secrets
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import platformdirs

import patience
from patience.common.files import FileProblem
from patience.common.words import quoted
from patience.common.writing import write_file
from patience.engine.game import line_of
from patience.session.locks import only_writer
from patience.web.errors import HttpError

KEPT_GAMES = 1000  # that are spare: not begun, or over
KEPT_BYTES = 256 * 1024 * 1024
_IN_MEMORY = 32
_ID = re.compile("[0-9a-f]{24}")


def default_folder() -> Path:
    if sys.platform == "darwin":  # where platformdirs follows XDG_STATE_HOME, away from the games already kept
        return Path.home() / "Library" / "Application Support" / "pairing-patience"
    return platformdirs.user_state_path("pairing-patience", appauthor=False)


class Store:
    def __init__(self, folder: Path, plugins: Callable[[], Sequence[type[patience.Plugin]]] = tuple) -> None:
        self._folder = folder / "games"
        self._plugins = plugins
        self._sessions: dict[str, tuple[object, patience.Session]] = {}  # the last used comes last
        self._sessions_lock = threading.Lock()
        self._game_locks = [threading.RLock() for _ in range(64)]
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            message = f"{folder}: cannot keep games here ({error.strerror}): name another folder with --state"
            raise patience.SaveError(message) from None

    def add(self, session: patience.Session, seed: int | str | None = None, id: str | None = None) -> str:
        """Keep a new game, in place of the game `id` if that is given."""
        session.view()  # a plugin that fails at the deal does so before anything is kept
        kept = id or secrets.token_hex(12)
        with self._lock(kept):
            self._write(kept, session)
            self._replace(self._file(kept).with_suffix(".seed"), "" if seed is None else str(seed))
        if not id:
            self._prune()
        return kept

    def get(self, id: str) -> patience.Session:
        """A copy of the game: changes to it are not kept."""
        with self._lock(id):
            try:
                stamp = self._stamp(id)
            except OSError:
                raise HttpError(404, f"there is no game {quoted(id)}: old ones make room for new") from None
            known = self._sessions.get(id)
            if not known or known[0] != stamp:  # another server may share the folder
                known = stamp, patience.Session.load(self._file(id), plugins=self._plugins())
            self._remember(id, *known)
            return copy.copy(known[1])

    @contextlib.contextmanager
    def playing(self, id: str) -> Iterator[patience.Session]:
        """The game, to be changed by one request at a time. After an error it stays as it was."""
        with self._lock(id), only_writer(self._file(id), wait=-1):
            session = self.get(id)
            before = session.history
            yield session
            if session.history != before:
                self._write(id, session)

    def deal_name(self, id: str) -> str | None:
        """`7` or `7 winnable`, which a save does not hold."""
        try:
            return self._file(id).with_suffix(".seed").read_text(encoding="ascii") or None
        except (OSError, ValueError):
            return None

    def seed(self, id: str) -> int | None:
        """The plain seed that the game was dealt from."""
        name = self.deal_name(id)
        return int(name) if name and name.isdigit() else None

    def _file(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise HttpError(404, f"there is no game {quoted(id)}: use the `id` that came with the deal")
        return self._folder / f"{id}.json"

    def _lock(self, id: str) -> contextlib.AbstractContextManager[bool]:
        return self._game_locks[hash(id) % len(self._game_locks)]

    def _stamp(self, id: str) -> object:
        status = self._file(id).stat()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _write(self, id: str, session: patience.Session) -> None:
        mark = self._file(id).with_suffix(".spare")
        with contextlib.suppress(OSError):
            mark.unlink()
        self._replace(self._file(id), session.dumps())
        if session.state.status != "playing" or not (session.history or session.can_redo or line_of(session.state)):
            with contextlib.suppress(OSError):
                mark.touch()
        self._remember(id, self._stamp(id), copy.copy(session))

    def _replace(self, file: Path, text: str) -> None:
        try:
            write_file(file, text)
        except FileProblem as problem:
            raise HttpError(507, f"the game cannot be kept in {self._folder}: {problem}") from None

    def _remember(self, id: str, stamp: object, session: patience.Session) -> None:
        with self._sessions_lock:
            self._sessions.pop(id, None)
            self._sessions[id] = stamp, session
            if len(self._sessions) > _IN_MEMORY:
                del self._sessions[next(iter(self._sessions))]

    def _prune(self) -> None:
        """Past the limits, those played longest ago go. Games in progress have room of their own."""
        spare = {file.stem for file in self._folder.glob("*.spare")}
        games = []
        for file in self._folder.glob("*.json"):
            if _ID.fullmatch(file.stem):
                with contextlib.suppress(OSError):
                    status = file.stat()
                    games.append((status.st_mtime_ns, status.st_size, file))
        spares, used = 0, {True: 0, False: 0}
        for _, size, file in sorted(games, reverse=True):
            is_spare = file.stem in spare
            spares += is_spare
            used[is_spare] += size
            if used[is_spare] > KEPT_BYTES or (is_spare and spares > KEPT_GAMES):
                with contextlib.suppress(OSError):
                    for ending in (".json", ".seed", ".spare"):
                        file.with_suffix(ending).unlink(missing_ok=True)

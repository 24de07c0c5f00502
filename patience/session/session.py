"""A game in progress."""

from __future__ import annotations

import hashlib
import operator
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from patience.common import limits
from patience.common.files import FileProblem, StrPath, named, read_text
from patience.common.writing import write_file
from patience.engine.chance import digest
from patience.engine.edit import Edit
from patience.engine.game import State, forget_moves, inside
from patience.engine.intervention import recorded
from patience.engine.move import Move
from patience.engine.position import Trail
from patience.errors import IllegalMove, PatienceError, SaveError
from patience.plugins.finding import Plugins
from patience.session import saves
from patience.session.events import Event, events_between
from patience.session.locks import only_writer
from patience.session.view import View, view_of

_SECONDS_FOR_ANOTHER_SAVE = 1.0


class _Turn(NamedTuple):
    move: Move
    state: State  # after the move


class Session:
    """A game in progress, with undo, events, a score and saves. Use each session from one thread at a time.

    In `Session(state, undos=None)`, `undos` is how many times `undo` may be used in all. Whatever raises an error
    leaves the session as it was.
    """

    def __init__(self, state: State, undos: int | None = None) -> None:
        if not isinstance(state, State):
            raise PatienceError(f"a session starts from a state, as in `Session(game.deal())`, not {state!r}")
        if undos is not None and (isinstance(undos, bool) or not hasattr(undos, "__index__") or undos < 0):
            raise PatienceError(f"`undos` must be a whole number, 0 or more, or None for no limit, not {undos!r}")
        self._start = state
        self._undos = None if undos is None else operator.index(undos)
        self._acting = False
        self._done: list[_Turn] = []
        self._undone: list[Move] = []  # the next to redo is last
        self._files: dict[str, bytes] = {}  # by real path, a mark of what it last read or wrote there

    @property
    def state(self) -> State:
        """The current position."""
        return self._done[-1].state if self._done else self._start

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played, less those undone. A host's action is a custom move of its name."""
        return tuple([turn.move for turn in self._done])

    @property
    def score(self) -> int:
        """What `state.score` has gained since the session began."""
        return self.state.score - self._start.score

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back, and an undo left to do it with."""
        return bool(self._done) and self._undos != 0

    @property
    def undos_left(self) -> int | None:
        """How many undos remain, or None if there is no limit. A redo gives none back."""
        return self._undos

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return bool(self._undone)

    def play(self, move: Move | str) -> list[Event]:
        """Play a move, given as a `Move` or as text, and forget any undone moves."""
        events = self._forwards(self.state.move(move))
        self._undone.clear()
        return events

    def intervene(self, name: str, action: Callable[[Edit], object]) -> list[Event]:
        """Change the position from outside the rules, as in `intervene("hammer", lambda edit: edit.remove(card))`.

        It is [one step of undo](embedding.md#act-on-the-game), and spends no move. A won game refuses it.
        """
        self._check_idle()
        if self.state.status == "won":
            raise IllegalMove("the game is already won", code="won")
        self._acting = True
        try:
            intervention = recorded(self.state, name, action)
        finally:
            self._acting = False
        events = self._forwards(intervention)
        self._undone.clear()
        return events

    def undo(self) -> list[Event]:
        """Take the last move back. Raises `IllegalMove` if there is none, or no undo is left."""
        if not self._done:
            raise IllegalMove("there is no move to undo", code="no-undo")
        if self._undos == 0:
            raise IllegalMove("no undo is left", code="no-undos-left")
        self._check_idle()
        move, after = self._done[-1]
        before = self._done[-2].state if self._done[1:2] else self._start
        trail: Trail = []
        saves.after(before, move, trail)
        events = events_between(after, before, trail, backwards=True)
        self._undone.append(self._done.pop().move)
        self._undos = self._undos and self._undos - 1
        return events

    def redo(self) -> list[Event]:
        """Play the last undone move again. Raises `IllegalMove` if there is none."""
        if not self._undone:
            raise IllegalMove("there is no move to redo", code="no-redo")
        events = self._forwards(self._undone[-1])
        self._undone.pop()
        return events

    def view(self) -> View:
        """What the player can see, as JSON-ready data that is yours to keep or change."""
        return view_of(self.state, self.score, self.can_undo, self.can_redo)

    def to_dict(self) -> dict[str, Any]:
        """A save as JSON-ready data, to sit inside your own. It holds every card, so keep it from the player."""
        return saves.to_data(self._saved()._replace(position=digest(*inside(self.state))))

    def dumps(self) -> str:
        """A save as JSON text."""
        return saves.to_text(self.to_dict())

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a save to a file. A crash midway leaves the old file whole.

        Unless `overwrite`, it refuses a file that is no save, or has changed since this session read or wrote it. It
        always refuses one that `patience play` is using.
        """
        with only_writer(path, wait=_SECONDS_FOR_ANOTHER_SAVE):
            save_unlocked(self, path, overwrite)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, plugins: Plugins = ()) -> Session:
        """Go on from `to_dict()`. `plugins` supplies any that are neither shipped nor installed."""
        return cls._replayed(saves.from_data(data, plugins))

    @classmethod
    def loads(cls, text: str | bytes, *, plugins: Plugins = ()) -> Session:
        """Go on from `dumps()`."""
        return cls.from_dict(saves.from_text(text), plugins=plugins)

    @classmethod
    def load(cls, path: StrPath, *, plugins: Plugins = ()) -> Session:
        """Go on from a file that `save()` or `patience play --save` wrote."""
        try:
            session = cls.loads(text := read_text(path, limits.SAVE_BYTES), plugins=plugins)
        except (FileProblem, SaveError) as problem:
            raise SaveError(f"{path}: {problem}") from None
        session._files[os.path.realpath(path)] = _mark(text)  # noqa: SLF001
        return session

    def _check_idle(self) -> None:
        if self._acting:
            raise PatienceError("an action changes the game through its `edit`, not through the session")

    def _forwards(self, move: Move) -> list[Event]:
        self._check_idle()
        trail: Trail = []
        after = saves.after(self.state, move, trail)
        # This asks for the new position's moves, so a plugin that fails on them does so before anything is kept.
        events = events_between(self.state, after, trail)
        self._keep(move, after)
        return events

    def _keep(self, move: Move, after: State) -> None:
        before = self.state
        self._done.append(_Turn(move, after))
        forget_moves(before)

    def _saved(self) -> saves.Saved:
        return saves.Saved(self._start, self.history, self._undone[::-1], self._undos)

    @classmethod
    def _replayed(cls, saved: saves.Saved) -> Session:
        session = cls(saved.start)
        for move, state in saves.replayed(saved, saved.start, saved.moves):
            session._keep(move, state)
        saves.check_position(saved, session.state)
        session._undone = [move for move, _ in saves.replayed(saved, session.state, saved.redo)][::-1]
        session._undos = saved.undos
        return session

    def __copy__(self) -> Session:
        twin = type(self)(self._start)
        twin._done, twin._undone, twin._undos = list(self._done), list(self._undone), self._undos  # noqa: SLF001
        twin._files = dict(self._files)  # noqa: SLF001
        return twin

    def __deepcopy__(self, memo: object) -> Session:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._replayed, (self._saved(),), {"_files": self._files}

    def __repr__(self) -> str:
        return f"<Session of {self._start.game.id}: {len(self._done)} moves, score {self.score}>"


def save_unlocked(session: Session, path: StrPath, overwrite: bool = False) -> None:
    """`Session.save`, for one who holds the file's lock."""
    text, files = session.dumps(), session._files  # noqa: SLF001
    with named(path, SaveError):
        there = "" if overwrite else saves.save_at(path)
        if there and files.get(os.path.realpath(path)) not in (None, _mark(there)):
            raise SaveError(f"{path} has changed since this game read or wrote it: load it again, or name another file")
        write_file(path, text)
    files[os.path.realpath(path)] = _mark(text)


def _mark(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def states_of(session: Session) -> list[State]:
    """The position at the start, then after each move of `history`."""
    return [session._start, *(turn.state for turn in session._done)]  # noqa: SLF001

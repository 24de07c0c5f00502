"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from patience.common import limits
from patience.common.files import FileProblem, StrPath, read_text, write_file
from patience.engine.effects import carry_out
from patience.engine.game import State, inside, line_of, rules_of
from patience.engine.move import Move
from patience.engine.position import Step
from patience.errors import IllegalMove, PatienceError, SaveError
from patience.plugins.finding import Plugins
from patience.plugins.refereeing import plugins_of
from patience.session import saves
from patience.session.events import Event, events_between
from patience.session.view import View, view_of


class _Turn(NamedTuple):
    move: Move
    state: State  # after the move
    score: int


class Session:
    """A game in progress, with undo, events, a score and saves. Use each session from one thread at a time.

    Whatever raises an error leaves the session as it was.
    """

    def __init__(self, state: State) -> None:
        if not isinstance(state, State):
            raise PatienceError(f"a session starts from a state, as in `Session(game.deal())`, not {state!r}")
        self._start = state
        self._done: list[_Turn] = []
        self._undone: list[Move] = []  # the next to redo is last

    @property
    def state(self) -> State:
        """The current position."""
        return self._done[-1].state if self._done else self._start

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played, less those undone."""
        return tuple([turn.move for turn in self._done])

    @property
    def score(self) -> int:
        """The points earned since the session began, from `scoring` and from plugins."""
        return self._done[-1].score if self._done else 0

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return bool(self._undone)

    def play(self, move: Move | str) -> list[Event]:
        """Play a move, given as a `Move` or as text, and forget any undone moves."""
        events = self._forwards(self.state.move(move))
        self._undone.clear()
        return events

    def undo(self) -> list[Event]:
        """Take the last move back. Raises `IllegalMove` if there is none."""
        if not self._done:
            raise IllegalMove("there is no move to undo", code="no-undo")
        move, after, _ = self._done[-1]
        before = self._done[-2].state if self._done[1:2] else self._start
        trail: list[Step] = []
        carry_out(*inside(before), move, trail)
        events = events_between(after, before, trail, backwards=True)
        self._undone.append(self._done.pop().move)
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
        return saves.to_data(self._start, self.history, self._undone[::-1])

    def dumps(self) -> str:
        """A save as JSON text."""
        return saves.to_text(self.to_dict())

    def save(self, path: StrPath) -> None:
        """Write a save to a file. A crash midway leaves the old file whole."""
        try:
            write_file(path, self.dumps())
        except FileProblem as problem:
            raise SaveError(f"{path}: {problem}") from None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, plugins: Plugins = ()) -> Session:
        """Go on from `to_dict()`. `plugins` supplies any that are neither shipped nor installed."""
        start, moves, redo = saves.from_data(data, plugins)
        return cls._replayed(start, moves, redo)

    @classmethod
    def loads(cls, text: str | bytes, *, plugins: Plugins = ()) -> Session:
        """Go on from `dumps()`."""
        return cls.from_dict(saves.from_text(text), plugins=plugins)

    @classmethod
    def load(cls, path: StrPath, *, plugins: Plugins = ()) -> Session:
        """Go on from a file that `save()` or `patience play --save` wrote."""
        try:
            return cls.loads(read_text(path, limits.SAVE_BYTES), plugins=plugins)
        except (FileProblem, SaveError) as problem:
            raise SaveError(f"{path}: {problem}") from None

    def _forwards(self, move: Move) -> list[Event]:
        trail: list[Step] = []
        turn = self._turn(move, trail)
        # This asks for the new position's moves, so a plugin that fails on them does so before anything is kept.
        events = events_between(self.state, turn.state, trail)
        self._done.append(turn)
        return events

    def _turn(self, move: Move, trail: list[Step] | None = None) -> _Turn:
        before = self.state
        pack, at = inside(before)
        after = State(before.game, pack, carry_out(pack, at, move, trail), (move, line_of(before)))
        return _Turn(move, after, self.score + points_for(before, move, after))

    @classmethod
    def _replayed(cls, start: State, moves: Iterable[Move | str], redo: Iterable[Move | str]) -> Session:
        session = cls(start)
        session._replay(moves, redo)
        return session

    def _replay(self, moves: Iterable[Move | str], redo: Iterable[Move | str]) -> None:
        for move in moves:
            self._done.append(self._turn(saves.saved_move(self.state, move)))
        state = self.state
        for move in redo:
            self._undone.append(saves.saved_move(state, move))
            state = state.play(self._undone[-1])
        self._undone.reverse()

    def __copy__(self) -> Session:
        twin = type(self)(self._start)
        twin._done, twin._undone = list(self._done), list(self._undone)  # noqa: SLF001
        return twin

    def __deepcopy__(self, memo: object) -> Session:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._replayed, (self._start, self.history, self._undone[::-1])

    def __repr__(self) -> str:
        return f"<Session of {self._start.game.id}: {len(self._done)} moves, score {self.score}>"


def points_for(before: State, move: Move, after: State) -> int:
    points, by_plugins = after.score - before.score, plugins_of(before.game).points(before, move, after)
    if by_plugins is None or rules_of(before.game).scoring.given:
        return points + (by_plugins or 0)
    return points + by_plugins - (len(after.removed) - len(before.removed))

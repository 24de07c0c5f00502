"""Everything that the package raises on purpose."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from patience.common.words import printable

_EXCERPT = 100


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a variant. `line` and `column` count from 1, and `text` is the offending line."""

    message: str
    file: str
    line: int = 1
    column: int = 1
    text: str = ""
    warning: bool = False

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}:{self.column}: {'warning: ' if self.warning else ''}{self.message}"
        if not self.text.strip():
            return printable(head)
        start = max(0, self.column - _EXCERPT * 2 // 3)
        shown = self.text[start : start + _EXCERPT].replace("\t", " ")
        indent = len(printable(shown[: self.column - 1 - start]))
        return printable(f"{head}\n    {shown}\n    {' ' * indent}^")


class PatienceError(Exception):
    """The base of every error that bad input can cause."""


class VariantError(PatienceError):
    """A variant cannot be loaded. `problems` holds all that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class DealError(PatienceError):
    """A seed or a list of cards does not make a deal."""


class IllegalMove(PatienceError):
    """A move cannot be played here. The message says why, and `code` says so in a word that never changes.

    `cards` holds the `Card`s concerned, and never one that is face down.
    """

    code: str = "illegal"
    cards: tuple[Any, ...] = ()

    def __init__(self, *args: object, code: str | None = None, cards: Iterable[Any] = ()) -> None:
        super().__init__(*args)
        self.code, self.cards = code or self.code, tuple(cards)


class UnreadableMove(IllegalMove):
    """The text is not a move at all."""

    code = "unreadable"


class PluginError(PatienceError):
    """A plugin is at fault. `plugin` names it, and `hook` the hook, if the fault lies in one."""

    def __init__(self, plugin: str, hook: str | None, reason: str) -> None:
        super().__init__(f"plugin `{plugin}`{f', hook {hook}' if hook else ''}: {reason}")
        self.plugin, self.hook, self._reason = plugin, hook, reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.plugin, self.hook, self._reason)


class SaveError(PatienceError):
    """A save cannot be read or written."""

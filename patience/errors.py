"""Everything that the package raises on purpose."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from patience.common.words import printable

_EXCERPT = 100

# Hosts translate by these, so a code keeps its meaning for ever. Each has its meaning, and what `cards` then holds.
CODES = {
    "won": ("The game is already won", ""),
    "lost": ("A plugin has ended the game, and the message gives its reason", ""),
    "no-moves-left": ("The moves that `win.within` allows are used up", ""),
    "not-showing": ("A card is face down, or is not in this game", ""),
    "removed": ("A card has left, or was drawn onto the discard", "That card"),
    "named-twice": ("One card is named twice", "That card"),
    "no-cards": ("The move names no card", ""),
    "covered": ("A card is not free", "That card, then the face-up cards that cover it"),
    "not-playable": ("A card lies at a place that cards are not played from", "That card"),
    "no-match": ("The cards do not match each other, or the discard's top card", "The move's, then any such top card"),
    "needs-partner": ("The card cannot leave alone", "That card"),
    "wrong-suits": ("The ranks match, but the suits or colours do not", "The move's"),
    "not-touching": ("The cards match, but do not touch", "The move's"),
    "not-in-line": ("The cards match, but are not in one row or column", "The move's"),
    "waste-partner": ("A waste card may not pair with a card from there", "The move's"),
    "not-lower": ("The card pairs with no free card of higher value", "That card"),
    "lower-only": ("Only the lower card of this pair leaves", "The move's"),
    "no-such-place": ("The move names a place that the game lacks", ""),
    "no-shifts": ("Cards do not move from place to place in this game", "The move's"),
    "wrong-place": ("The card cannot go to that place", "The move's"),
    "cannot-gather": ("The card may not go to a place of `gather`", "That card, then those there that it does not fit"),
    "paused": ("A card waits at a place of `gather`, so the stock must too", ""),
    "no-spare-draws": ("The draws of `stock.spare` are used up, or the stock is", ""),
    "spare-taken": ("The place of `stock.spare` must be empty for a draw", ""),
    "no-stock": ("The game has no stock", ""),
    "no-draw": ("The stock has cards, but cannot be drawn", ""),
    "no-redeals": ("The stock is empty, and there is no redeal, or none left", ""),
    "nothing-to-redeal": ("The stock is empty, and so is all that a redeal gathers", ""),
    "no-gaps": ("The stock action closes gaps, and there is none", ""),
    "plugin": ("A plugin forbids the move. The message is the plugin's, or names it", "The move's"),
    "no-undo": ("There is no move to undo", ""),
    "no-undos-left": ("The session's `undos` are used up", ""),
    "no-redo": ("There is no move to redo", ""),
    "unreadable": ("The text is not a move (`UnreadableMove`)", ""),
    "ambiguous": ("The text fits several moves (`AmbiguousMove`)", "Those of every reading"),
    "illegal": ("Any other move that is not on offer, such as a plugin's at the wrong time", "The move's"),
}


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

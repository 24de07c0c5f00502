"""What compiling asks of a game's plugins, and what it keeps of their answers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from patience.cards.alphabet import Alphabet
from patience.common.records import record
from patience.rules.shapes import Cell, Spot
from patience.spec.moves import Clause
from patience.spec.tree import Finding, Path


@record
class PlayHooks:
    """The names of the plugins that take part in each step of play."""

    start: tuple[str, ...]
    moves: tuple[str, ...]
    apply: tuple[str, ...]
    allow_move: tuple[str, ...]
    after_move: tuple[str, ...]
    allow_gaps: tuple[str, ...]
    won: tuple[str, ...]
    lost: tuple[str, ...]
    score: tuple[str, ...]

    @property
    def move_cards(self) -> bool:
        """Whether cards may go where no table shows."""
        return bool(self.start or self.moves or self.apply or self.after_move)

    def __bool__(self) -> bool:
        return self.move_cards or bool(self.allow_move or self.allow_gaps or self.won)


class Sentence(NamedTuple):
    text: str
    hooks: tuple[str, ...]  # those of the plugin that says it


class Additions(Protocol):
    @property
    def implementers(self) -> Mapping[str, tuple[str, ...]]:
        """For each hook, the names of the plugins that have it."""

    def spots(self, name: str, options: dict[str, Any], path: Path, findings: list[Finding]) -> Sequence[Spot] | None:
        """None if no plugin knows the shape, or if `findings` has gained a fault in its keys."""

    def rules(self, places: tuple[str, ...]) -> list[tuple[str, dict[str, Any]]]:
        """Each plugin's name, with the variant keys that it adds."""

    def cells(self, first: int) -> list[Cell]:
        """More places for the reserve, which take the ids from `r{first}` on."""

    def clauses(self) -> list[Clause]: ...

    def forbids(self, alphabet: Alphabet, faces: tuple[int, ...]) -> str | None:
        """The name of a plugin that does not let these faces leave together."""

    def sentences(self) -> list[Sentence]: ...

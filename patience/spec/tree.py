"""A variant's data, with the place in a file that each value came from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from patience.cards.sets import Cards
from patience.common import limits
from patience.common.numbers import plain
from patience.common.records import record
from patience.errors import Problem, VariantError
from patience.spec.lookalikes import with_lookalike_named

Path = tuple[str | int, ...]
OVERRIDES, SETTINGS = "overrides", "--set"  # what stands for the file, for values that come from none


class Mark(NamedTuple):
    file: str
    line: int = 1
    column: int = 1
    text: str = ""

    def problem(self, message: str, warning: bool = False) -> Problem:
        message = message if warning else with_lookalike_named(message, self.text)
        return Problem(message, self.file, self.line, self.column, self.text, warning)

    def error(self, message: str) -> VariantError:
        return VariantError([self.problem(message)])


class Finding(NamedTuple):
    """A problem that is not yet tied to a line: `path` says where in the data it lies."""

    path: Path
    message: str
    warning: bool = False
    at_key: bool = False
    within: tuple[int, int] | None = None  # a row and a column of the value's text, from 0
    or_at: tuple[Path, ...] = ()  # other keys that have a part in it, the likeliest first


class TextFaults(ValueError):
    """What a reader raises for faults inside a text: what is wrong at each row and column."""

    def __init__(self, faults: Mapping[tuple[int, int], str]) -> None:
        super().__init__(next(iter(faults.values())))
        self.faults = faults


class ItemFault(ValueError):
    """What a reader raises for a fault in one part of its value."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


@record
class Node:
    value: dict[str, Node] | list[Node] | str | int | float | bool | None
    mark: Mark
    key_mark: Mark | None = None
    typed: str = ""  # a scalar as it was typed, so that `name: 1.10` can stay text
    rows: tuple[Mark, ...] = ()  # where each row of a `|` block starts
    unfolded: tuple[str, ...] = ()  # the lines of a text that YAML has run together

    def data(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.data() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.data() for node in self.value]
        return self.value

    def child(self, step: str | int) -> Node | None:
        if isinstance(self.value, dict) and isinstance(step, str):
            return self.value.get(step)
        if isinstance(self.value, list) and isinstance(step, int):
            return self.value[step] if step < len(self.value) else None
        # One value may stand where a list is expected.
        return self if step == 0 else None

    def mark_within(self, row: int, column: int) -> Mark | None:
        """Where a character of a text, or of a list of rows, was typed. None if escapes or folding hide that."""
        if isinstance(self.value, list):
            return self.value[row].mark_within(0, column) if row < len(self.value) else None
        if row < len(self.rows):
            return self.rows[row]._replace(column=self.rows[row].column + column)
        start = self.mark.text.find(self.typed, self.mark.column - 1) if self.typed else -1
        return self.mark._replace(column=start + 1 + column) if start >= 0 else None

    def locate(self, finding: Finding) -> Problem:
        """The finding at its own key, unless another with a part in it was set later: by the child, or an override."""
        paths = [finding.path, *(inner for path in finding.or_at for inner in self._written(path))]
        problems = (self._problem(finding._replace(path=path)) for path in paths)
        return max(problems, key=lambda at: (at.file in (OVERRIDES, SETTINGS), at.file == self.mark.file))

    def _written(self, path: Path) -> Iterator[Path]:
        """The path if it leads anywhere, then those within it: an override marks only the value that it sets."""
        node: Node | None = self
        for step in path:
            node = node and node.child(step)
        if node:
            yield path
            keys: Path = tuple(node.value) if isinstance(node.value, dict) else ()
            indexes: Path = tuple(range(len(node.value))) if isinstance(node.value, list) else ()
            for step in keys + indexes:
                yield from self._written((*path, step))

    def _problem(self, finding: Finding) -> Problem:
        """The finding at its line, or at its nearest parent's if the key is not written anywhere."""
        node, at_key = self, finding.at_key
        for step in finding.path:
            child = node.child(step)
            if child is None:
                at_key = True
                break
            node = child
        if finding.within and (mark := node.mark_within(*finding.within)):
            return mark.problem(finding.message, finding.warning)
        at_key = at_key or isinstance(node.value, dict | list | None)
        return (node.key_mark if at_key and node.key_mark else node.mark).problem(finding.message, finding.warning)


def tree_of(data: object, mark: Mark) -> Node:
    """Python data as a tree, under the same limits as a file."""
    count = 0

    def build(value: object, depth: int) -> Node:
        nonlocal count
        count += 1
        if depth > limits.NESTING or count > limits.NODES:
            raise mark.error(f"the data is past the limit of {limits.NESTING} levels or {limits.NODES:,} values")
        value = plain(value)
        if isinstance(value, Mapping):
            return Node({str(key): build(item, depth + 1) for key, item in value.items()}, mark)
        if isinstance(value, int) and abs(value) >= 10**300:
            raise mark.error("a number is too large")
        if isinstance(value, str | int | float | None):
            return Node(value, mark, typed=str(value))
        if isinstance(value, Cards):
            return Node(str(value), mark, typed=str(value))
        if isinstance(value, Sequence | set | frozenset):
            return Node([build(item, depth + 1) for item in value], mark)
        raise mark.error(f"a {type(value).__name__} cannot stand in a variant: use text, numbers, lists and dicts")

    return build(data, 1)

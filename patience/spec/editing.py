"""Setting keys in a variant's text, leaving its comments and layout as the author wrote them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml

from patience.errors import PatienceError, VariantError
from patience.spec.inherit import Source, read_variant
from patience.spec.spelling import spell_key
from patience.spec.tree import Path


@dataclass
class _Span:
    """Where a value stands in the text. A mapping's items are its keys and values in turn."""

    event: yaml.Event
    start: int
    end: int
    items: list["_Span"] = field(default_factory=list)

    @property
    def flow(self) -> bool:
        return bool(getattr(self.event, "flow_style", False))

    def leaves(self) -> Iterator["_Span"]:
        if not isinstance(self.event, yaml.CollectionStartEvent):
            yield self
        for item in self.items:
            yield from item.leaves()


def own_keys(text: str) -> dict[str, Any]:
    """What the text itself says, without what it inherits."""
    data: dict[str, Any] = read_variant(Source(text, "<text>"), []).data()
    return data


def with_keys(text: str, changes: Mapping[Path, Any]) -> str:
    """The text with each path, such as `("stock", "redeals")`, set to its value. Missing keys are added."""
    wanted = own_keys(text)
    for path, value in changes.items():
        wanted = _put(wanted, path, value)
    try:
        for path, value in changes.items():
            if (now := own_keys(text)) != _put(now, path, value):
                text = _Editor(text).set(path, value)
        if own_keys(text) == wanted:
            return text
    except VariantError:
        pass
    key = ".".join(map(str, next(iter(changes))))
    raise PatienceError(f"`{key}` cannot be set without changing other keys, as through an anchor: edit it by hand")


def _put(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    if isinstance(data, list):
        return [_put(item, path[1:], value) if index == path[0] else item for index, item in enumerate(data)]
    data = data if isinstance(data, dict) else {}
    return data | {path[0]: _put(data.get(path[0]), path[1:], value)}


def _in_flow(value: Any) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 30)[1:-2]


def _in_block(path: Path, value: Any, indent: str) -> str:
    """New lines for a key, each with the line end before it."""
    head = f"\n{indent}{path[0]}:"
    if path[1:]:
        return head + _in_block(path[1:], value, indent + "  ")
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return head + "".join(f"\n{indent}  - {_in_flow(item)}" for item in value)
    return f"{head} {_in_flow(value)}"


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[yaml.Event] = yaml.parse(text.replace("\xa0", " "), Loader=yaml.SafeLoader)

    def set(self, path: Path, value: Any) -> str:
        root = self.read(next(event for event in self.events if isinstance(event, yaml.MappingStartEvent)))
        return self.within(root, path, value)

    def read(self, event: yaml.Event) -> _Span:
        assert event.start_mark
        assert event.end_mark
        span = _Span(event, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(last := next(self.events), yaml.CollectionEndEvent):
                span.items.append(self.read(last))
            assert last.end_mark
            # A block is closed by whatever comes next, so its own end mark lies past the comments in between.
            span.end = last.end_mark.index if span.flow else span.items[-1].end
        elif getattr(event, "style", None) in ("|", ">"):
            span.end = len(self.text[: span.end].rstrip())
        return span

    def within(self, span: _Span, path: Path, value: Any) -> str:
        if isinstance(span.event, yaml.AliasEvent):
            merged = f"{{<<: *{span.event.anchor}, {_in_flow(_put({}, path, value))[1:]}"
            return self.spliced(span.start, span.end, merged)
        if isinstance(path[0], int):
            return self.within(span.items[path[0]], path[1:], value)
        for key, item in zip(span.items[::2], span.items[1::2], strict=True):
            if spell_key(getattr(key.event, "value", ""), ()) == path[0]:
                if path[1:] and not isinstance(item.event, yaml.ScalarEvent):
                    return self.within(item, path[1:], value)
                return self.replaced(key, item, _in_flow(_put({}, path[1:], value)))
        return self.added(span, path, value)

    def added(self, mapping: _Span, path: Path, value: Any) -> str:
        if mapping.flow:
            at = mapping.items[-1].end if mapping.items else self.text.index("{", mapping.start) + 1
            return self.spliced(at, at, ", " * bool(mapping.items) + _in_flow(_put({}, path, value))[1:-1])
        at = self.line_end(mapping.end)
        return self.spliced(at, at, _in_block(path, value, " " * self.column(mapping.items[0].start)))

    def replaced(self, key: _Span, old: _Span, new: str) -> str:
        start = self.text.index(":", key.end) + 1
        end = max(start, old.end)
        rest = self.text[end : self.line_end(end)]
        gap = len(rest) - len(rest.lstrip(" "))
        if comments := self.comments(start, old):
            lines = [f" {new}  {comments[0]}", *comments[1:], *[""] * bool(rest.strip())]
            return self.spliced(start, end + gap, f"\n{' ' * (self.column(key.start) + 2)}".join(lines))
        spaces = self.text[start : old.start]
        new = (spaces if spaces and not spaces.strip(" ") else " ") + new
        if gap > 1 and rest[gap:].startswith("#"):
            # The comment after it stays in its column, where there is room.
            return self.spliced(start, end + gap, new.ljust(self.column(end + gap) - self.column(start) - 1) + " ")
        return self.spliced(start, end, new)

    def comments(self, start: int, span: _Span) -> list[str]:
        """Those from `start` to the end of a value. Between scalars, a `#` can only be a comment."""
        edges = [start, *(edge for leaf in span.leaves() for edge in (leaf.start, leaf.end)), span.end]
        between = zip(edges[::2], edges[1::2], strict=True)
        return [comment for first, last in between for comment in re.findall("#.*", self.text[first:last])]

    def column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def line_end(self, at: int) -> int:
        return (self.text + "\n").index("\n", at)

    def spliced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

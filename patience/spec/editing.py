"""Setting keys in a variant's text, leaving its comments and layout as the author wrote them."""

import contextlib
import functools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from patience.errors import PatienceError, VariantError
from patience.spec.inherit import Source, read_variant
from patience.spec.spelling import spell_key
from patience.spec.syntax import events_of
from patience.spec.tree import Path

ABSENT: Any = object()  # as a key's value, takes the key out
_Splice = tuple[int, int, str]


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

    def entry(self, name: str | int, parent: Path = ()) -> tuple["_Span", "_Span"] | None:
        """A mapping's key and its value. How keys are spelt goes by where the mapping stands."""
        for key, value in zip(self.items[::2], self.items[1::2], strict=True):
            if name in (typed := getattr(key.event, "value", ""), spell_key(typed, parent)):
                return key, value
        return None

    def holder(self, name: str | int, parent: Path) -> "_Span | None":
        """The value in which to look for a key or an item. In a list of plugins, that is the item that has the key."""
        if isinstance(self.event, yaml.SequenceStartEvent) and isinstance(name, str):
            mappings = [item for item in self.items if isinstance(item.event, yaml.MappingStartEvent)]
            return next((item for item in reversed(mappings) if item.entry(name, parent)), None)
        return None if isinstance(self.event, yaml.ScalarEvent) else self

    def leaves(self) -> Iterator["_Span"]:
        if not isinstance(self.event, yaml.CollectionStartEvent):
            yield self
        for item in self.items:
            yield from item.leaves()


@functools.lru_cache(16)  # one edit asks several times, and a large layout is slow to read
def own_keys(text: str) -> dict[str, Any]:
    """What the text itself says, without what it inherits. It is not to be changed."""
    data: dict[str, Any] = read_variant(Source(text, "<text>"), []).data()
    return data


def value_at(data: Any, path: Path) -> Any:
    """None if there is no such key."""
    for step in path:
        if isinstance(data, list):
            data = dict(enumerate(data))
        data = data.get(step) if isinstance(data, dict) else None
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


def with_items(
    text: str, path: Path, changed: Mapping[int, Mapping[str, Any]], removed: Collection[int], added: Sequence[Any]
) -> str:
    """The text with keys set in some items of the list at `path`, some items taken out, and others put at its end."""
    before, kept = own_keys(text), []
    for number, item in enumerate(value_at(before, path)):
        for key, value in changed.get(number, {}).items():
            item = _put(item, (key,), value)
        if number not in removed:
            kept.append(item)
    # All in one reading of the text, as there may be hundreds.
    with contextlib.suppress(VariantError):
        edited = _Editor(text).relisted(path, changed, removed, added)
        if edited and own_keys(edited) == _put(before, path, [*kept, *added]):
            return edited
    return with_keys(text, {path: [*kept, *added]})


def _put(data: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    if isinstance(data, list):
        return [_put(item, path[1:], value) if index == path[0] else item for index, item in enumerate(data)]
    data = data if isinstance(data, dict) else {}
    if value is ABSENT and (not path[1:] or path[0] not in data):
        return {key: item for key, item in data.items() if key != path[0]}
    return data | {path[0]: _put(data.get(path[0]), path[1:], value)}


def _in_flow(value: Any) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=1 << 30)[1:-2]


def _in_block(path: Path, value: Any, indent: str) -> str:
    """New lines for a key, each with the line end before it."""
    head = f"\n{indent}{path[0]}:"
    if path[1:]:
        return head + _in_block(path[1:], value, indent + "  ")
    if isinstance(value, list) and any(isinstance(item, dict) and "spots" in item for item in value):
        shapes = ("".join(_in_block((key,), own, indent + "    ") for key, own in item.items()) for item in value)
        return head + "".join(f"\n{indent}  - {shape.lstrip()}" for shape in shapes)
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return head + "".join(f"\n{indent}  - {_in_flow(item)}" for item in value)
    return f"{head} {_in_flow(value)}"


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.events = events_of(text)

    def set(self, path: Path, value: Any) -> str:
        return self.within(self.root(), path, value)

    def root(self) -> _Span:
        return self.read(next(event for event in self.events if isinstance(event, yaml.MappingStartEvent)))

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

    def within(self, span: _Span, path: Path, value: Any, parent: Path = ()) -> str:
        if isinstance(span.event, yaml.AliasEvent):
            merged = f"{{<<: *{span.event.anchor}, {_in_flow(_put({}, path, value))[1:]}"
            return self.spliced(span.start, span.end, merged)
        if isinstance(path[0], int):
            return self.within(span.items[path[0]], path[1:], value, (*parent, path[0]))
        if not (entry := span.entry(path[0], parent)):
            return self.text if value is ABSENT else self.added(span, path, value)
        key, item = entry
        here = (*parent, path[0])
        if path[1:]:
            if holder := item.holder(path[1], here):
                return self.within(holder, path[1:], value, here)
            # Plugins that are only named become keys, so that one of them can have options.
            value = _put(value_at(own_keys(self.text), here), path[1:], value)
        if value is ABSENT:
            return self.spliced(*self.cut(key.start, _Span(span.event, key.start, item.end, [key, item]), span.flow))
        return self.replaced(key, item, _in_flow(value))

    def relisted(
        self, path: Path, changed: Mapping[int, Mapping[str, Any]], removed: Collection[int], added: Sequence[Any]
    ) -> str | None:
        """None if the list or its items are written as aliases."""
        span = self.root()
        for step in path:
            if isinstance(step, int) and span.items:
                span = span.items[step]
            elif entry := span.entry(step):
                span = entry[1]
            else:
                return None
        if not span.items or not all(span.items[number].items for number in changed):
            return None
        splices = []
        for number, item in enumerate(span.items):
            if number in removed:
                splices.append(self.cut(item.start if span.flow else self.dash(item), item, span.flow))
            elif number in changed:
                splices.append(self.rekeyed(item, changed[number]))
        last = span.items[-1]
        if span.flow:
            gap = f"\n{' ' * self.column(last.start)}" if "\n" in self.text[span.start : span.end] else " "
            at, lead = last.end, f",{gap}"
        else:
            indent = self.column(self.dash(last))
            at, lead = self.past_comments(last.end, indent + 1), f"\n{' ' * indent}- "
        splices.append((at, at, "".join(lead + _in_flow(item) for item in added)))
        pieces, done = [], 0
        for start, end, new in splices:
            pieces += [self.text[done:start], new]
            done = max(done, end)
        return "".join(pieces) + self.text[done:]

    def rekeyed(self, item: _Span, keys: Mapping[str, Any]) -> _Splice:
        end, indent = item.end if item.flow else self.line_end(item.end), self.column(item.start)
        piece = " " * indent + self.text[item.start : end]
        for key, value in keys.items():
            piece = _Editor(piece).set((key,), value)
        return item.start, end, piece[indent:]

    def cut(self, start: int, span: _Span, flow: bool) -> _Splice:
        """Takes out all from `start` to the end of a value, with its comma or its line. Comments stay."""
        end, rest = span.end, self.text[span.end : self.line_end(span.end)]
        kept = "".join(f"{comment}\n{' ' * self.column(start)}" for comment in self.comments(start, span))
        end += len(rest) - len(rest := rest.lstrip(" "))
        if flow and rest.startswith(","):
            end += len(rest) - len(rest := rest[1:].lstrip(" "))
        elif flow and not kept and (comma := re.search(r", *\Z", self.text[start - self.column(start) : start])):
            return start - len(comma[0]), span.end, ""
        if rest.strip() or self.text[start - self.column(start) : start].strip():
            return start, end, kept
        if kept:
            return start, end, kept.rstrip()
        line = start - self.column(start)
        return (line - 1, end, "") if line else (0, end + 1, "")

    def dash(self, item: _Span) -> int:
        return self.text.rindex("-", 0, item.start)

    def added(self, mapping: _Span, path: Path, value: Any) -> str:
        if mapping.flow:
            at = mapping.items[-1].end if mapping.items else self.text.index("{", mapping.start) + 1
            new = _in_flow(_put({}, path, value))[1:-1]
            if path[-1] == "spots":  # too many for one line
                lead = f"\n{' ' * (self.column(mapping.start) + 2)}"
                new = re.sub(r"(?<=\[)(?=\{)|(?<=\},) (?=\{)", lead, new)
            return self.spliced(at, at, f", {new}" if mapping.items else new)
        indent = self.column(mapping.items[0].start)
        at = self.past_comments(mapping.end, indent + 1 if indent else 0)
        return self.spliced(at, at, _in_block(path, value, " " * indent))

    def past_comments(self, at: int, indent: int) -> int:
        """The end of this line, or of the comments under it that are indented so far, and so belong to it."""
        at = self.line_end(at)
        comments = re.compile(rf"(\s*\n {{{indent},}}#.*)*").match(self.text, at)
        return comments.end() if comments else at

    def replaced(self, key: _Span, old: _Span, new: str) -> str:
        start = self.text.index(":", key.end) + 1
        end = max(start, old.end)
        rest = self.text[end : self.line_end(end)]
        gap = len(rest) - len(rest.lstrip(" "))
        if comments := self.comments(start, old):
            lines = [f" {new}  {comments[0]}", *comments[1:]]
            if rest.strip():
                lines.append("")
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

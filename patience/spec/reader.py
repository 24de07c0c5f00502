"""YAML text -> tree. Built from parser events, so that limits hold before anything is expanded."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

import yaml

from patience.common import limits
from patience.common.files import size_in_words
from patience.common.words import quoted
from patience.errors import Problem, VariantError
from patience.spec.lookalikes import with_false_punctuation_named
from patience.spec.syntax import events_of, slip_behind
from patience.spec.tree import Mark, Node

# Only these plain forms are more than text: YAML's own guesses turn `no` into false and `010` into 8.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,299})")
_DECIMAL = re.compile(r"[-+]?([0-9]{0,300}\.[0-9]+|[0-9]{1,300}(\.[0-9]+)?(?=[eE]))([eE][-+]?[0-9]+)?")
_PICTURE_ROW = re.compile(r"[ .]*[oOxX][ .oOxX]*")


class _Read(NamedTuple):
    node: Node
    size: int = 1
    height: int = 1


def read_yaml(text: str, file: str, problems: list[Problem]) -> Node:
    """The text's one document. Faults that still leave it readable are added to `problems`."""
    if len(text) > limits.VARIANT_BYTES or len(text.encode(errors="replace")) > limits.VARIANT_BYTES:
        raise Mark(file).error(f"the text is larger than the limit of {size_in_words(limits.VARIANT_BYTES)}")
    reader = _Reader(text.replace("\xa0", " "), file, problems)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        (fault,) = reader.syntax_error(error).problems
        raise VariantError([replace(fault, message=with_false_punctuation_named(fault.message, fault.text))]) from None
    except yaml.reader.ReaderError as error:
        before = text[: error.position].split("\n")
        raise reader.mark(len(before) - 1, len(before[-1])).error(
            f"character U+{ord(text[error.position]):04X} cannot stand in YAML: is this a text file?"
        ) from None
    except (ValueError, OverflowError) as error:
        raise Mark(file).error(f"this is not valid YAML: {error}") from None


class _Reader:
    def __init__(self, text: str, file: str, problems: list[Problem]) -> None:
        self.lines = text.split("\n")
        self.file = file
        self.problems = problems
        self.events = events_of(text)
        self.anchors: dict[str, _Read | None] = {}  # None while the anchored value is still being read
        self.count = 0

    def mark(self, line: int, column: int) -> Mark:
        return Mark(self.file, line + 1, column + 1, self.lines[line] if line < len(self.lines) else "")

    def document(self) -> Node:
        found = Node(None, Mark(self.file))
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.read(event, 1).node
                if node.value is not None and found.value is not None:
                    raise node.mark.error("a second document starts here: a file holds one variant")
                if node.value is not None:
                    found = node
        return found

    def read(self, event: yaml.Event, depth: int) -> _Read:
        assert isinstance(event, yaml.NodeEvent)
        assert event.start_mark
        mark = self.mark(event.start_mark.line, event.start_mark.column)
        if isinstance(event, yaml.AliasEvent):
            read = self.alias(str(event.anchor), mark)
            self.spend(read.size, depth + read.height - 1, mark)
            return read
        self.spend(1, depth, mark)
        if tag := getattr(event, "tag", None):
            raise mark.error(f"YAML tags such as {quoted(tag.replace('tag:yaml.org,2002:', '!!'))} are not allowed")
        if isinstance(event, yaml.ScalarEvent) and self.spoils_a_picture(event):
            self.problems.append(mark.problem("YAML would run these rows together: write `picture: |` above them"))
        if event.anchor:
            self.anchors[event.anchor] = None
        read = _Read(self.scalar(event, mark)) if isinstance(event, yaml.ScalarEvent) else self.nest(event, mark, depth)
        if event.anchor:
            self.anchors[event.anchor] = read
        return read

    def scalar(self, event: yaml.ScalarEvent, mark: Mark) -> Node:
        value, typed = _scalar(event)
        if event.style != "|":
            return Node(value, mark, typed=typed, unfolded=self.unfolded(event))
        # Each row is the end of its line, and the first is on the line after the `|`.
        rows = enumerate(zip(event.value.split("\n"), self.lines[mark.line :], strict=False), mark.line)
        starts = tuple(self.mark(number, len(line) - len(row)) for number, (row, line) in rows)
        return Node(value, mark, typed=typed, rows=starts)

    def unfolded(self, event: yaml.ScalarEvent) -> tuple[str, ...]:
        """The lines of a text that takes several, as they were typed."""
        start, end = event.start_mark, event.end_mark
        assert start
        assert end
        if start.line == end.line:
            return ()
        lines = self.lines[start.line : end.line + 1]
        lines[0], lines[-1] = lines[0][start.column :], lines[-1][: end.column]
        return tuple(line.strip(" '\"") for line in (lines[1:] if event.style == ">" else lines))

    def spoils_a_picture(self, event: yaml.ScalarEvent) -> bool:
        """Only after `|` are line ends and indentation sure to be kept. The result would load, as another layout."""
        kept = event.value.split("\n")
        if event.style == "|" or not _PICTURE_ROW.fullmatch("".join(kept)):
            return False
        rows = sum(bool(_PICTURE_ROW.fullmatch(line)) for line in self.unfolded(event))
        return rows > (sum(bool(row.strip(" .")) for row in kept) if event.style == ">" else 1)

    def spend(self, size: int, depth: int, mark: Mark) -> None:
        self.count += size
        if depth > limits.NESTING:
            raise mark.error(f"the nesting is deeper than the limit of {limits.NESTING} levels")
        if self.count > limits.NODES:
            raise mark.error(f"the file has more than the limit of {limits.NODES:,} nodes, with aliases expanded")

    def alias(self, name: str, mark: Mark) -> _Read:
        if name not in self.anchors:
            raise mark.error(f"the alias {quoted('*' + name)} has no anchor: put {quoted('&' + name)} above it")
        read = self.anchors[name]
        if read is None:
            raise mark.error(f"the alias {quoted('*' + name)} stands inside its own anchor, which makes a cycle")
        return read

    def nest(self, start: yaml.Event, mark: Mark, depth: int) -> _Read:
        items = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            items.append(self.read(event, depth + 1))
        nodes = [item.node for item in items]
        value = self.mapping(nodes) if isinstance(start, yaml.MappingStartEvent) else nodes
        height = max((item.height for item in items), default=0)
        return _Read(Node(value, mark), 1 + sum(item.size for item in items), 1 + height)

    def mapping(self, nodes: list[Node]) -> dict[str, Node]:
        own: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, node in zip(nodes[::2], nodes[1::2], strict=True):
            if isinstance(key.value, dict | list):
                self.problems.append(key.mark.problem(f"a key must be a word, not {quoted(key.value)}"))
            elif key.typed == "<<":
                for source in node.value if isinstance(node.value, list) else [node]:
                    if not isinstance(source.value, dict):
                        raise key.mark.error("`<<` merges mappings only")
                    merged = source.value | merged
            else:
                add_key(own, key.typed, replace(node, key_mark=key.mark), self.problems)
        return merged | own

    def syntax_error(self, error: yaml.MarkedYAMLError) -> VariantError:
        where = error.problem_mark or error.context_mark
        assert where
        mark = self.mark(where.line, where.column)
        if mark.text[where.column : where.column + 1] == "\t":
            return mark.error("YAML does not allow a tab in indentation: use spaces")
        if mark.text.startswith("```"):
            return mark.error("this line is a Markdown fence, not YAML: delete it, and the one that closes it")
        if _PICTURE_ROW.fullmatch(mark.text):
            return mark.error("write `picture: |`, then rows that start in one column: pad on the left with `.`")
        opened = self.mark(error.context_mark.line, error.context_mark.column) if error.context_mark else mark
        context, problem = error.context or "", error.problem or ""
        if "simple key" in context:
            return opened.error("this line is not `key: value`: is a colon, or the space after it, missing?")
        if "flow" in context or "quoted scalar" in context:
            return opened.error(f"a bracket or quote is not closed, or a comma is missing ({problem})")
        if slip := slip_behind(self.lines, where.line, where.column):
            line, column, advice = slip
            return self.mark(line, column).error(advice)
        if "mapping values" in problem:
            return mark.error("a colon cannot stand here: check the indentation and the line above, or quote the text")
        return mark.error(
            f"this is not valid YAML ({problem}){': check the indentation' if 'block' in context else ''}"
        )


def add_key(mapping: dict[str, Node], key: str, node: Node, problems: list[Problem]) -> None:
    if key in mapping:
        first = mapping[key].key_mark or mapping[key].mark
        message = f"duplicate key {quoted(key)}: it is on line {first.line} too, so keep one of them"
        problems.append((node.key_mark or node.mark).problem(message))
    mapping[key] = node


def is_text(plain: str) -> bool:
    """Whether it is read as text without quotes."""
    return not (plain.lower() in _WORDS or _INTEGER.fullmatch(plain) or _DECIMAL.fullmatch(plain))


def _scalar(event: yaml.ScalarEvent) -> tuple[str | int | float | bool | None, str]:
    """Its value, and its text."""
    text: str = event.value
    if not event.style:
        if text.lower() in _WORDS:
            return _WORDS[text.lower()], text
        if _INTEGER.fullmatch(text):
            return int(text), text
        if _DECIMAL.fullmatch(text) and math.isfinite(float(text)):
            return float(text), text
    # An escape such as "\ud83c" gives half a character, which no file or terminal can take.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text, text

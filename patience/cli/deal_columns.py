"""Parting the id from the cards, in a line that holds a whole deal."""

import csv
import json
import re
from collections.abc import Iterable

from patience.cards.text import Line, is_zone, read_line, uncommented
from patience.common.words import one_line

_FIRST_FIELD = (
    re.compile(r'\s*(?:"([^"]*)"\s*[,;\t|:]?|([^,;\t|:\s][^,;\t|:]{0,99})[,;\t|:])'),
    re.compile(r"\s*(?:(\d+)[.)]|(\S+)\s)"),
)
_LABELLED = re.compile(r"\s*\d+[.)]|[^:#]*:")
_ID_WORDS = ("id", "name", "seed", "number", "no", "game", "level", "index", "deal")
_DEAL_COLUMNS = ("cards", "deal", "deck")

Parted = tuple[str | None, str, Line]  # the id, the cards' text and what that says


class Header:
    """The names of a table's columns, or the keys of a JSON object."""

    def __init__(self, names: list[str], size: int) -> None:
        self.names, self.size = names, size
        self.cards = _numbered(names, size) or [name for name in names if is_zone(_stem(name))]
        self.labels = {name: f"{_stem(name)}: " * is_zone(_stem(name)) for name in self.cards}
        ids = [name for word in _ID_WORDS for name in names if word in re.split(r"[\W_]+", name)]
        self.ids = ids + names[:1] * (len(self.cards) > 1)

    def parted(self, cells: Iterable[str]) -> Parted | None:
        row = dict(zip(self.names, cells, strict=False))
        for names in [self.cards, *([name] for name in _DEAL_COLUMNS)]:
            text = ",".join([self.labels.get(name, "") + row.get(name, "") for name in names])
            if (line := read_line(text)).size > 0.75 * self.size:
                id = next((row[name] for name in self.ids if name in row and name not in names), "")
                return one_line(id) or None, text, line
        return None


class Columns:
    def __init__(self, size: int) -> None:
        self.size = size
        self.ids = False  # whether the header or an earlier line has shown that there are some
        self.header: Header | None = None
        self.delimiter = ","

    def take_header(self, text: str, line: Line) -> bool:
        delimiter = max(",\t;|", key=text.count)
        names = _names(text, delimiter)
        header, given = Header(names, self.size), [name for name in names if name]
        numbered = len(header.cards) == self.size and all(map(str.isdigit, header.cards))
        named = len(names) >= self.size or len(header.cards) > 1 or bool({*names} & {*_DEAL_COLUMNS, "id"})
        if len(names) < 2 or len({*given}) < len(given) or not (numbered or (named and line.heading)):
            return False
        self.header, self.delimiter, self.ids = header, delimiter, len(names) == self.size + 1
        return True

    def is_row(self, text: str) -> bool:
        """Whether a line of words is a bad deal, and no title."""
        if not self.header:
            return self.ids and bool(re.match(r"\s*\d+[,;\t|]", text))
        names = _names(text, self.delimiter)
        return len(names) == len(self.header.names) and names != self.header.names

    def split(self, text: str, line: Line) -> Parted:
        if line.size <= 0.75 * self.size:
            return None, text, line
        if found := self._as_json(text) or (self.header and self.header.parted(_fields(text, self.delimiter))):
            return found
        bare = uncommented(text)
        if line.size == self.size == len(line.cards) and not self.ids and not _LABELLED.match(bare):
            return None, text, line
        for pattern in _FIRST_FIELD:
            if not (first := pattern.match(bare)) or not (id := one_line(first[1] or first[2] or "")):
                continue
            rest, own = read_line(bare[first.end() :]), read_line(first[0])
            ranks = own.cards and not (own.unreadable or rest.suited or id.isdigit())
            zone = own.zones and (rest.zones or not id[-1].isdigit())  # `Deck 1` is an id
            if (own.suited or zone or ranks) and not (self.ids and rest.size == self.size):
                continue
            surely = self.ids or (id.isdigit() and rest.suited)
            if rest.size >= self.size or (surely and rest.size > 0.75 * self.size):
                self.ids = True
                return id, bare[first.end() :], rest
        return None, text, line

    def _as_json(self, text: str) -> Parted | None:
        try:
            row = json.loads(text.strip(" ,[]")) if text.lstrip(" [").startswith("{") else {}
        except (ValueError, RecursionError):
            return None
        return Header([key.lower() for key in row], self.size).parted(map(str, row.values())) if row else None


def _stem(name: str) -> str:
    return name.rstrip("0123456789_ ")


def _numbered(names: list[str], size: int) -> list[str]:
    """The columns with a number, if there is one for each card. A single series is read by its numbers."""
    found = {name: parts for name in names if (parts := re.fullmatch(r"(.*?)([0-9]{1,4})", name))}
    if len(found) != size:
        return []
    one_series = len({parts[1] for parts in found.values()}) == 1
    return sorted(found, key=lambda name: int(found[name][2])) if one_series else list(found)


def _names(text: str, delimiter: str) -> list[str]:
    return [name.strip().lower() for name in _fields(text, delimiter)]


def _fields(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        return []

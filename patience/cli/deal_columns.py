"""Records that hold a deal among other things: a table's rows, JSON objects, and lines that start with an id."""

import csv
import functools
import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain

from patience.cards.alphabet import Alphabet
from patience.cards.lines import Line, is_label, read_label
from patience.common import limits
from patience.common.files import FileProblem
from patience.common.words import one_line, quoted

_FIRST_CELL = re.compile(r'\s*(?:"[^"]*" *|[^,;\t|"]*)([,;\t|])')
_ID = (re.compile(r"\s*([^,;\t|:\s][^,;\t|:]{0,99})[,;\t|:]"), re.compile(r"\s*(?:(\d+)[.)]|([^#]*#\d+|\S+)\s)"))
_MARKED = re.compile(r'^\s*\d+[.)]|[:#"]')
_COMMENT = re.compile(r"\s*#(?!\d+\b)")
_JSON_OBJECT = re.compile(r'[\s\[,]*(?=\{\s*(?:"[^"]*"\s*:|$))')
_ID_WORDS = ("id", "name", "seed", "number", "no", "game", "level", "index", "deal")
_DEAL_COLUMNS = ("cards", "deal", "deck")

Record = tuple[str, list[Line]]  # the id, and the deal's lines


class Columns:
    """Reads the records of one file. It takes more `lines` where a record goes on."""

    def __init__(self, lines: Iterator[str], size: int, alphabet: Alphabet) -> None:
        self.lines, self.size, self.read_line = lines, size, alphabet.read_line
        self.names: tuple[str, ...] = ()
        self.delimiter = ","
        self.ids = False  # whether an earlier line has shown that there are some

    def take_header(self, line: Line) -> bool:
        delimiter = max(",\t;|", key=line.text.count)
        names = _names(self._cells(line.text, delimiter)) if line.text.count('"') % 2 == 0 else ()
        cards, given = _card_columns(names, self.size), [name for name in names if name]
        numbered = len(cards) == self.size and all(map(str.isdigit, cards))
        named = line.heading and (len(cards) > 1 or bool({*names} & {*_DEAL_COLUMNS, "id"}))
        if len(names) > 1 and len({*given}) == len(given) and (numbered or named):
            self.names, self.delimiter = names, delimiter
        return bool(self.names)

    def records(self, line: Line) -> list[Record] | None:
        """Those that start on this line, each a deal, good or bad. None if the line is plain deal text."""
        if _JSON_OBJECT.match(line.text):
            return [self._record(row, tuple(row)) for row in self._objects(line.text)]
        if self.names:
            return self._row(line.text)
        if _COMMENT.match(line.text) or (line.size <= 0.75 * self.size and not {*'#"'} & {*line.text}):
            return None
        if line.size == self.size == len(line.cards) and not self.ids and not _MARKED.search(line.text):
            return None
        record = self._in_one_cell(line.text) or self._after_id(line.text)
        self.ids |= bool(record and record[0])
        return [record] if record else None

    def _cells(self, text: str, delimiter: str) -> list[str]:
        lines, open_quote = (line + "\n" for line in chain([text], self.lines)), text.count('"') % 2 == 1
        try:
            return next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=open_quote))
        except csv.Error as error:
            raise FileProblem(f"the row {quoted(text)} has an open quote, or too long a cell: {error}") from None

    def _row(self, text: str) -> list[Record]:
        if text.lstrip().startswith("#") and self._is_comment(text.lstrip()):
            return []
        cells = self._cells(text, self.delimiter)
        caption = len(cells) == 1 and " " in text.strip() and self.read_line(text).heading
        if caption or _names(cells) == self.names or not "".join(cells).strip(" -:=`"):
            return []
        if (spilt := len(cells) - len(self.names)) > 0:  # the delimiter parts the cards too
            at = next((at for at, name in enumerate(self.names) if name in _DEAL_COLUMNS), len(self.names) - 1)
            cells[at : at + spilt + 1] = [",".join(cells[at : at + spilt + 1])]
        return [self._record(dict(zip(self.names, cells, strict=False)), self.names)]

    def _lines(self, text: str) -> list[Line]:
        return [self.read_line(line) for line in text.split("\n")]

    def _is_comment(self, text: str) -> bool:
        """An id may start with `#` too."""
        if self.delimiter not in text or self.names[0] in (*_card_columns(self.names, self.size), *_DEAL_COLUMNS):
            return True
        return text.startswith("# ") and len(self.read_line(text.replace("#", " ")).cards) < self.size

    def _record(self, row: Mapping[str, str], names: tuple[str, ...]) -> Record:
        several = _card_columns(names, self.size)
        single = [name for name in names if name in _DEAL_COLUMNS] or several[:1] or names
        choices = filter(None, [several, *((name,) for name in single)])
        read = {columns: self._lines(_text(row, columns)) for columns in choices}
        columns = max(read, key=lambda columns: sum(len(line.cards) for line in read[columns]))
        ids = [name for word in _ID_WORDS for name in row if word in re.split(r"[\W_]+", name)]
        ids += names[:1] if len(columns) > 1 or not names[0] else ()
        return next((row[name] for name in ids if name not in columns and row.get(name)), ""), read[columns]

    def _objects(self, text: str) -> Iterator[dict[str, str]]:
        while start := _JSON_OBJECT.match(text):
            try:
                row, end = json.JSONDecoder().raw_decode(text, start.end())
            except (ValueError, RecursionError) as error:
                unfinished = getattr(error, "pos", 0) == len(text) < limits.DEAL_CHARACTERS
                if not unfinished or (more := next(self.lines, None)) is None:
                    raise FileProblem(f"the JSON that starts {quoted(text)} is broken") from None
                text += "\n" + more
            else:
                text = text[end:]
                yield {"id": ""} | {key.lower(): str(cell) for key, cell in row.items() if cell is not None}

    def _in_one_cell(self, text: str) -> Record | None:
        """With no header, the only cell that holds cards is the deal, and the first is its id."""
        cells = self._cells(text, first[1]) if (first := _FIRST_CELL.match(text)) else []
        lines = [self.read_line(" ".join(cell.split())) for cell in cells] if len(cells) < self.size else []
        dealt = [at for at, line in enumerate(lines) if line.size >= self.size or (line.suited and not line.heading)]
        if len(dealt) == 1 and lines[dealt[0]].size >= self.size:
            return cells[0] if dealt[0] else "", self._lines(cells[dealt[0]])
        return (cells[0], self._lines(",".join(cells[1:]))) if any("\n" in cell for cell in cells) else None

    def _after_id(self, text: str) -> Record | None:
        for first in filter(None, (pattern.match(text) for pattern in _ID)):
            id = one_line(first[first.lastindex or 0]).strip('"')
            rest, own = self.read_line(text[first.end() :]), self.read_line(first[0])
            ranks = own.cards and not (own.unreadable or rest.suited or id.isdigit())
            label = own.labelled and (rest.labelled or read_label(id).number is None)  # `Deck 1` is an id
            if (own.suited or label or ranks) and not (self.ids and rest.size == self.size):
                continue
            surely = self.ids or "#" in id or (id.isdigit() and rest.suited)
            if rest.size >= self.size or (surely and rest.size > 0.75 * self.size):
                return id, [rest._replace(heading=False)]
        return None


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip().lower() for cell in cells)


def _text(row: Mapping[str, str], columns: tuple[str, ...]) -> str:
    """The cells as deal text. Columns named for places are their labels."""
    if len(columns) > 1 and all(map(is_label, columns)):
        return "\n".join(f"{name}: {row.get(name, '')}" for name in columns)
    return ",".join([row.get(name, "") for name in columns])


@functools.lru_cache(16)
def _card_columns(names: tuple[str, ...], size: int) -> tuple[str, ...]:
    """One for each card, if there are so many, with a single series in the order of its numbers. Else the places'."""
    found = {name: parts for name in names if (parts := re.fullmatch(r"(.*?)([0-9]{1,4})", name))}
    if len(found) != size:
        return names[-size:] if len(names) in (size, size + 1) else tuple(filter(is_label, names))
    one_series = len({parts[1] for parts in found.values()}) == 1
    return tuple(sorted(found, key=lambda name: int(found[name][2])) if one_series else found)

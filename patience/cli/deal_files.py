"""Files of deals, read a line at a time."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from patience.cards.card import card_of
from patience.cards.text import Line, read_line
from patience.cli.terminal import complain
from patience.common import limits
from patience.common.files import FileProblem, is_save, read_lines
from patience.common.words import one_line
from patience.engine.deal_text import AS_GIVEN, Deal, deal_of
from patience.engine.game import Game, State, rules_of
from patience.errors import DealError
from patience.rules.ruleset import Ruleset

_FIRST_FIELD = (
    re.compile(r'\s*(?:"([^"]*)"\s*[,;\t|:]?|([^,;\t|:\s][^,;\t|:]{0,99})[,;\t|:])'),
    re.compile(r"\s*(?:(\d+)[.)]|(\S+)\s)"),
)
_LABELLED = re.compile(r"\s*\d+[.)]|[^:#]*:")
_ID_COLUMNS = ("id", "name", "seed", "number", "no", "game", "level", "index", "deal")
_DEAL_COLUMNS = ("cards", "deal", "deck")
MADE_UP_SUITS = "The cards have ranks alone, so their suits are made up: c, d, h, s, in deal order."
_TITLE_WORDS = 20
_MOST_LINES = 4 * limits.CARDS


@dataclass
class Entry:
    """The lines of one deal, good or bad."""

    line: int | None = None  # where its cards start, in a file of several
    id: str | None = None
    title: str | None = None
    lines: list[tuple[str, Line]] = field(default_factory=list)
    size: int = 0
    as_given: bool = False

    def where(self, path: Path) -> str:
        return f"{path}:{self.line}" if self.line else str(path)

    def read(self, rules: Ruleset, path: Path) -> Deal:
        try:
            deal = deal_of(self.lines, rules)
            return deal if self.as_given else deal.beyond_doubt()
        except DealError as error:
            raise DealError(f"{self.where(path)}: {error}") from None

    def take(self, other: "Entry") -> None:
        self.lines += other.lines
        self.size += other.size
        self.as_given |= other.as_given


def one_deal(game: Game, path: Path) -> State:
    entry, *more = islice(deals_in(path, rules_of(game)), 2)
    deal = entry.read(rules_of(game), path)
    if more:
        raise DealError(f"{more[0].where(path)}: the file holds several deals, and this command takes one")
    if deal.ranks_alone:
        complain(MADE_UP_SUITS)
    return game.deal(cards=map(card_of, deal.faces))


def deals_in(path: Path, rules: Ruleset) -> Iterator[Entry]:
    """At least one. A deal's id is its first column, or else the title above it."""
    try:
        entries = _deals(_paragraphs(_rows(read_lines(path, limits.DEAL_CHARACTERS), rules), rules), rules)
        first, *second = islice(entries, 2)
        if not second:
            first.line = None
        elif not second[0].title:
            first.title = None  # it is the file's
        for entry in chain([first], second, entries):
            entry.id = entry.id or entry.title
            yield entry
    except FileProblem as problem:
        raise DealError(f"{path}: {problem}") from None


def _rows(lines: Iterable[str], rules: Ruleset) -> Iterator[tuple[Entry, bool]]:
    """Each line of cards with the headings above it, and whether it follows a gap."""
    size, columns = rules.layout.cards, _Columns(rules.layout.cards)
    above: deque[tuple[str, Line]] = deque(maxlen=_TITLE_WORDS)
    started, gap, as_given = False, True, False
    for number, text in enumerate(lines, 1):
        as_given |= "#" in text and bool(AS_GIVEN.search(text))
        if number < 3 and is_save("{" + text):
            raise FileProblem("this is a save, not a deal: give it with --resume")
        line = read_line(text)
        if not started and columns.take_header(text, line):
            above.clear()
            continue
        id, text, line = columns.split(text, line)
        if line.heading and (line.size <= _TITLE_WORDS or not started):
            above.append((text, line))
            gap = True
        elif line.cards or line.unreadable:
            titles = [words for words, heading in above if not heading.zones]
            title = one_line(titles[-1].partition("#")[0]).strip(":= ") if titles else None
            yield Entry(number, id, title, [*above, (text, line._replace(heading=False))], line.size, as_given), gap
            above.clear()
            started, gap = True, False
        else:
            gap |= "#" not in text
    if not started:
        yield Entry(lines=list(above), size=size), True


def _paragraphs(rows: Iterable[tuple[Entry, bool]], rules: Ruleset) -> Iterator[Entry]:
    """Rows with no gap between them, cut wherever they make a deal."""
    size, held = rules.layout.cards, None
    for row, gap in rows:
        if held and not gap and len(held.lines) == 1 and row.lines[-1][1].suited:
            text = held.lines[0][0]
            if text.strip().isdigit():  # a deal's number, which only now shows that it is no rank
                held, row.title = None, text.strip()
        if held and (gap or len(held.lines) > _MOST_LINES or _apart(held.size, row.size, size)):
            yield held
            held = None
        if held:
            held.take(row)
        else:
            held = row
    if held:
        yield held


def _apart(held: int, more: int, size: int) -> bool:
    return held + more > size and (held == size or max(more, held / 2) > 0.75 * size or min(held, more) > size / 2)


def _deals(paragraphs: Iterable[Entry], rules: Ruleset) -> Iterator[Entry]:
    """A gap may also lie inside a deal, as before the stock."""
    size, held = rules.layout.cards, None
    for paragraph in paragraphs:
        if held and len(held.lines) < _MOST_LINES and not _apart(held.size, paragraph.size, size):
            held.take(paragraph)
            continue
        if held:
            yield held
        held = paragraph
    if held:
        yield held


class _Columns:
    """Parts the id from the cards, in a line that holds a whole deal."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.ids = False  # whether the header or an earlier line has shown that there are some
        self.names: list[str] = []
        self.cards: list[str] = []  # the columns that hold a card each, in deal order
        self.delimiter = ","

    def take_header(self, text: str, line: Line) -> bool:
        delimiter = max(",\t;|", key=text.count)
        names = [name.strip().lower() for name in _fields(text, delimiter)]
        numbered = len(names) > 13 and names[-13:] in (_numbers(self.size), _numbers(self.size - 1))
        named = line.heading and (len(names) >= self.size or bool({*names} & {*_DEAL_COLUMNS, "id"}))
        if len(names) < 2 or not (numbered or named):
            return False
        self.names, self.delimiter, self.ids = names, delimiter, len(names) == self.size + 1
        self.cards = _card_columns(names, self.size)
        return True

    def split(self, text: str, line: Line) -> tuple[str | None, str, Line]:
        if line.size <= 0.75 * self.size:
            return None, text, line
        if self.names and (found := self._by_name(text)):
            return found
        if line.size == self.size == len(line.cards) and not self.ids and not _LABELLED.match(text):
            return None, text, line
        for pattern in _FIRST_FIELD:
            if not (first := pattern.match(text)) or not (id := one_line(first[1] or first[2] or "")):
                continue
            rest, own = read_line(text[first.end() :]), read_line(first[0])
            ranks = own.cards and not (own.unreadable or rest.suited or id.isdigit())
            if (own.suited or own.zones or ranks) and not (self.ids and rest.size == self.size):
                continue
            surely = self.ids or (id.isdigit() and rest.suited)
            if rest.size >= self.size or (surely and rest.size > 0.75 * self.size):
                self.ids = True
                return id, text[first.end() :], rest
        return None, text, line

    def _by_name(self, text: str) -> tuple[str | None, str, Line] | None:
        row = dict(zip(self.names, _fields(text, self.delimiter), strict=False))
        for names in [self.cards] if self.cards else [[name] for name in _DEAL_COLUMNS]:
            cards = ",".join([row.get(name, "") for name in names])
            if (line := read_line(cards)).size > 0.75 * self.size:
                ids = (*_ID_COLUMNS, self.names[0]) if self.cards else _ID_COLUMNS
                id = next((row[column] for column in ids if column in row and column not in names), "")
                return one_line(id) or None, cards, line
        return None


def _card_columns(names: list[str], size: int) -> list[str]:
    """Those with a number, if there is one for each card. A single series is read by its numbers."""
    found = {name: parts for name in names if (parts := re.fullmatch(r"(.*?)([0-9]{1,4})", name))}
    if len(found) != size:
        return []
    one_series = len({parts[1] for parts in found.values()}) == 1
    return sorted(found, key=lambda name: int(found[name][2])) if one_series else list(found)


def _numbers(last: int) -> list[str]:
    return [str(number) for number in range(last - 12, last + 1)]


def _fields(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        return []

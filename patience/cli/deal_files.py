"""Files of deals, read a line at a time."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from patience.cards.alphabet import Alphabet
from patience.cards.lines import Line, uncommented
from patience.cli.deal_columns import Columns
from patience.cli.terminal import complain
from patience.common import limits
from patience.common.files import FileProblem, is_save, named, read_lines
from patience.common.words import one_line
from patience.engine.deal_text import Deal, deal_of
from patience.engine.game import Game, State, rules_of
from patience.errors import DealError
from patience.rules.deal_order import AS_GIVEN
from patience.rules.ruleset import Ruleset

MADE_UP_SUITS = "The cards have ranks alone, so their suits are made up: c, d, h, s, in deal order."
_ID = re.compile(r"\s*#?\d+[,;\t|]")  # after one, words are a bad deal and no title
_TITLE_WORDS = 20
_MOST_LINES = 4 * limits.CARDS


@dataclass
class Entry:
    """The lines of one deal, good or bad."""

    line: int | None = None  # where its cards start, in a file of several
    id: str | None = None
    title: str | None = None
    lines: list[Line] = field(default_factory=list)
    size: int = 0
    as_given: bool = False
    after_gap: bool = True

    def where(self, path: Path) -> str:
        return f"{path}:{self.line}" if self.line else str(path)

    def read(self, rules: Ruleset, path: Path) -> Deal:
        try:
            return deal_of(self.lines, rules, self.as_given)
        except DealError as error:
            raise DealError(f"{self.where(path)}: {error}") from None


def one_deal(game: Game, path: Path) -> State:
    entry, *more = islice(deals_in(path, rules_of(game)), 2)
    deal = entry.read(rules_of(game), path)
    if more:
        raise DealError(f"{more[0].where(path)}: the file holds several deals, and this command takes one")
    if deal.ranks_alone:
        complain(MADE_UP_SUITS)
    return game.deal(cards=[rules_of(game).deck.alphabet.names[face] for face in deal.faces])


def deals_in(path: Path, rules: Ruleset) -> Iterator[Entry]:
    """At least one. A deal's id is its first column, or else the title above it."""
    with named(path, DealError):
        size = rules.layout.card_count
        rows = _rows(read_lines(path, limits.DEAL_CHARACTERS), size, rules.deck.alphabet)
        paragraphs = _joined(rows, size, across_gaps=False)
        entries = _joined(paragraphs, size, across_gaps=True)
        first, *second = islice(entries, 2)
        if not second:
            first.line = None
        # A title above the first deal alone is the file's, and those above all but the first are captions.
        titled = all(entry.title for entry in (first, *second))
        for entry in chain([first], second, entries):
            entry.id = entry.id or (entry.title if titled else None)
            yield entry


def _rows(lines: Iterable[str], size: int, alphabet: Alphabet) -> Iterator[Entry]:
    """Each line of cards with the headings above it."""
    number = 0

    def numbered() -> Iterator[str]:
        nonlocal number
        for number, text in enumerate(lines, 1):
            if number < 3 and is_save("{" + text):
                raise FileProblem("this is a save, not a deal: give it with --resume")
            yield text

    texts = numbered()
    columns = Columns(texts, size, alphabet)
    above: deque[Line] = deque(maxlen=_TITLE_WORDS)
    started, gap, under_cards, as_given = False, True, False, False
    for text in texts:
        as_given |= "#" in text and bool(re.search(AS_GIVEN, text))
        line, start = alphabet.read_line(text), number
        if not started and not columns.names and columns.take_header(line):
            above.clear()
        elif (records := columns.records(line)) is not None:
            for id, own in records:
                yield Entry(start, one_line(id), _title(above), own, size, as_given)
                started = True
            above.clear()
        elif line.heading and (line.size <= _TITLE_WORDS or not started) and not (columns.ids and _ID.match(text)):
            above.append(line)
            gap = True
        elif line.cards or line.unreadable:
            yield Entry(start, None, _title(above), [*above, line._replace(heading=False)], line.size, as_given, gap)
            above.clear()
            started, gap, under_cards = True, False, True
        elif "#" not in text:
            if under_cards and not text.strip() and not any(heading.labelled for heading in above):
                above.clear()  # a caption of the deal before
            gap, under_cards = True, False
    if not started:
        yield Entry(lines=list(above), size=size)


def _title(headings: Iterable[Line]) -> str | None:
    """The nearest, but `Game 7` before `Score: 50`, and that before `Hard`."""
    titles = [one_line(uncommented(line.text)).strip(":= ") for line in headings if not line.labelled]
    return max(titles[::-1], key=lambda title: (any(map(str.isdigit, title)), ":" not in title), default=None)


def _joined(entries: Iterable[Entry], size: int, across_gaps: bool) -> Iterator[Entry]:
    """Cut wherever they make a deal. Gaps are the likeliest ends, but one may lie in a deal, as before the stock."""
    held: Entry | None = None
    for entry in entries:
        if held and not entry.after_gap and len(held.lines) == 1 and entry.lines[-1].suited:
            text = held.lines[0].text.strip()
            if text.isdigit():  # a deal's number, which only now shows that it is no rank
                entry.title, entry.after_gap = text, held.after_gap
                held = None
        adjoins = across_gaps or not entry.after_gap
        if held and adjoins and len(held.lines) < _MOST_LINES and not _apart(held.size, entry.size, size):
            held.lines += entry.lines
            held.size += entry.size
            held.as_given |= entry.as_given
            continue
        if held:
            yield held
        held = entry
    if held:
        yield held


def _apart(held: int, more: int, size: int) -> bool:
    return held + more > size and (held == size or max(more, held / 2) > 0.75 * size or min(held, more) > size / 2)

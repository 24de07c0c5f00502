"""Cards as outlines in text, drawn over one another, for layouts in which only a picture tells what covers what."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from patience.common.words import columns_of, letters_of
from patience.render.spans import Line, Span, Style
from patience.rules.overlap import HEIGHT, WIDTH

_ROWS = 4  # to a card's height
_PENS = {False: ("+-+", "| |", "+-+"), True: ("╭─╮", "│ │", "╰─╯")}
_DOTS = ("...", ": :", "...")


class Outline(NamedTuple):
    x: float
    y: float
    angle: float
    face: Span | None  # None for an empty place
    note: str = ""  # written on it too, where there is room


class _Patch(NamedTuple):
    rows: range
    columns: range


def outlined(
    things: Sequence[Outline], sizes: Sequence[int], width: int, signs: bool
) -> tuple[list[Line], list[int]] | None:
    """Later things lie on top. Gives the lines and the things whose face had no room, or None if it is too wide.

    A card takes the first of `sizes`, in columns, that fits.
    """
    for columns in sizes:
        patches = [_patch(thing, columns) for thing in things]
        if max((patch.columns.stop for patch in patches), default=0) <= width:
            return _drawn(things, patches, signs)
    return None


def _patch(thing: Outline, columns: int) -> _Patch:
    """A turned card is drawn upright or on its side, whichever is nearer."""
    across, down = (HEIGHT / WIDTH, WIDTH / HEIGHT) if 45 < thing.angle % 180 < 135 else (1, 1)
    left = max(0, math.floor((thing.x + 0.5 - across / 2) * columns + 0.51))
    top = max(0, math.floor((thing.y + 0.5 - down / 2) * _ROWS + 0.51))
    return _Patch(range(top, top + round(down * _ROWS)), range(left, left + round(across * columns)))


def _drawn(things: Sequence[Outline], patches: list[_Patch], signs: bool) -> tuple[list[Line], list[int]]:
    cells: dict[tuple[int, int], tuple[str, Style]] = {}
    owners: dict[tuple[int, int], int] = {}
    for number, (thing, (rows, columns)) in enumerate(zip(things, patches, strict=True)):
        pen = _PENS[signs] if thing.face else _DOTS
        style: Style = "plain" if thing.face and thing.face.style.startswith("free") else "faint"
        for row in rows:
            for column in columns:
                cells[row, column] = pen[_part(row, rows)][_part(column, columns)], style
                owners[row, column] = number

    def write(number: int, span: Span) -> bool:
        """Inside the outline if that shows, and otherwise over its edge."""
        (rows, columns), text = patches[number], _cells(span.text.strip())
        starts = range(columns.start, columns.stop - len(text) + 1)
        spots = [[(row, start + n) for n in range(len(text))] for row in rows for start in starts]
        showing = [spot for spot in spots if all(owners.get(cell) == number for cell in spot)]
        if not showing:
            return False
        middle = columns.start + (len(columns) - len(text)) // 2
        spot = min(showing, key=lambda spot: (sum(cells[cell][0] != " " for cell in spot), abs(spot[0][1] - middle)))
        for cell, letter in zip(spot, text, strict=True):
            cells[cell] = letter, span.style
        for column in columns:  # so that the note goes on another row
            if owners.get((spot[0][0], column)) == number:
                del owners[spot[0][0], column]
        return True

    hidden = [number for number, thing in enumerate(things) if thing.face and not write(number, thing.face)]
    for number, thing in enumerate(things):
        if thing.note and number not in hidden:
            write(number, Span(thing.note, "faint"))
    lines = []
    for row in range(max((row + 1 for row, _ in cells), default=0)):
        end = max((column + 1 for other, column in cells if other == row), default=0)
        runs = groupby((cells.get((row, column), (" ", "plain")) for column in range(end)), lambda cell: cell[1])
        lines.append([Span("".join(letter for letter, _ in run), style) for style, run in runs])
    return lines, hidden


def _cells(text: str) -> list[str]:
    """A wide letter takes two, and leaves the second blank."""
    return [cell for letter in letters_of(text) for cell in (letter, "")[: columns_of(letter)]]


def _part(at: int, whole: range) -> int:
    return 0 if at == whole[0] else 2 if at == whole[-1] else 1

"""The layout files of KMahjongg, GNOME Mahjongg and mah."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.parsers import expat

from patience.common import limits
from patience.common.words import counted, quoted

_FARTHEST = 1000  # in half tiles, and in layers


class LayoutFault(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Tile(NamedTuple):
    """Its top left corner, in half tiles. Tiles sort into deal order."""

    layer: int
    y: int
    x: int


@dataclass
class Board:
    name: str
    line: int
    covers_from_afar: bool = False  # whether any higher layer covers a tile, and not just the next
    tiles: dict[Tile, int] = field(default_factory=dict)  # each with its line

    def add(self, tiles: Iterable[Tile], line: int) -> None:
        for tile in tiles:
            if max(map(abs, tile)) > _FARTHEST:
                raise LayoutFault(line, f"a tile lies past the limit of {_FARTHEST // 2} tiles from the corner")
            self.tiles.setdefault(tile, line)
            if len(self.tiles) > limits.CARDS:
                raise LayoutFault(line, f"the layout goes past the limit of {limits.CARDS} tiles")


def read_boards(text: str) -> list[Board]:
    """The format is told from the text, whatever the file is called."""
    start = text.lstrip()
    if start.startswith("kmahjongg-layout"):
        return [_kmahjongg(text)]
    if start.startswith("<"):
        return _Gnome().read(text)
    if start.startswith(("[", "{")):
        return _mah(text)
    formats = "KMahjongg (`.layout`), GNOME Mahjongg (`.map`) or mah (`.json`)"
    raise LayoutFault(1, f"this is not a layout of {formats}" if start else "the file is empty")


def _kmahjongg(text: str) -> Board:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    (first, version), *rest = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if version not in ("kmahjongg-layout-v1.0", "kmahjongg-layout-v1.1"):
        raise LayoutFault(first, f"{quoted(version)} is not known: versions 1.0 and 1.1 are")
    sizes, rows = {"w": 32, "h": 16, "d": 5} if version.endswith("0") else {}, list[tuple[int, str]]()
    for number, line in rest:
        if line[0] not in "whd":
            rows.append((number, line))
        elif re.fullmatch(r". *0*[1-9][0-9]{0,8}", line):
            sizes[line[0]] = int(line[1:])
        else:
            raise LayoutFault(number, f"{quoted(line)} is no size: write one such as `w32`, `h16` or `d5`")
    if missing := [key for key in "whd" if key not in sizes]:
        raise LayoutFault(first, f"the size `{missing[0]}` is missing: write lines such as `w32`, `h16` and `d5`")
    board, due = Board("", first), sizes["h"] * sizes["d"]
    for at, (number, row) in enumerate(rows):
        if stray := re.search("[^1234.]", row):
            raise LayoutFault(number, f"{quoted(stray[0])} cannot stand in a row, which holds `1234` and `.`")
        if len(row) != sizes["w"]:
            raise LayoutFault(number, f"this row is {len(row):,} wide, and the layout {sizes['w']:,}")
        board.add((Tile(*divmod(at, sizes["h"]), x) for x, mark in enumerate(row) if mark == "1"), number)
    if len(rows) != due:
        wanted = f"{counted(sizes['d'], 'layer')} of {sizes['h']:,} make {due:,}"
        last = rows[min(due, len(rows) - 1)][0] if rows else first
        raise LayoutFault(last, f"the file has {counted(len(rows), 'row')}, and {wanted}")
    return board


class _Gnome:
    def __init__(self) -> None:
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler, self.parser.EndElementHandler = self.start, self.end
        self.boards: list[Board] = []
        self.board: Board | None = None
        self.layer = 0

    def read(self, text: str) -> list[Board]:
        # A file may have several roots. Inside one of ours, it cannot declare entities either.
        body = re.sub(r"^(\s*)<\?xml[^>\n]*>", r"\1", text)
        try:
            self.parser.Parse(f"<file>{body}</file>", True)
        except expat.ExpatError as error:
            line = min(error.lineno, text.rstrip().count("\n") + 1)
            raise LayoutFault(line, f"the XML is broken: {expat.ErrorString(error.code)}") from None
        return self.boards

    def start(self, element: str, keys: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber
        if element == "map":
            self.board = Board(keys.get("name") or keys.get("_name") or "", line, covers_from_afar=True)
            self.boards.append(self.board)
        elif self.board and element == "layer":
            self.layer = self.number(element, keys, "z", 1)
        elif self.board:
            self.board.add(self.tiles(element, keys), line)

    def end(self, element: str) -> None:
        if element in ("map", "layer"):
            self.layer = 0
        if element == "map":
            self.board = None

    def tiles(self, element: str, keys: dict[str, str]) -> Iterator[Tile]:
        if element not in ("tile", "row", "column", "block"):
            raise self.fault(f"a map holds `layer`, `tile`, `row`, `column` and `block`, not {quoted(element)}")
        across = self.span(element, keys, *(("left", "right") if element in ("row", "block") else ("x", "x")))
        down = self.span(element, keys, *(("top", "bottom") if element in ("column", "block") else ("y", "y")))
        layer = self.number(element, keys, "z", 1) if "z" in keys else self.layer
        return (Tile(layer, y, x) for y in down for x in across)

    def span(self, element: str, keys: dict[str, str], first: str, last: str) -> range:
        if span := range(self.number(element, keys, first, 2), self.number(element, keys, last, 2) + 1, 2):
            return span
        raise self.fault(f"`{last}` is less than `{first}`")

    def number(self, element: str, keys: Mapping[str, str], key: str, parts: int) -> int:
        """In so many parts to the whole."""
        if key not in keys:
            raise self.fault(f"`{element}` needs `{key}`")
        if not re.fullmatch(r"\s*-?([0-9]{1,15}\.?[0-9]*|\.[0-9]+)\s*", keys[key]) or float(keys[key]) * parts % 1:
            raise self.fault(
                f"`{key}` takes a whole number{' or a half' if parts > 1 else ''}, not {quoted(keys[key])}"
            )
        return int(float(keys[key]) * parts)

    def fault(self, message: str) -> LayoutFault:
        return LayoutFault(self.parser.CurrentLineNumber, message)


def _mah(text: str) -> list[Board]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise LayoutFault(error.lineno, f"the JSON is broken: {error.msg.lower()}") from None
    except (RecursionError, ValueError):
        raise LayoutFault(1, "the JSON is nested too deeply, or holds a huge number") from None
    boards, line, read_to = list[Board](), 1, 0
    keys = re.finditer(r'"map"\s*:', text)  # JSON's reader keeps no positions
    for entry in data if isinstance(data, list) else [data]:
        if not isinstance(entry, dict) or "map" not in entry:
            raise LayoutFault(line, f"layout {len(boards) + 1} of the file has no `map`")
        if key := next(keys, None):
            line, read_to = line + text.count("\n", read_to, key.start()), key.start()
        boards.append(Board(str(entry.get("name") or ""), line))
        boards[-1].add(_mah_tiles(entry["map"], line), line)
    return boards


def _mah_tiles(layers: Any, line: int) -> Iterator[Tile]:
    def pairs(items: Any, form: str) -> Iterator[tuple[int, Any]]:
        for item in items if isinstance(items, list) else [None]:
            if not (isinstance(item, list) and len(item) == 2 and type(item[0]) is int):
                raise LayoutFault(line, f"`map` needs {form}, in whole numbers")
            yield item[0], item[1]

    for layer, rows in pairs(layers, "a list of `[z, rows]`"):
        for y, cells in pairs(rows, "a list of `[y, cells]` for each layer"):
            runs = [
                cell if isinstance(cell, list) else [cell, 1] for cell in (cells if type(cells) is list else [cells])
            ]
            for x, count in pairs(runs, "`x` or `[x, count]` for each cell"):
                if type(count) is not int or count < 1:
                    raise LayoutFault(line, f"`map` has a run of {quoted(count)} tiles")
                yield from (Tile(layer, y, x + 2 * step) for step in range(count))

"""A layout as the text of a variant that extends `mahjong`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product, zip_longest
from pathlib import Path

from patience.cards.own import OwnAlphabet, OwnFace
from patience.catalogue.loading import load
from patience.common import limits
from patience.common.files import FileProblem, read_text
from patience.common.words import counted, did_you_mean, listed, one_line, quoted
from patience.errors import PatienceError
from patience.importing.formats import Board, LayoutFault, Tile, read_boards
from patience.spec.writer import to_yaml

PARENT = "mahjong"


def imported(path: Path, name: str = "") -> str:
    """`name` picks from a file of several layouts."""
    try:
        board = _picked(read_boards(read_text(path, limits.LAYOUT_BYTES)), name)
        _check(board)
    except FileProblem as problem:
        raise PatienceError(f"{path}: {problem}") from None
    except LayoutFault as fault:
        raise PatienceError(f"{path}:{fault.line}: {fault}") from None
    title = one_line(board.name or name or path.stem.replace("_", " ").replace("-", " ").title())
    return to_yaml({"extends": PARENT, "name": title}) + "".join([*_deck(len(board.tiles)), *_tableau(board)])


def _picked(boards: list[Board], name: str) -> Board:
    if not boards:
        raise LayoutFault(1, "the file holds no layout")
    if len(boards) == 1 and not (name and boards[0].name):
        return boards[0]
    named = [board for board in boards if board.name == name]
    named = named or [board for board in boards if board.name.casefold() == name.casefold()]
    if name and named[1:]:
        raise LayoutFault(named[1].line, f"{quoted(name)} names the layout on line {named[0].line} too: rename one")
    if name and named:
        return named[0]
    names = [board.name for board in boards]
    choices = f"pick {listed(map(quoted, names), 'or', most=200)} with `--name`"
    if name:
        raise FileProblem(f"no layout is called {quoted(name)}: {did_you_mean(name, names[:1000]) or choices}")
    raise FileProblem(f"the file holds {len(boards):,} layouts: {choices}")


def _check(board: Board) -> None:
    for tile, line in board.tiles.items():
        if others := [other for other in _overlapping(tile, tile.layer, board) if other < tile]:
            where = " and ".join(f"[{one.x / 2:g}, {one.y / 2:g}]" for one in (others[0], tile))
            raise LayoutFault(line, f"the tiles at {where} overlap in layer {tile.layer}")
    if not board.tiles:
        raise LayoutFault(board.line, "the layout has no tiles")
    if len(board.tiles) % 2:
        tiles = counted(len(board.tiles), "tile")
        raise LayoutFault(board.line, f"the layout has {tiles}, and an odd number cannot all leave in pairs")


def _overlapping(tile: Tile, layer: int, board: Board) -> list[Tile]:
    near = (Tile(layer, tile.y + down, tile.x + across) for down, across in product((-1, 0, 1), repeat=2))
    return [other for other in near if other in board.tiles]


def _tableau(board: Board) -> Iterator[str]:
    """A line for each tile, so that the workbench and a text editor can both change it."""
    tiles, layers = sorted(board.tiles), sorted({tile.layer for tile in board.tiles})
    left, top = min(tile.x for tile in tiles), min(tile.y for tile in tiles)
    above = {t: [over for layer in layers if layer > t.layer for over in _overlapping(t, layer, board)] for t in tiles}
    covers = {t: [over for over in above[t] if board.covers_from_afar or over.layer == t.layer + 1] for t in tiles}
    # Here any higher tile covers. So a spot must list its covers if one that overlaps it need not leave before it.
    before: dict[Tile, set[Tile]] = {}
    for tile in reversed(tiles):
        before[tile] = set(covers[tile]).union(*(before[cover] for cover in covers[tile]))
    listing = [tile for tile in tiles if not before[tile].issuperset(above[tile])]
    named = sorted({cover for tile in listing for cover in covers[tile]})
    names = {tile: f"cover-{number}" for number, tile in enumerate(named, 1)}
    yield "tableau:\n  spots:  # `at` is [across, down], in tiles\n"
    for layer, group in groupby(tiles, lambda tile: tile.layer):
        own = list(group)
        yield f"    # Layer {layer - layers[0]}: {counted(len(own), 'tile')}\n"
        for tile in own:
            keys = [f"at: [{(tile.x - left) / 2:g}, {(tile.y - top) / 2:g}]"]
            if layer > layers[0]:
                keys.append(f"layer: {layer - layers[0]}")
            if _quarters([tile]) <= _quarters(covers[tile]):
                keys.append("face_down: true")
            if tile in names:
                keys.append(f"name: {names[tile]}")
            if tile in listing:
                keys.append(f"covered_by: [{', '.join(names[cover] for cover in covers[tile])}]")
            yield f"    - {{{', '.join(keys)}}}\n"


def _quarters(tiles: Sequence[Tile]) -> set[tuple[int, int]]:
    return {(tile.x + across, tile.y + down) for tile in tiles for across, down in product((0, 1), repeat=2)}


def _deck(size: int) -> Iterator[str]:
    """Nothing for a whole set. Otherwise tiles come in fours, from each suit in turn, and last perhaps a pair."""
    alphabet = load(PARENT).variant.deck.alphabet()
    if not isinstance(alphabet, OwnAlphabet):
        raise PatienceError(f"a layout extends `{PARENT}`, but the game of that name here has no `deck.faces`")
    sets, rest = divmod(size, sum(face.copies for face in alphabet.faces))
    if not rest:
        if sets > 1:
            yield f"deck: {{count: {sets}}}\n"
        return
    copies = Counter({face: face.copies * sets for face in alphabet.faces})
    suits = [[face for face in alphabet.faces if face.suit == suit and face.copies > 1] for suit in alphabet.suits]
    in_turn = [face for faces in zip_longest(*suits) for face in faces if face]
    for face in [*in_turn, *(face for face in alphabet.faces if face.copies == 1)]:
        copies[face] += min(face.copies, rest)
        rest -= min(face.copies, rest)
    yield f"deck:\n  faces:  # {size} tiles, one for each spot\n"
    yield from (f"    - {_written(face, count)}\n" for face, count in copies.items() if count)


def _written(face: OwnFace, copies: int) -> str:
    rank = "" if face.rank == face.name else f", rank: {face.rank}"
    return f"{{name: {face.name}, label: {face.label}, suit: {face.suit}{rank}, copies: {copies}}}"

"""Each shape as a list of spots: where its cards lie, and which cover which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from typing import Literal

from patience.common.records import record
from patience.rules.overlap import Box, covers_by_layer, nearby
from patience.spec.models import Variant
from patience.spec.shapes import Free, Grid, Overlapping, Picture, Piles, Pyramid, Shape
from patience.spec.tree import Path

Zone = Literal["tableau", "reserve", "stock", "waste", "supply", "discard"]
Sides = tuple[tuple[int, ...], tuple[int, ...]]  # the neighbours on the left, and on the right

PITCH = 1.1  # from one card to its neighbour, across or down
OVERLAP = 0.5  # from one overlapping row to the next
FAN = 0.28  # from one card of a pile to the next
_NEAR = 1.25  # spots further apart than this do not touch
_ROUNDING = 0.005
_MOST_FANNED = 12
_GROWTH = 7


@dataclass(frozen=True)
class Spot:
    """One place of a new shape.

    `x` and `y` are in card widths and heights. `covered_by` holds positions in the shape's list of spots, and `cards`
    says how many are dealt here. `angle` turns it clockwise, in degrees. With `face_down`, its cards lie so until free.
    `names` holds words that a variant's keys may call it by.
    """

    x: float
    y: float
    covered_by: tuple[int, ...] = ()
    cards: int = 1
    angle: float = 0
    face_down: bool = False
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cell:
    """An extra place in the reserve, empty at the deal.

    With `matches`, its top card is free and pairs like any other. With `refills`, `gaps` fills it after the tableau.
    """

    matches: bool = False
    refills: bool = False


@record
class Figure:
    """A shape, laid out. Its spots lie in a frame of their own, so where it is drawn changes no rule."""

    zone: Zone
    name: str
    spots: tuple[Spot, ...]
    row_pitch: float
    fanned: int  # how many cards may show under a pile's top card
    at: tuple[float, float] | None
    layer: int
    face_down: bool
    pair_with_cover: bool
    free_when_any: bool
    distinct_ranks: bool
    orientation: str | None
    exposure: str | None
    sides: tuple[Sides, ...]  # by spot, with `open_side`

    def rows(self) -> list[list[int]]:
        """The spots of each row, from the top and from the left."""
        rows: dict[float, list[int]] = {}
        for number, spot in sorted(enumerate(self.spots), key=lambda item: (round(item[1].y, 3), item[1].x)):
            rows.setdefault(round(spot.y, 3), []).append(number)
        return list(rows.values())

    def neighbours(self) -> list[list[int]]:
        """For each spot, those that touch it, itself included."""
        return nearby([(spot.x, spot.y) for spot in self.spots], _NEAR + 0.001, self.row_pitch + 0.011)


def shapes_of(variant: Variant) -> list[tuple[Zone, Path, Shape]]:
    zones: dict[Zone, tuple[Shape, ...]] = {"tableau": variant.tableau, "reserve": variant.reserve}
    return [(zone, (zone, number), shape) for zone, shapes in zones.items() for number, shape in enumerate(shapes)]


def size_of(shape: Shape) -> tuple[int, int]:
    """A built-in shape's places and cards, worked out without laying it out."""
    places = 0
    match shape:
        case Pyramid():
            places = shape.rows * (shape.rows + 1) // 2
        case Picture():
            places = shape.picture.count("o") + shape.picture.count("x")
        case Free():
            places = len(shape.spots)
        case Grid():
            places = shape.count or shape.rows * shape.columns
        case Piles():
            places = shape.count or len(shape.cards)
            return places, sum(shape.cards) * (places // len(shape.cards))
    return places, places


def lay(shape: Shape, zone: Zone, given: Sequence[Spot], grows: bool) -> Figure:
    """`given` holds a plugin's spots for it. If it `grows`, cards are dealt onto it in play and need room."""
    pitch, fanned = OVERLAP, 0
    match shape:
        case Pyramid():
            lengths = range(1, shape.rows + 1) if shape.orientation == "upright" else range(shape.rows, 0, -1)
            spots = _overlapping([[shape.rows - length + 2 * n for n in range(length)] for length in lengths], shape)
        case Picture():
            rows = shape.picture.splitlines()
            spots = _overlapping([[column for column, mark in enumerate(row) if mark != "."] for row in rows], shape)
            marks = [mark for mark in shape.picture if mark in "ox"]
            spots = [replace(spot, face_down=mark == "x") for spot, mark in zip(spots, marks, strict=True)]
        case Free():
            own, pitch = shape.spots, _NEAR
            covers = covers_by_layer([Box(*spot.at, spot.angle) for spot in own], [spot.layer for spot in own])
            spots = [
                Spot(*spot.at, over, 1, spot.angle, spot.face_down, spot.name or ())
                for spot, over in zip(own, covers, strict=True)
            ]
        case Grid():
            spots = _in_rows([1] * size_of(shape)[0], shape.columns, pitch := PITCH)
        case Piles():
            cards = list(shape.cards) * (size_of(shape)[0] // len(shape.cards))
            fanned = min(max(max(cards) - 1, _GROWTH if grows else 0), _MOST_FANNED)
            spots = _in_rows(cards, shape.columns or len(cards), pitch := PITCH + FAN * fanned)
        case _:
            spots, pitch = list(given), _NEAR
            fanned = min(max(0, max(spot.cards for spot in spots) - 1), _MOST_FANNED)
    keys = {key: getattr(shape, key) for key in type(shape).model_fields}
    return Figure(
        zone,
        shape.shape,
        tuple(spots),
        pitch,
        fanned,
        shape.at,
        shape.layer or 0,
        shape.face_down,
        pair_with_cover=keys.get("pair_with_cover", False),
        free_when_any=keys.get("free_when") == "any",
        distinct_ranks=keys.get("distinct_ranks", False),
        orientation=keys.get("orientation"),
        exposure=keys.get("exposure"),
        sides=tuple(_sides(shape)) if isinstance(shape, Free) and shape.open_side else (),
    )


def _sides(shape: Free) -> Iterator[Sides]:
    spots = shape.spots
    for spot, near in zip(spots, nearby([spot.at for spot in spots], 1 + _ROUNDING, 1 - _ROUNDING), strict=True):
        across = {other: spots[other].at[0] - spot.at[0] for other in near if spots[other].layer == spot.layer}
        left, right = (tuple(other for other, x in across.items() if x * way > 1 - _ROUNDING) for way in (-1, 1))
        yield left, right


def _in_rows(cards: list[int], columns: int, pitch: float) -> list[Spot]:
    return [Spot(n % columns * PITCH, n // columns * pitch, (), count) for n, count in enumerate(cards)]


def _overlapping(rows: list[list[int]], shape: Overlapping) -> list[Spot]:
    """Rows of positions, in half cards."""
    numbers = {cell: n for n, cell in enumerate((row, half) for row, halves in enumerate(rows) for half in halves)}
    towards_free = 1 if shape.exposure == "bottom-up" else -1
    spots = []
    for row, half in numbers:
        near = [(row + towards_free, half + step) for step in (-1, 0, 1)]
        spots.append(Spot(half * PITCH / 2, row * OVERLAP, tuple(numbers[cell] for cell in near if cell in numbers)))
    return spots


def depths(covers: Sequence[Sequence[int]]) -> dict[int, int]:
    """For each spot, the longest chain of covers on top of it. Raises `CycleError` if one has no end."""
    depth: dict[int, int] = {}
    for number in TopologicalSorter(dict(enumerate(covers))).static_order():
        depth[number] = max((depth[cover] + 1 for cover in covers[number]), default=0)
    return depth

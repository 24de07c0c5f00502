"""Where the places of a layout are drawn on the table."""

from dataclasses import dataclass, replace
from graphlib import CycleError

from patience.common.records import record
from patience.rules.layout import Layout
from patience.rules.overlap import Box
from patience.rules.shapes import FAN, PITCH, Zone, depths
from patience.rules.stock import StockRules

_MARGIN = 0.3  # between shapes
_WASTE_FAN = 0.34


@dataclass(frozen=True, slots=True)
class Place:
    """Somewhere that cards lie.

    `id` is `t0`..., `r0`..., `stock`, `w0`..., `supply` or `discard`, and `zone` is `tableau`, `reserve`, `stock`,
    `waste`, `supply` or `discard`. The supply is off the table: do not draw it. `row` and `column` count from 0 within
    its shape. `x` and `y` give the top left corner in card widths and heights, and a higher `z` is drawn later.
    `covered_by` holds the ids of the places that cover it. `angle` is how far its cards are turned, in degrees
    clockwise about their centre. `names` holds the words of its spot's `name`.
    """

    id: str
    zone: Zone
    row: int
    column: int
    x: float
    y: float
    z: int = 0
    covered_by: tuple[str, ...] = ()
    angle: float = 0
    names: tuple[str, ...] = ()


@record
class Room:
    """A place, with the space that its cards may take."""

    place: Place
    fanned: int = 0  # how many cards may show under the top one
    bottom_apart: bool = False

    @property
    def sideways(self) -> bool:
        """Whether its cards spread to the right, and not downwards."""
        return self.place.zone in ("waste", "stock")

    @property
    def step(self) -> float:
        return _WASTE_FAN if self.sideways else FAN

    def box(self) -> Box:
        return Box(self.place.x, self.place.y, self.place.angle, 1 + FAN * self.fanned)

    def corner(self) -> tuple[float, float]:
        """The top left corner."""
        return self.box().bounds()[:2]

    def extent(self) -> tuple[float, float]:
        """The bottom right corner."""
        if self.sideways:
            return self.place.x + 1 + _WASTE_FAN * (self.fanned + (1.5 if self.bottom_apart else 0)), self.place.y + 1
        return self.box().bounds()[2:] if self.place.angle else (self.place.x + 1, self.place.y + 1 + FAN * self.fanned)

    def positions(self, count: int) -> list[tuple[float, float]]:
        """Where each of `count` cards lies, bottom first. A long pile closes up to stay in its room."""
        x, y = self.place.x, self.place.y
        if not (self.fanned or self.bottom_apart):
            return [(x, y)] * count
        if not self.sideways:
            step = FAN * min(1, self.fanned / max(1, count - 1))
            return [(x, round(y + step * depth, 3)) for depth in range(count)]
        squared = max(int(self.bottom_apart), count - 1 - self.fanned)
        steps = [max(0, depth - squared) + (1.5 if self.bottom_apart and depth else 0) for depth in range(count)]
        return [(round(x + _WASTE_FAN * step, 3), y) for step in steps]


def is_layered(layout: Layout) -> bool:
    """Whether cards may lie anywhere and on one another, and not just in rows."""
    return any(figure.name == "free" or figure.layer for figure in layout.figures)


def arrange(layout: Layout, stock: StockRules) -> tuple[Room, ...]:
    """A room for each pile, with the table's corner at 0, 0 and one drawing order for all."""
    rooms = _zone(layout, "tableau", [])
    rooms += _zone(layout, "reserve", rooms)
    rooms += _last_row(layout, stock, rooms)
    left, top = min(room.corner()[0] for room in rooms), min(room.corner()[1] for room in rooms)
    try:
        depth = depths([pile.covers + (pile.lies_under or ()) for pile in layout.piles])
    except CycleError:  # `covered_by` goes against the layers
        depth = depths([pile.covers for pile in layout.piles])
    if layout.supply:
        depth[layout.supply] = len(rooms)
    order = {number: z for z, number in enumerate(sorted(range(len(rooms)), key=lambda number: -depth[number]))}

    def settled(number: int, place: Place) -> Place:
        covers = tuple(layout.ids[cover] for cover in layout.piles[number].covers)
        return replace(place, x=round(place.x - left, 3), y=round(place.y - top, 3), z=order[number], covered_by=covers)

    return tuple(replace(room, place=settled(number, room.place)) for number, room in enumerate(rooms))


def _zone(layout: Layout, zone: Zone, above: list[Room]) -> list[Room]:
    rooms: list[Room] = []
    figures = {number: figure for number, figure in enumerate(layout.figures) if figure.zone == zone}
    for number, figure in figures.items():
        right = max((room.extent()[0] for room in rooms), default=-_MARGIN)
        x, y = figure.at or (right + _MARGIN, _bottom(above) + _MARGIN if above else 0)
        corners = [Box(spot.x, spot.y, 0 if figure.at else spot.angle).bounds() for spot in figure.spots]
        left, top = min(corner[0] for corner in corners), min(corner[1] for corner in corners)
        rows = [[figure.spots[spot].x for spot in row] for row in figure.rows()]
        for pile, spot in zip(layout.of_figure(number), figure.spots, strict=True):
            place = Place(pile.id, zone, pile.row, rows[pile.row].index(spot.x), x + spot.x - left, y + spot.y - top)
            rooms.append(Room(replace(place, angle=spot.angle, names=spot.names), figure.fanned))
    if above and rooms and not any(figure.at for figure in figures.values()):
        return _moved(rooms, _middle(above) - _middle(rooms))
    return rooms


def _last_row(layout: Layout, stock: StockRules, above: list[Room]) -> list[Room]:
    """Beneath the layout: stock, wastes, cells, discard."""
    piles, placed = layout.piles[len(above) :], dict[str, Room]()
    x, y, last = 0.0, _bottom(above) + _MARGIN, ""
    fanned = 2 if max(stock.draws) > 1 else int(stock.beneath)
    zones: tuple[Zone, ...] = ("stock", "waste", "reserve", "discard")
    for zone in zones:
        for column, pile in enumerate(pile for pile in piles if pile.zone == zone):
            if last not in ("", zone) and zone != "waste":
                x += _MARGIN
            place = Place(pile.id, zone, 0, column, x, y)
            placed[pile.id] = Room(place, fanned, stock.bottom_free) if zone == "waste" else Room(place)
            if zone == "stock" and stock.open > 1:  # the rest show beside the open cards, to be clicked for a draw
                placed[pile.id] = Room(place, min(stock.open, pile.dealt - 1))
            if pile.on_table:
                x, last = placed[pile.id].extent()[0] + PITCH - 1, zone
    placed["supply"] = Room(replace(placed["stock"].place, id="supply", zone="supply"))
    row = [placed[pile.id] for pile in piles]
    return _moved(row, _middle(above) - _middle(row))


def _moved(rooms: list[Room], right: float) -> list[Room]:
    return [replace(room, place=replace(room.place, x=room.place.x + right)) for room in rooms]


def _middle(rooms: list[Room]) -> float:
    return (min(room.corner()[0] for room in rooms) + max(room.extent()[0] for room in rooms)) / 2


def _bottom(rooms: list[Room]) -> float:
    return max(room.extent()[1] for room in rooms)

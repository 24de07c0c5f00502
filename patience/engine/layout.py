"""Shapes, cells, stock, wastes and discard, arranged on one table."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from patience.common import limits
from patience.common.words import counted
from patience.engine.plugins import Hooks
from patience.engine.shapes import FAN, PITCH, Laid, lay, lay_by_plugin, layers, size_of
from patience.plugin import Cell
from patience.spec.models import Grid, Piles, PluginShape, Pyramid, Shape, Variant
from patience.spec.tree import Finding, Path

Zone = Literal["tableau", "reserve", "stock", "waste", "discard"]

_MARGIN = 0.3  # between shapes
_WASTE_FAN = 0.34
_SLACK = 0.01


@dataclass(frozen=True, slots=True)
class Place:
    """Somewhere that cards lie.

    `id` is `t0`..., `r0`..., `stock`, `w0`... or `discard`, and `zone` is `tableau`, `reserve`, `stock`, `waste` or
    `discard`. `row` and `column` count from 0 within its shape. `x` and `y` give the top left corner in card widths and
    heights, and a higher `z` is drawn later. `covered_by` holds the ids of the places that overlap it.
    """

    id: str
    zone: Zone
    row: int
    column: int
    x: float
    y: float
    z: int = 0
    covered_by: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Pile:
    """What the engine knows of a place. Piles are known by number: tableau, reserve, stock, wastes, discard."""

    place: Place
    shape: int = -1  # piles of one shape share it; the rest have none
    dealt: int = 0
    covers: tuple[int, ...] = ()  # the piles that cover this one
    fanned: int = 0
    row_pitch: float = 0
    free_when_any: bool = False
    pair_with_cover: bool = False
    face_down: bool = False
    distinct_ranks: bool = False
    bottom_free: bool = False
    matches: bool = True
    refills: bool = False

    def touches(self, other: "Pile") -> bool:
        across, down = abs(self.place.x - other.place.x), abs(self.place.y - other.place.y)
        return self.shape == other.shape >= 0 and across <= 1.25 and down <= self.row_pitch + _SLACK

    def lines(self) -> set[tuple[int, str, float]]:
        """The row and the column that it lies in."""
        return {(self.shape, "row", self.place.y), (self.shape, "column", self.place.x)} if self.shape >= 0 else set()

    def extent(self) -> tuple[float, float]:
        """The bottom right corner of the room that its cards may take."""
        if self.place.zone == "waste":
            return self.place.x + 1 + _WASTE_FAN * (self.fanned + 1.5 * self.bottom_free), self.place.y + 1
        return self.place.x + 1, self.place.y + 1 + FAN * self.fanned

    def positions(self, count: int) -> list[tuple[float, float]]:
        """Where each of `count` cards lies, bottom first. A long pile closes up to stay in its room."""
        x, y = self.place.x, self.place.y
        if not (self.fanned or self.bottom_free):
            return [(x, y)] * count
        if self.place.zone != "waste":
            step = FAN * min(1, self.fanned / max(1, count - 1))
            return [(x, round(y + step * depth, 3)) for depth in range(count)]
        squared = max(int(self.bottom_free), count - 1 - self.fanned)
        steps = [max(0, depth - squared) + 1.5 * (self.bottom_free and depth > 0) for depth in range(count)]
        return [(round(x + _WASTE_FAN * step, 3), y) for step in steps]


class _Part(NamedTuple):
    zone: Zone
    path: Path
    shape: Shape


def build_layout(variant: Variant, hooks: Hooks, findings: list[Finding]) -> tuple[Pile, ...] | None:
    """Every pile of the game, or None if `findings` has gained the reason why there can be none."""
    zones: dict[Zone, tuple[Shape, ...]] = {"tableau": variant.tableau, "reserve": variant.reserve}
    parts = [_Part(zone, (zone, n), shape) for zone, shapes in zones.items() for n, shape in enumerate(shapes)]
    custom = {
        p.path: lay_by_plugin(p.shape, p.path, hooks, findings) for p in parts if isinstance(p.shape, PluginShape)
    }
    sizes = [
        (len(laid.spots), sum(spot.cards for spot in laid.spots)) if (laid := custom.get(p.path)) else size_of(p.shape)
        for p in parts
    ]
    cells = [(hook.plugin, hook.items(Cell) or []) for hook in hooks.places]
    undealt = len(variant.deck.faces()) - sum(cards for _, cards in sizes)
    wastes = variant.waste.piles if undealt > 0 and variant.deal_to == "waste" else 0
    if finding := _too_large(variant, parts, sizes, wastes + sum(len(own) for _, own in cells)):
        findings.append(finding)
        return None
    if None in custom.values():
        return None

    piles: list[Pile] = []
    for zone in zones:
        grows = zone == "tableau" == variant.deal_to
        shapes = [(p.shape, custom.get(p.path) or lay(p.shape, grows)) for p in parts if p.zone == zone]
        piles += _zone(zone, shapes, piles)
    reserves = sum(pile.place.zone == "reserve" for pile in piles)
    row: list[Pile] = []
    for plugin, own in cells:
        plugin.places = tuple(f"r{reserves + len(row) + n}" for n in range(len(own)))
        for name, cell in zip(plugin.places, own, strict=True):
            row.append(Pile(Place(name, "reserve", 0, len(row), 0, 0), matches=cell.matches, refills=cell.refills))
    row.append(Pile(Place("stock", "stock", 0, 0, 0, 0), dealt=undealt))
    fanned = 2 if variant.stock.draw > 1 else int("beneath" in variant.waste.pairs_with)
    for n in range(wastes):
        row.append(Pile(Place(f"w{n}", "waste", 0, n, 0, 0), fanned=fanned, bottom_free=variant.waste.bottom_free))
    row.append(Pile(Place("discard", "discard", 0, 0, 0, 0)))
    return _finished(piles + _under(piles, row))


def _too_large(variant: Variant, parts: list[_Part], sizes: list[tuple[int, int]], extra: int) -> Finding | None:
    places, cards = sum(size[0] for size in sizes) + extra, sum(size[1] for size in sizes)
    deck = len(variant.deck.faces())
    _, path, shape = parts[sizes.index(max(sizes, key=lambda size: size[1] if cards > deck else size[0]))]
    path = (*path, "rows" if isinstance(shape, Pyramid | Grid) else "count" if isinstance(shape, Piles) else "picture")
    if places > limits.PLACES:
        return Finding(path, f"the game would have {places:,} places, which is past the limit of {limits.PLACES}")
    if cards <= deck:
        return None
    needs = f"{shape.rows} rows need" if len(parts) == 1 and isinstance(shape, Pyramid) else "the layout needs"
    decks = -(-cards * variant.deck.count // deck)
    more = f", or set `deck: {{count: {decks}}}`" if decks <= limits.DECKS else ""
    return Finding(path, f"{needs} {counted(cards, 'card')}, and the deck has {deck}: make the layout smaller{more}")


def _zone(zone: Zone, shapes: list[tuple[Shape, Laid]], above: list[Pile]) -> list[Pile]:
    piles: list[Pile] = []
    top = _bottom(above) + _MARGIN if above else 0
    right = -_MARGIN
    for shape, laid in shapes:
        x, y = shape.at or (right + _MARGIN, top)
        piles += _shape(zone, shape, laid, x, y, len(piles), len(above) + len(piles))
        right = max(pile.extent()[0] for pile in piles)
    if above and piles and not any(shape.at for shape, _ in shapes):
        return _moved(piles, _middle(above) - _middle(piles), 0)
    return piles


def _shape(zone: Zone, shape: Shape, laid: Laid, x: float, y: float, first_id: int, first_pile: int) -> list[Pile]:
    left, top = min(spot.x for spot in laid.spots), min(spot.y for spot in laid.spots)
    rows: dict[float, list[float]] = {}
    for spot in sorted(laid.spots, key=lambda spot: (round(spot.y, 3), spot.x)):
        rows.setdefault(round(spot.y, 3), []).append(spot.x)
    row_numbers = {at: number for number, at in enumerate(rows)}
    depth = layers(laid.spots)
    piles = []
    for number, spot in enumerate(laid.spots):
        covers = sorted(set(spot.covered_by))
        at = round(spot.y, 3)
        place = Place(
            id=f"{zone[0]}{first_id + number}",
            zone=zone,
            row=row_numbers[at],
            column=rows[at].index(spot.x),
            x=x + spot.x - left,
            y=y + spot.y - top,
            z=-depth[number],
            covered_by=tuple(f"{zone[0]}{first_id + cover}" for cover in covers),
        )
        pile = Pile(
            place,
            shape=first_pile,
            dealt=spot.cards,
            covers=tuple(first_pile + cover for cover in covers),
            fanned=laid.fanned,
            row_pitch=laid.row_pitch,
            free_when_any=getattr(shape, "free_when", "all") == "any",
            pair_with_cover=getattr(shape, "pair_with_cover", False),
            face_down=shape.face_down,
            distinct_ranks=getattr(shape, "distinct_ranks", False),
            refills=zone == "tableau",
        )
        piles.append(pile)
    return piles


def _under(above: list[Pile], row: list[Pile]) -> list[Pile]:
    """The row beneath the layout: stock, wastes, cells, discard."""
    placed: dict[str, Pile] = {}
    x, zone = 0.0, ""
    for pile in sorted(row, key=lambda pile: ("stock", "waste", "reserve", "discard").index(pile.place.zone)):
        x += _MARGIN * (zone not in ("", pile.place.zone) and pile.place.zone != "waste")
        placed[pile.place.id] = _moved([pile], x, _bottom(above) + _MARGIN)[0]
        if pile.place.zone != "stock" or pile.dealt:
            x, zone = placed[pile.place.id].extent()[0] + PITCH - 1, pile.place.zone
    row = [placed[pile.place.id] for pile in row]
    return _moved(row, _middle(above) - _middle(row), 0)


def _finished(piles: list[Pile]) -> tuple[Pile, ...]:
    """With the table's corner at 0, 0 and one drawing order for all."""
    left, top = min(pile.place.x for pile in piles), min(pile.place.y for pile in piles)
    order = {number: z for z, number in enumerate(sorted(range(len(piles)), key=lambda n: piles[n].place.z))}

    def settled(place: Place, z: int) -> Place:
        return replace(place, x=round(place.x - left, 3), y=round(place.y - top, 3), z=z)

    return tuple(replace(pile, place=settled(pile.place, order[number])) for number, pile in enumerate(piles))


def _moved(piles: list[Pile], x: float, y: float) -> list[Pile]:
    return [replace(pile, place=replace(pile.place, x=pile.place.x + x, y=pile.place.y + y)) for pile in piles]


def _middle(piles: list[Pile]) -> float:
    return (min(pile.place.x for pile in piles) + max(pile.extent()[0] for pile in piles)) / 2


def _bottom(piles: list[Pile]) -> float:
    return max(pile.extent()[1] for pile in piles)

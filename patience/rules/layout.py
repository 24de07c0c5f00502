"""The places of a game, and how they stand to one another. Where they are drawn is in `drawing.py`."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError
from itertools import accumulate, pairwise

from patience.common import limits
from patience.common.bits import bits
from patience.common.records import record
from patience.common.words import counted, did_you_mean, quoted
from patience.rules.complete import Whole
from patience.rules.overlap import Box, covers_by_layer
from patience.rules.shapes import Figure, Zone, depths, lay, shapes_of
from patience.spec.fields import ID, ZONES, place_word
from patience.spec.models import Variant
from patience.spec.shapes import Free, Pyramid, Shape
from patience.spec.tree import Finding, Path


@record
class Pile:
    """What the engine knows of a place. Piles go by number: tableau, reserve, stock, wastes, supply, discard."""

    id: str
    zone: Zone
    figure: int = -1  # cells, the stock, wastes and the discard are of none
    dealt: int = 0
    covers: tuple[int, ...] = ()  # the piles that cover this one
    touches: tuple[int, ...] = ()
    row: int = -1  # piles of one figure with the same `row`, or the same `column`, lie in a line
    column: float = -1
    free_when_any: bool = False
    pair_with_cover: bool = False
    face_down: bool = False
    distinct_ranks: bool = False
    matches: bool = True
    refills: bool = False
    on_table: bool = True  # the supply is not, nor is a stock that has no cards and no action
    names: tuple[str, ...] = ()
    left: tuple[int, ...] = ()  # with `open_side`, its neighbours, if it has some on both sides
    right: tuple[int, ...] = ()
    lies_under: tuple[int, ...] | None = None  # the piles that overlap it, where `covered_by` names other covers

    def is_among(self, words: Sequence[str]) -> bool:
        return self.id in words or self.zone in words or any(place_word(name) in words for name in self.names)

    def is_flanked(self, filled: int) -> bool:
        return bool(filled & bits(self.left) and filled & bits(self.right))

    def lines(self) -> set[tuple[int, str, float]]:
        return {(self.figure, "row", self.row), (self.figure, "column", self.column)} if self.figure >= 0 else set()


@record
class Layout:
    figures: tuple[Figure, ...]
    piles: tuple[Pile, ...]
    ids: tuple[str, ...]
    numbers: Mapping[str, int]
    dealt: tuple[range, ...]  # the indexes of the cards that go to each pile
    card_count: int  # those that come from the deck
    all_cards: int  # with the supply's, which follow them
    tableau: tuple[int, ...]
    stock: int
    wastes: tuple[int, ...]
    supply: int | None
    discard: int
    mask: int  # a bit for each pile of the tableau and the reserve
    cover_masks: tuple[int, ...]
    pair_with_cover: bool  # anywhere
    pairs_under: tuple[tuple[int, ...], ...]  # the piles whose card may pair with this one, once it is their last cover
    uncovered: Callable[[int], tuple[int, ...]]  # piles, from the bits of those that have cards
    free_piles: Callable[[int], tuple[int, ...]]  # the same, less those that are blocked on both sides

    @property
    def stock_on_table(self) -> bool:
        return self.piles[self.stock].on_table

    def zone(self, name: str) -> tuple[int, ...]:
        return tuple(number for number, pile in enumerate(self.piles) if pile.zone == name)

    def of_figure(self, figure: int) -> list[Pile]:
        return [pile for pile in self.piles if pile.figure == figure]

    def cards_dealt_to(self, piles: Iterable[int]) -> int:
        """A bit for each index."""
        return bits(card for pile in piles for card in self.dealt[pile])

    def piles_dealt(self, cards: int) -> list[int]:
        """Those that are dealt any of these cards, which are given as bits."""
        return [pile for pile, dealt in enumerate(self.dealt) if cards & bits(dealt)]

    def shown(self, place: object) -> int | None:
        """The pile with this id, if it is on the table. A game without a stock has a pile for one, but no place."""
        number = self.numbers.get(place) if isinstance(place, str) else None
        return number if number is not None and self.piles[number].on_table else None


def piles_named(layout: Layout, words: Sequence[str], path: Path, findings: list[Finding]) -> tuple[int, ...]:
    """Those of some zones, ids and names, in order."""
    names = {place_word(name) for pile in layout.piles for name in pile.names}
    for word in words:
        if word in ZONES or word in layout.numbers or word in names:
            continue
        if re.fullmatch(ID, word):
            zone = [id for id in layout.ids if id[0] == word[0] and id[-1].isdigit()]
            has = f"its ids there run from {zone[0]} to {zone[-1]}" if zone else "it has no such zone"
            zones = tuple((name,) for name in ("tableau", "reserve", "waste") if name[0] == word[0])
            findings.append(Finding(path, f"`{word}` is not a place in this game: {has}", or_at=zones))
        else:
            advice = did_you_mean(word, [*ZONES, *names]) or "write a zone, an id such as `t0`, or a spot's `name`"
            findings.append(Finding(path, f"{quoted(word)} is not a place in this game: {advice}"))
    return tuple(number for number, pile in enumerate(layout.piles) if pile.is_among(words))


def compile_layout(whole: Whole, deck: int, findings: list[Finding]) -> Layout | None:
    """For a `deck` of so many cards. None if `findings` has gained the reason why there can be no layout."""
    variant, given, sizes, cells, *_ = whole
    undealt = deck - sum(cards for _, cards in sizes)
    undealt = undealt if variant.stock.cards is None else min(undealt, variant.stock.cards)
    wastes = variant.waste.piles if undealt > 0 and variant.deal_to == "waste" else 0
    if finding := _too_large(variant, deck, sizes, wastes, len(cells)):
        findings.append(finding)
        return None
    figures = [
        lay(shape, zone, given.get(path, ()), zone == variant.deal_to) for zone, path, shape in shapes_of(variant)
    ]
    piles = list(_piles(figures))
    reserves = sum(pile.zone == "reserve" for pile in piles)
    piles += [Pile(f"r{n}", "reserve", matches=c.matches, refills=c.refills) for n, c in enumerate(cells, reserves)]
    if gather := variant.gather:
        piles = [replace(pile, matches=False) if pile.is_among(gather.at) else pile for pile in piles]
    closes_gaps = bool(variant.gaps.steps) and variant.gaps.when == "on-stock"
    piles.append(Pile("stock", "stock", dealt=undealt, on_table=undealt > 0 or closes_gaps))
    piles += [Pile(f"w{number}", "waste") for number in range(wastes)]
    if variant.supply:
        piles.append(Pile("supply", "supply", dealt=sum(variant.supply.values()), on_table=False))
    return _layout(figures, [*piles, Pile("discard", "discard")])


def with_layers(layout: Layout, boxes: Sequence[Box]) -> Layout:
    """With each shape covering what it overlaps of those on lower layers, as the piles lie in `boxes`."""
    layers = [layout.figures[pile.figure].layer for pile in layout.piles if pile.figure >= 0]
    piles = list(layout.piles)
    for number, covers in enumerate(covers_by_layer(boxes[: len(layers)], layers)):
        piles[number] = replace(piles[number], covers=tuple(sorted(piles[number].covers + covers)))
    return _layout(layout.figures, piles)


def with_named_covers(layout: Layout, variant: Variant, findings: list[Finding]) -> Layout:
    """With each spot's `covered_by` in place of what overlaps it."""
    piles, paths = list(layout.piles), dict[int, Path]()
    for figure, (_, path, shape) in enumerate(shapes_of(variant)):
        own = zip(shape.spots, layout.of_figure(figure), strict=True) if isinstance(shape, Free) else ()
        for index, (spot, pile) in enumerate(own):
            if spot.covered_by is not None:
                at = paths[layout.numbers[pile.id]] = (*path, "spots", index, "covered_by")
                covers = piles_named(layout, spot.covered_by, at, findings)
                if any(cover >= layout.stock for cover in covers):
                    findings.append(Finding(at, "a waste covers nothing: name places of the tableau or the reserve"))
                piles[layout.numbers[pile.id]] = replace(pile, covers=covers, lies_under=pile.covers)
    if not paths:
        return layout
    try:
        depths([pile.covers for pile in piles])
    except CycleError as error:
        circle = error.args[1]
        first, *rest = [piles[pile].names[0] if piles[pile].names else piles[pile].id for pile in circle]
        message = f"these places cover each other in a circle: {first} covers {', which covers '.join(rest)}"
        findings.append(Finding(paths[min(paths.keys() & circle)], message))
        return layout
    return _layout(layout.figures, piles)


def _too_large(variant: Variant, deck: int, sizes: list[tuple[int, int]], wastes: int, cells: int) -> Finding | None:
    places, cards = sum(size[0] for size in sizes) + wastes + cells, sum(size[1] for size in sizes)
    shapes = [(size, _sizing(path, shape)) for size, (_, path, shape) in zip(sizes, shapes_of(variant), strict=True)]
    if places > limits.PLACES:
        parts = [(size[0], paths) for size, paths in shapes] + [(wastes, [("waste", "piles")]), (cells, [("plugins",)])]
        path, *others = _largest_first(parts)
        message = f"the game would have {places:,} places, which is past the limit of {limits.PLACES}"
        return Finding(path, message, or_at=tuple(others))
    if cards <= deck:
        return None
    shape = variant.tableau[0]
    path, *others = _largest_first([(size[1], paths) for size, paths in shapes])
    others += [("deck", key) for key in ("ranks", "suits", "count", "jokers")]
    needs = f"{shape.rows} rows need" if len(sizes) == 1 and isinstance(shape, Pyramid) else "the layout needs"
    jokers = variant.deck.jokers
    decks = -((jokers - cards) * variant.deck.count // (deck - jokers))
    more = f", or set `deck: {{count: {decks}}}`" if decks <= limits.DECKS else ""
    if variant.deck.cards:
        path, others = ("deck", "cards"), [path, *others]
    message = f"{needs} {counted(cards, 'card')}, and the deck has {deck}: make the layout smaller{more}"
    return Finding(path, message, or_at=tuple(others))


def _sizing(path: Path, shape: Shape) -> list[Path]:
    """The keys that say how large a shape is."""
    keys = [key for key in ("rows", "count", "picture", "spots", "cards", "columns") if getattr(shape, key, None)]
    return [(*path, key) for key in keys if key in type(shape).model_fields] or [path]


def _largest_first(parts: Sequence[tuple[int, Sequence[Path]]]) -> list[Path]:
    return [path for size, paths in sorted(parts, key=lambda part: -part[0]) if size for path in paths]


def _piles(figures: Sequence[Figure]) -> Iterator[Pile]:
    placed = {"tableau": 0, "reserve": 0}
    for number, figure in enumerate(figures):
        first = sum(placed.values())
        row_of = {spot: row for row, spots in enumerate(figure.rows()) for spot in spots}
        for index, (spot, neighbours) in enumerate(zip(figure.spots, figure.neighbours(), strict=True)):
            left, right = figure.sides[index] if figure.sides and all(figure.sides[index]) else ((), ())
            yield Pile(
                f"{figure.zone[0]}{placed[figure.zone] + index}",
                figure.zone,
                number,
                dealt=spot.cards,
                covers=tuple(first + cover for cover in sorted(set(spot.covered_by))),
                touches=tuple(first + other for other in neighbours),
                row=row_of[index],
                column=round(spot.x, 3),
                free_when_any=figure.free_when_any,
                pair_with_cover=figure.pair_with_cover,
                face_down=figure.face_down or spot.face_down,
                distinct_ranks=figure.distinct_ranks,
                refills=figure.zone == "tableau",
                names=spot.names,
                left=tuple(first + other for other in left),
                right=tuple(first + other for other in right),
            )
        placed[figure.zone] += len(figure.spots)


def _layout(figures: Sequence[Figure], piles: Sequence[Pile]) -> Layout:
    numbers = {pile.id: number for number, pile in enumerate(piles)}
    stock, discard = numbers["stock"], numbers["discard"]
    masks = tuple(bits(pile.covers) for pile in piles)
    pairs_under: list[list[int]] = [[] for _ in piles]
    for number, pile in enumerate(piles):
        for cover in pile.covers if pile.pair_with_cover else ():
            pairs_under[cover].append(number)
    tests = [(number, 1 << number, 1 << number | masks[number]) for number in range(stock) if piles[number].matches]
    when_any = [number for number, pile in enumerate(piles) if pile.free_when_any and len(pile.covers) > 1]

    @functools.lru_cache(2048)  # the same few patterns come up again and again
    def uncovered(filled: int) -> tuple[int, ...]:
        free = [number for number, itself, with_covers in tests if filled & with_covers == itself]
        if when_any:
            free = sorted({*free, *[number for number in when_any if filled >> number & 1 and masks[number] & ~filled]})
        return tuple(free)

    sides = [(bits(pile.left), bits(pile.right)) for pile in piles]

    def with_an_open_side(filled: int) -> tuple[int, ...]:
        return tuple([pile for pile in uncovered(filled) if not (filled & sides[pile][0] and filled & sides[pile][1])])

    return Layout(
        tuple(figures),
        tuple(piles),
        ids=tuple(numbers),
        numbers=numbers,
        dealt=tuple(range(*ends) for ends in pairwise(accumulate((pile.dealt for pile in piles), initial=0))),
        card_count=sum(pile.dealt for pile in piles if pile.zone != "supply"),
        all_cards=sum(pile.dealt for pile in piles),
        tableau=tuple(number for number, pile in enumerate(piles) if pile.zone == "tableau"),
        stock=stock,
        wastes=tuple(range(stock + 1, numbers.get("supply", discard))),
        supply=numbers.get("supply"),
        discard=discard,
        mask=(1 << stock) - 1,
        cover_masks=masks,
        pair_with_cover=any(pile.pair_with_cover for pile in piles),
        pairs_under=tuple(map(tuple, pairs_under)),
        uncovered=uncovered,
        free_piles=with_an_open_side if any(pile.left for pile in piles) else uncovered,
    )

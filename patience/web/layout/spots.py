"""The gestures that move, add and remove a shape's cards. Each gives the new draft, and what else it has changed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import patience
from patience.rules.overlap import Box, covers_by_layer
from patience.rules.shapes import FAN, Figure, depths
from patience.spec.editing import ABSENT
from patience.spec.shapes import Free, FreeSpot
from patience.web.layout.changes import rules_changed, what_changes
from patience.web.layout.deals import Deal, seats_of
from patience.web.layout.draft import Draft, Keys, Shape
from patience.web.layout.places import recounted, renamed

Edited = tuple[Draft, list[str]]
_DEFAULTS = {name: field.default for name, field in FreeSpot.model_fields.items()}


def edited(
    draft: Draft, shape: Shape, changed: Mapping[int, Keys], removed: Collection[int], added: Sequence[Keys]
) -> Edited:
    """A change may `lift` a card some layers. Cards added without a layer lie just over what they overlap."""
    old = draft.free(shape).spots
    if any(not 0 <= spot < len(old) for spot in (*changed, *removed)):
        raise patience.PatienceError("that card is no longer in the layout")
    changed = {n: _lifted(keys, old[n]) for n, keys in changed.items()}
    kept = {n: spot.model_copy(update=changed.get(n)) for n, spot in enumerate(old) if n not in removed}
    boxes = [_box(FreeSpot.model_validate(keys)) for keys in added]
    under = [spot.layer for spot in kept.values() if any(map(_box(spot).overlaps, boxes))]
    new = [FreeSpot.model_validate({"layer": min(max(under, default=-1) + 1, 1000)} | keys) for keys in added]
    if not (kept or new):
        raise patience.PatienceError("a shape needs one card at least")
    after = draft
    if draft.free(shape).face_down and any(keys.get("face_down") is False for keys in changed.values()):
        # The shape's own key would overrule the card's, so each card is given it instead.
        changed = {n: {"face_down": True} | changed.get(n, {}) for n in kept}
        after = draft.with_shape_keys(shape, {"face_down": ABSENT})
    keys = {n: {key: _written(key, value) for key, value in own.items()} for n, own in changed.items()}
    after = after.with_spots(shape, keys, removed, [_brief(spot) for spot in new])
    after.free(shape)  # which refuses too many
    numbers = {was: [now] for now, was in enumerate(kept)}
    return _followed(draft, after, shape, [numbers.get(n, []) for n in range(len(old))], len(new))


def freed(draft: Draft, shape: Shape) -> Edited:
    """With the shape written out card by card, in the same deal order and covering one another as before."""
    figure = draft.rules.layout.figures[draft.figure(shape)]
    if not (spots := spread(figure)):
        raise patience.PatienceError("this shape has no cards to start from")
    keys = {key: value if key in Free.model_fields else ABSENT for key, value in draft.shapes[shape].items()}
    keys = {key: value for key, value in keys.items() if value is not None}
    # The new shape inherits nothing from the old one, so only the text's own keys need to go.
    after = draft.with_shape_keys(shape, {"shape": "free"})
    after = after.with_shape_keys(shape, keys | {"shape": "free", "spots": [_brief(spot) for spot in spots]})
    cards = iter(range(len(spots)))
    numbers = [[next(cards) for _ in range(spot.cards)] for spot in figure.spots]
    after, notes = _followed(draft, after, shape, numbers, 0, _odd_covers(figure, spots, numbers))
    return after, what_changes(figure) + notes


def _followed(
    before: Draft,
    after: Draft,
    shape: Shape,
    numbers: Sequence[Sequence[int]],
    added: int,
    covers: Mapping[int, list[int]] | None = None,
) -> Edited:
    """`numbers` has the new spots of each old one. `covers` are to be written out, by the new spots' numbers."""
    layout, piles, notes = before.rules.layout, before.piles(shape), list[str]()
    letter, first = layout.ids[piles[0]][0], int(layout.ids[piles[0]][1:])
    kept = sum(map(len, numbers))
    ids = {pile.id: [pile.id] for pile in layout.piles}
    ids |= {layout.ids[pile]: [f"{letter}{first + n}" for n in own] for pile, own in zip(piles, numbers, strict=True)}
    # Plugins' cells come last, and are not known while the game has an error, so these go on past the layout.
    later = range(first + len(piles), first + len(piles) + len(layout.piles) + 100)
    shifted = {f"{letter}{n}": [f"{letter}{n - len(piles) + kept + added}"] for n in later}
    renaming = {id: new for id, new in (ids | shifted).items() if new != [id]}
    ids = {id: renaming.get(id, [id]) for id in ids}
    names = {name: [new for id in own for new in ids[id]] for name, own in before.names.items()}
    still = after.spot_names()
    renaming |= {name: own for name, own in names.items() if name not in still}

    after = renamed(after, renaming, notes)
    if covers:
        written = {n: {"covered_by": [f"{letter}{first + cover}" for cover in over]} for n, over in covers.items()}
        after = after.with_spots(shape, written)
    deal = Deal(before)
    moves = {(id, n): (ids[id][n], 0) if ids[id][1:] else (ids[id][0], n) for id, n in seats_of(before) if ids[id]}
    deal.move(moves, [(f"{letter}{first + kept + n}", 0) for n in range(added)], notes)
    after = _pinned(before, recounted(before, deal.written(after, names, renaming), notes), shape)
    return after, notes + rules_changed(before, after, ids)


def origins(draft: Draft) -> dict[Shape, tuple[float, float]]:
    """Where on the table the point 0, 0 of each shape lies."""
    found = {}
    for shape in draft.shapes:
        spot = draft.rules.layout.figures[draft.figure(shape)].spots[0]
        place = draft.rules.rooms[draft.piles(shape)[0]].place
        found[shape] = place.x - spot.x, place.y - spot.y
    return found


def _pinned(before: Draft, after: Draft, shape: Shape) -> Draft:
    """A shape is placed by its corner, or beside the others. Where an edit would shift one, each gets its `at`."""
    if len(before.shapes) == 1:
        return after
    was, now = origins(before), origins(after)
    drift = {each: (now[each][0] - x, now[each][1] - y) for each, (x, y) in was.items()}
    if all(abs(one - other) < 0.005 for each in drift.values() for one, other in zip(each, drift[shape], strict=True)):
        return after
    corners = {}
    for each, (x, y) in was.items():
        spots = after.rules.layout.figures[after.figure(each)].spots
        corners[each] = round(x + min(spot.x for spot in spots), 3), round(y + min(spot.y for spot in spots), 3)
    for each, corner in corners.items():
        after = after.with_shape_keys(each, {"at": _written("at", corner)})
    return after


def spread(figure: Figure) -> list[FreeSpot]:
    """A spot for each card, on the lowest layer that lies over all that it covers. A pile is fanned."""
    numbers = range(len(figure.spots))
    under = [[n for n in numbers if cover in figure.spots[n].covered_by] for cover in numbers]
    level, tallest = depths(under), max(spot.cards for spot in figure.spots)
    return [
        FreeSpot(
            at=(round(spot.x, 3), round(spot.y + FAN * depth, 3)),
            layer=level[number] * tallest + depth,
            angle=spot.angle,
            face_down=spot.face_down,
        )
        for number, spot in enumerate(figure.spots)
        for depth in range(spot.cards)
    ]


def _odd_covers(figure: Figure, spots: Sequence[FreeSpot], numbers: Sequence[Sequence[int]]) -> dict[int, list[int]]:
    """The covers of each card for which overlapping would give others."""
    overlaps = covers_by_layer([_box(spot) for spot in spots], [spot.layer for spot in spots])
    odd = {}
    for spot, own in zip(figure.spots, numbers, strict=True):
        covers = [card for cover in spot.covered_by for card in numbers[cover]]
        for depth, card in enumerate(own):
            nearest, over = own[depth + 1 : depth + 2] or covers, {*own[depth + 1 :], *covers}
            if not {*nearest} <= {*overlaps[card]} <= over:
                odd[card] = sorted(over)
    return odd


def _lifted(keys: Keys, spot: FreeSpot) -> Keys:
    others = {key: value for key, value in keys.items() if key != "lift"}
    return others | {"layer": spot.layer + keys["lift"]} if "lift" in keys else others


def _box(spot: FreeSpot) -> Box:
    return Box(*spot.at, spot.angle)


def _written(key: str, value: Any) -> Any:
    """As a person would: `2` for 2.0, and nothing for a default."""
    if value == _DEFAULTS[key]:
        return ABSENT
    if isinstance(value, tuple):
        return [_written(key, number) for number in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _brief(spot: FreeSpot) -> Keys:
    return {key: value for key in _DEFAULTS if (value := _written(key, getattr(spot, key))) is not ABSENT}

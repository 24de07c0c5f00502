"""A draft's shapes as the layout editor sees them, and the edits that it makes to their text."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

import patience
from patience.catalogue.variants import find_parent
from patience.common.words import slug
from patience.engine.game import rules_of
from patience.rules.overlap import Box, covers_by_layer
from patience.rules.shapes import FAN, Figure, depths
from patience.spec.editing import ABSENT, own_keys, value_at, with_items, with_keys
from patience.spec.inherit import Source, override, resolve
from patience.spec.shapes import Free, FreeSpot
from patience.spec.tree import Path
from patience.spec.validate import explain

Keys = dict[str, Any]
_DEFAULTS = {name: field.default for name, field in FreeSpot.model_fields.items()}


class Draft:
    """Read but not compiled, so that a layout can be edited while the rules refuse it, as for too many cards."""

    def __init__(self, source: Source, settings: Sequence[str]) -> None:
        self._source, self._settings = source, settings
        self.text = source.text
        data = override(resolve([source], find_parent, []), settings, []).data()
        self.shapes: dict[tuple[str, int], Keys] = {
            (zone, number): shape
            for zone in ("tableau", "reserve")
            for number, shape in enumerate(data[zone] if isinstance(data.get(zone), list) else [data.get(zone)])
            if isinstance(shape, dict)
        }

    def kind(self, zone: str, number: int) -> str:
        if (zone, number) not in self.shapes:
            raise patience.PatienceError(f"the {zone} has no shape {number + 1}")
        return slug(str(self.shapes[zone, number].get("shape") or ""))

    def spots(self, zone: str, number: int) -> tuple[FreeSpot, ...]:
        if self.kind(zone, number) != "free":
            raise patience.PatienceError("only a `free` shape has cards to move: turn this one into one first")
        try:
            return Free.model_validate(self.shapes[zone, number]).spots
        except ValidationError as error:
            raise patience.PatienceError(explain(error, Free, (zone, number))[0].message) from None

    def edited(
        self, zone: str, number: int, changed: Mapping[int, Keys], removed: Collection[int], added: Sequence[Keys]
    ) -> "Draft":
        """A change may `lift` a card some layers. Cards added without a layer lie just over what they overlap."""
        old = self.spots(zone, number)
        if any(not 0 <= spot < len(old) for spot in (*changed, *removed)):
            raise patience.PatienceError("that card is no longer in the layout")
        changed = {n: _lifted(keys, old[n]) for n, keys in changed.items()}
        kept = [spot.model_copy(update=changed.get(n)) for n, spot in enumerate(old) if n not in removed]
        boxes = [_box(FreeSpot.model_validate(keys)) for keys in added]
        under = [spot.layer for spot in kept if any(map(_box(spot).overlaps, boxes))]
        on_top = {"layer": min(max(under, default=-1) + 1, 1000)}
        new = [FreeSpot.model_validate(on_top | keys) for keys in added]
        if not kept + new:
            raise patience.PatienceError("a shape needs one card at least")
        text, path = self._with_shape(zone, number)
        if isinstance(value_at(own_keys(text), (*path, "spots")), list):
            keys = {n: {key: _written(key, value) for key, value in own.items()} for n, own in changed.items()}
            text = with_items(text, (*path, "spots"), keys, removed, [_brief(spot) for spot in new])
        else:
            text = with_keys(text, {(*path, "spots"): [_brief(spot) for spot in kept + new]})
        return self._checked(text, zone, number, kept + new)

    def freed(self, zone: str, number: int, game: patience.Game) -> "Draft":
        """With the shape written out card by card, in the same deal order and covering one another as before."""
        figure, shape = figure_of(game, zone, number), self.shapes[zone, number]
        spots = spread(figure)
        if not spots:
            raise patience.PatienceError("this shape has no cards to start from")
        text, path = self._with_shape(zone, number)
        keys = {key: value for key, value in shape.items() if key in Free.model_fields and value is not None}
        keys |= {"shape": "free", "spots": [_brief(spot) for spot in spots]}
        gone = {key: ABSENT for key in value_at(own_keys(text), path) or () if key not in keys}
        text = with_keys(text, {(*path, key): value for key, value in (keys | gone).items()})
        return self._checked(text, zone, number, spots)

    def _with_shape(self, zone: str, number: int) -> tuple[str, Path]:
        """Where the shape stands in the text. Lists are not merged, so one that is inherited is written out."""
        if isinstance(own := own_keys(self.text).get(zone), list):
            if number >= len(own):
                raise _fixed(zone)
            return self.text, (zone, number)
        shapes = [shape for (where, _), shape in self.shapes.items() if where == zone]
        return (self.text, (zone,)) if len(shapes) == 1 else (with_keys(self.text, {(zone,): shapes}), (zone, number))

    def _checked(self, text: str, zone: str, number: int, wanted: Sequence[FreeSpot]) -> "Draft":
        after = Draft(self._source._replace(text=text), self._settings)
        if self._settings and (
            after.kind(zone, number) != "free" or [*map(_brief, after.spots(zone, number))] != [*map(_brief, wanted)]
        ):
            raise _fixed(zone)
        after.spots(zone, number)  # which refuses too many
        return after


def drawn(spots: Sequence[FreeSpot]) -> list[Keys]:
    covers = covers_by_layer([_box(spot) for spot in spots], [spot.layer for spot in spots])
    return [
        {"x": spot.at[0], "y": spot.at[1], "covered": bool(over), **spot.model_dump(exclude={"at"})}
        for spot, over in zip(spots, covers, strict=True)
    ]


def figure_of(game: patience.Game, zone: str, number: int) -> Figure:
    return [figure for figure in rules_of(game).layout.figures if figure.zone == zone][number]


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


def what_changes(figure: Figure) -> list[str]:
    """The rules of a shape that a free one cannot keep."""
    losses = {
        "each card of a pile becomes a place of its own": any(spot.cards > 1 for spot in figure.spots),
        "empty places go": any(not spot.cards for spot in figure.spots),
        "a card is free only when all its covers are gone": figure.free_when_any,
        "`distinct_ranks` goes": figure.distinct_ranks,
    }
    return [words for words, applies in losses.items() if applies]


def _lifted(keys: Keys, spot: FreeSpot) -> Keys:
    others = {key: value for key, value in keys.items() if key != "lift"}
    return others | {"layer": spot.layer + keys["lift"]} if "lift" in keys else others


def _fixed(zone: str) -> patience.PatienceError:
    return patience.PatienceError(f"the {zone} is fixed by --set: serve the game without it")


def _box(spot: FreeSpot) -> Box:
    return Box(*spot.at, spot.angle)


def _written(key: str, value: Any) -> Any:
    """As a person would: `2` for 2.0, and nothing for a default."""
    if isinstance(value, tuple):
        return [_written(key, number) for number in value]
    if value == _DEFAULTS[key]:
        return ABSENT
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _brief(spot: FreeSpot) -> Keys:
    return {key: value for key in _DEFAULTS if (value := _written(key, getattr(spot, key))) is not ABSENT}

"""Each shape as a list of spots: where its cards lie, and which cover which."""

import copy
import math
from typing import NamedTuple

from pydantic import ValidationError

from patience import plugin
from patience.common.words import did_you_mean, listed, quoted
from patience.engine.plugins import Hook, Hooks
from patience.errors import PluginError
from patience.plugin import Spot
from patience.spec.models import SHAPES, Grid, Overlapping, Picture, Piles, Pyramid, Shape
from patience.spec.tree import Finding, Path
from patience.spec.validate import explain

PITCH = 1.1  # from one card to its neighbour, across or down
OVERLAP = 0.5  # from one overlapping row to the next
FAN = 0.28  # from one card of a pile to the next
_MOST_FANNED = 12
_GROWTH = 7


class Laid(NamedTuple):
    spots: list[Spot]
    row_pitch: float  # rows further apart than this do not touch
    fanned: int = 0  # how many cards may show under a pile's top card


def size_of(shape: Shape) -> tuple[int, int]:
    """A built-in shape's places and cards, worked out without laying it out."""
    places = 0
    match shape:
        case Pyramid():
            places = shape.rows * (shape.rows + 1) // 2
        case Picture():
            places = shape.picture.count("o")
        case Grid():
            places = shape.count or shape.rows * shape.columns
        case Piles():
            places = shape.count or len(shape.cards)
            return places, sum(shape.cards) * (places // len(shape.cards))
    return places, places


def lay(shape: Shape, grows: bool) -> Laid:
    """A built-in shape. If it `grows`, cards are dealt onto it in play and it needs room for them."""
    match shape:
        case Pyramid():
            lengths = range(1, shape.rows + 1) if shape.orientation == "upright" else range(shape.rows, 0, -1)
            return _overlapping([[shape.rows - length + 2 * n for n in range(length)] for length in lengths], shape)
        case Picture():
            rows = shape.picture.splitlines()
            return _overlapping([[column for column, mark in enumerate(row) if mark == "o"] for row in rows], shape)
        case Grid():
            return _in_rows([1] * size_of(shape)[0], shape.columns, 0)
    assert isinstance(shape, Piles)
    cards = list(shape.cards) * (size_of(shape)[0] // len(shape.cards))
    fanned = min(max(max(cards) - 1, _GROWTH * grows), _MOST_FANNED)
    return _in_rows(cards, shape.columns or len(cards), fanned)


def _in_rows(cards: list[int], columns: int, fanned: int) -> Laid:
    pitch = PITCH + FAN * fanned
    return Laid(
        [Spot(n % columns * PITCH, n // columns * pitch, (), count) for n, count in enumerate(cards)], pitch, fanned
    )


def _overlapping(rows: list[list[int]], shape: Overlapping) -> Laid:
    """Rows of positions, in half cards."""
    numbers = {cell: n for n, cell in enumerate((row, half) for row, halves in enumerate(rows) for half in halves)}
    towards_free = 1 if shape.exposure == "bottom-up" else -1
    spots = []
    for row, half in numbers:
        near = [(row + towards_free, half + step) for step in (-1, 0, 1)]
        spots.append(Spot(half * PITCH / 2, row * OVERLAP, tuple(numbers[cell] for cell in near if cell in numbers)))
    return Laid(spots, OVERLAP)


def lay_by_plugin(shape: Shape, path: Path, hooks: Hooks, findings: list[Finding]) -> Laid | None:
    answers = []
    for hook in hooks.shape:
        try:
            spots = hook.items(Spot, name=shape.shape, options=copy.deepcopy(shape.model_extra or {}))
        except PluginError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            findings += explain(error.__cause__, _options_model(hook, error.__cause__.title), path)
            return None
        if spots is not None:
            answers.append((hook, spots))
    if not answers:
        shapes = listed(f"`{name}`" for name in SHAPES)
        advice = did_you_mean(shape.shape, SHAPES) or f"there are {shapes}; for another, name its plugin in `plugins`"
        findings.append(Finding((*path, "shape"), f"unknown shape {quoted(shape.shape)}: {advice}"))
        return None
    hook, spots = answers[-1]
    if len(answers) > 1:
        raise hook.fault(f"plugin `{answers[0][0].plugin.name}` lays out the shape `{shape.shape}` too")
    _check_spots(hook, spots)
    return Laid(spots, 1.25, min(max(0, max(spot.cards for spot in spots) - 1), _MOST_FANNED))


def _options_model(hook: Hook, title: str) -> type[plugin.PluginOptions] | None:
    """The model that refused a shape's keys, so that a misspelt one gets a suggestion."""
    for scope in (vars(type(hook.plugin)), getattr(hook.function, "__globals__", {})):
        found = scope.get(title)
        if isinstance(found, type) and issubclass(found, plugin.PluginOptions):
            return found
    return None


def _check_spots(hook: Hook, spots: list[Spot]) -> None:
    if not spots:
        raise hook.fault("a shape needs at least one spot")
    for number, spot in enumerate(spots):
        if not all(isinstance(at, int | float) and math.isfinite(at) for at in (spot.x, spot.y)):
            raise hook.fault(f"spot {number} needs numbers for `x` and `y`")
        if not isinstance(spot.cards, int) or spot.cards < 0:
            raise hook.fault(f"spot {number} needs a whole number, 0 or more, for `cards`")
        covers = spot.covered_by
        if not isinstance(covers, tuple | list) or not all(isinstance(n, int) and 0 <= n < len(spots) for n in covers):
            raise hook.fault(f"spot {number} has `covered_by={covers!r}`, but needs numbers of this shape's spots")
    if len(layers(spots)) < len(spots):
        raise hook.fault("the spots cover one another in a circle, so some could never be free")


def layers(spots: list[Spot]) -> dict[int, int]:
    """For each spot, the length of the longest chain of covers on top of it. Spots under a circle are left out."""
    depth: dict[int, int] = {}
    waiting = [len(set(spot.covered_by)) for spot in spots]
    beneath: list[list[int]] = [[] for _ in spots]
    for number, spot in enumerate(spots):
        for cover in set(spot.covered_by):
            beneath[cover].append(number)
    ready = [number for number, count in enumerate(waiting) if not count]
    for number in ready:
        depth[number] = max((depth[cover] + 1 for cover in spots[number].covered_by), default=0)
        for under in beneath[number]:
            waiting[under] -= 1
            if not waiting[under]:
                ready.append(under)
    return depth

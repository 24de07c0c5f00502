"""A variant with what its plugins add to it: their keys, their shapes and their cells."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import ValidationError

from patience.common import limits
from patience.common.words import did_you_mean, listed, quoted
from patience.errors import PluginError
from patience.rules.additions import Additions
from patience.rules.shapes import Cell, Spot, shapes_of, size_of
from patience.spec.deck import RIVALS
from patience.spec.fields import as_list, split_words
from patience.spec.models import Scoring, Variant
from patience.spec.shapes import SHAPES, PluginShape
from patience.spec.tree import Finding, Path
from patience.spec.validate import explain

_LISTS = (("tableau",), ("reserve",), ("match",), ("shifts",), ("forced",), ("win", "clear"), ("gaps", "steps"))
_NO_RULES = ("format", "name", "aliases", "description", "meta", "plugins")


class Whole(NamedTuple):
    variant: Variant
    spots: dict[Path, Sequence[Spot]]  # of the shapes that plugins lay out
    sizes: list[tuple[int, int]]  # each shape's places and cards
    cells: list[Cell]
    supplied: dict[Path, str]  # each value that a plugin added, and the plugin's name
    overruling: frozenset[tuple[str, ...]] = frozenset()  # the keys whose value in the file prevails over a plugin's


def complete(variant: Variant, plugins: Additions, findings: list[Finding]) -> Whole | None:
    """None if `findings` has gained the reason why a shape cannot be laid out."""
    whole, last, clashes = _with_places(variant, plugins, findings), variant, list[Finding]()
    # Shapes that a plugin adds come before the cells, whose ids then change, so it is asked once more.
    for _ in range(2):
        if whole is None or not plugins.implementers["patience_rules"]:
            break
        merged, supplied, overruling, clashes = _merged(variant, plugins.rules(_ids(whole)))
        whole = _with_places(merged, plugins, findings)
        whole = whole and whole._replace(supplied=supplied, overruling=frozenset(overruling))
        if (merged.tableau, merged.reserve) == (last.tableau, last.reserve):
            break
        last = merged
    findings += clashes
    return whole


def _ids(whole: Whole) -> tuple[str, ...]:
    tableau = sum(places for places, _ in whole.sizes[: len(whole.variant.tableau)])
    counts = {"t": tableau, "r": sum(places for places, _ in whole.sizes) - tableau + len(whole.cells)}
    return tuple(f"{zone}{number}" for zone, count in counts.items() for number in range(min(count, limits.PLACES)))


def _merged(
    variant: Variant, added: list[tuple[str, dict[str, Any]]]
) -> tuple[Variant, dict[Path, str], set[tuple[str, ...]], list[Finding]]:
    data, supplied, merged = variant.model_dump(mode="json", exclude_unset=True), dict[Path, str](), variant
    overruling, clashes = set[tuple[str, ...]](), list[Finding]()

    def clash(path: tuple[str, ...]) -> None:
        """The value at this path stands, and the plugin's gives way."""
        if first := next((name for own, name in supplied.items() if own[: len(path)] == path), None):
            message = f"the plugins `{first}` and `{plugin}` both set `{'.'.join(path)}`, and that of `{first}` holds"
            clashes.append(Finding(("plugins", plugin), f"{message}: set it in the file to choose", True, at_key=True))
        elif len(path) == 2:
            overruling.add(path)

    def add(own: dict[str, Any], more: dict[str, Any], path: tuple[str, ...]) -> None:
        for key, value in more.items():
            inner = (*path, key)
            if value is None:
                continue
            if inner in _LISTS:
                if key not in own:
                    supplied[inner] = plugin
                elif inner == ("win", "clear") and inner not in supplied:  # the one whose default is not empty
                    overruling.add(inner)
                for item in split_words(value) if path else as_list(value):
                    supplied[(*inner, len(own.get(key, ())))] = plugin
                    own[key] = [*own.get(key, ()), item]
                own.setdefault(key, [])
            elif isinstance(value, dict) and key != "deal" and isinstance(own.setdefault(key, {}), dict):
                add(own[key], value, inner)
            elif path == ("deck",) and any(rival in own for rival in RIVALS.get(key, ())):
                clash((*path, next((rival for rival in RIVALS[key] if (*path, rival) in supplied), RIVALS[key][0])))
            elif key not in own:
                own[key], supplied[inner] = value, plugin
            elif inner in supplied and inner[0] == "scoring":
                own[key] = _sum("rows" if inner == ("scoring", "rows") else "card", own[key], value)
            elif inner not in supplied or own[key] != value:
                clash(inner)

    for plugin, keys in added:
        if barred := [key for key in keys if key in _NO_RULES]:
            raise PluginError(plugin, "patience_rules", f"it cannot set `{barred[0]}`, which is not a rule")
        try:
            add(data, keys, ())
            merged = Variant.model_validate(data)
        except ValidationError as error:
            raise PluginError(plugin, "patience_rules", explain(error, Variant)[0].message) from None
    return merged, supplied, overruling, clashes


def _sum(key: str, *values: Any) -> Any:
    """Of points, as that key of `scoring` reads them."""
    points = [getattr(Scoring.model_validate({key: value}), key) for value in values]
    return list(map(sum, zip_longest(*points, fillvalue=0))) if key == "rows" else sum(points)


def _with_places(variant: Variant, plugins: Additions, findings: list[Finding]) -> Whole | None:
    spots: dict[Path, Sequence[Spot]] = {}
    sizes, faults = [], list[Finding]()
    for _, path, shape in shapes_of(variant):
        if isinstance(shape, PluginShape):
            own = spots[path] = _spots(shape, path, plugins, faults)
            sizes.append((len(own), sum(spot.cards for spot in own)))
        else:
            sizes.append(size_of(shape))
    findings += faults
    if faults:
        return None
    cells = plugins.cells(sum(places for places, _ in sizes[len(variant.tableau) :]))
    return Whole(variant, spots, sizes, cells, {})


def _spots(shape: PluginShape, path: Path, plugins: Additions, faults: list[Finding]) -> Sequence[Spot]:
    refused: list[Finding] = []
    spots = plugins.spots(shape.shape, dict(shape.model_extra or {}), path, refused)
    faults += refused
    if not (spots or refused):
        shapes = listed(f"`{name}`" for name in SHAPES)
        advice = did_you_mean(shape.shape, SHAPES) or f"there are {shapes}; for another, name its plugin in `plugins`"
        faults.append(Finding((*path, "shape"), f"unknown shape {quoted(shape.shape)}: {advice}"))
    return spots or ()

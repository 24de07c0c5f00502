"""The workbench's quick controls: what each offers for a game, and the edit that each makes to its text."""

from collections.abc import Callable
from typing import Any, Literal

import patience
from patience.common.words import quoted
from patience.spec.editing import own_keys, with_keys
from patience.spec.models import PARTNERS
from patience.spec.tree import Path
from patience.spec.writer import variant_data

Key = Literal["orientation", "exposure", "redeals", "pairs_with"]
Value = int | str | list[str]
Control = dict[str, Any]

_SECTIONS = {"orientation": "tableau", "exposure": "tableau", "redeals": "stock", "pairs_with": "waste"}


def controls(game: patience.Game) -> list[Control]:
    """Those that mean something in this game."""
    variant, zones = game.variant, {place.zone for place in game.places}
    found = []
    if now := _in_force(game, "orientation"):
        found.append(_one_of("orientation", ["upright", "inverted"], now))
    if now := _in_force(game, "exposure"):
        found.append(_one_of("exposure", ["bottom-up", "top-down"], now))
    if "stock" in zones and variant.deal_to != "none":
        most: Value = 3 if variant.stock.shuffle else "unlimited"  # shuffled redeals must be limited
        found.append(_one_of("redeals", [0, 1, 2, most], _in_force(game, "redeals")))
    if "waste" in zones:
        on = variant.waste.pairs_with
        idle = {
            "reserve": "reserve" not in zones,
            "stock": not variant.stock.open,
            "waste": variant.waste.piles == 1 and not variant.waste.bottom_free,
        }
        offered = [name for name in PARTNERS if name in on or not idle.get(name)]
        options = [{"label": name, "on": name in on} for name in offered]
        found.append({"key": "pairs_with", "label": "Waste pairs with", "options": options})
    return found


def turned(text: str, key: Key, label: str, load: Callable[[str], patience.Game]) -> str:
    """The text after a press on one of a control's options. An inherited key is added to it."""
    game, section = load(text), _SECTIONS[key]
    if not any(option["label"] == label for c in controls(game) if c["key"] == key for option in c["options"]):
        raise patience.PatienceError(f"this game has no quick control that sets `{key}` to {quoted(label)}")
    value: Value = int(label) if label.isdecimal() else label
    if key == "pairs_with":
        value = _toggled(game.variant.waste.pairs_with, label)
    text = with_keys(text, _shape_changes(text, game, key, value) if section == "tableau" else {(section, key): value})
    try:
        after = load(text)
    except patience.VariantError:
        return text  # the workbench marks what is now wrong
    if _in_force(after, key) != [value]:
        raise patience.PatienceError(f"`{section}.{key}` is fixed by --set: serve the game without it")
    if section == "tableau":
        return text
    # A section that was null has begun to inherit again, so what it inherits must be overruled.
    was, now = variant_data(game.variant)[section], variant_data(after.variant)[section]
    return with_keys(
        text, {(section, name): was.get(name) for name in now if name != key and now[name] != was.get(name)}
    )


def _in_force(game: patience.Game, key: Key) -> list[Any]:
    """The key's values: shapes may differ in it, or lack it."""
    section = variant_data(game.variant)[_SECTIONS[key]]
    if isinstance(section, dict):
        return [section[key]]
    return list(dict.fromkeys(section[number][key] for number in _shapes_with(game, key)))


def _shapes_with(game: patience.Game, key: Key) -> list[int]:
    return [number for number, shape in enumerate(game.variant.tableau) if key in type(shape).model_fields]


def _shape_changes(text: str, game: patience.Game, key: Key, value: Value) -> dict[Path, Any]:
    numbers = _shapes_with(game, key)
    if isinstance(own_keys(text).get("tableau"), list):
        return {("tableau", number, key): value for number in numbers}
    if len(game.variant.tableau) == 1:
        return {("tableau", key): value}
    # Lists are not merged, so a change to one inherited shape means writing them all out.
    shapes = variant_data(game.variant, defaults=False)["tableau"]
    return {("tableau",): [shape | {key: value} if n in numbers else shape for n, shape in enumerate(shapes)]}


def _one_of(key: Key, values: list[Value], now: list[Any]) -> Control:
    values = (
        values if now[0] in values else sorted([*values, now[0]], key=lambda value: (isinstance(value, str), value))
    )
    options = [{"label": str(value), "on": now == [value]} for value in values]
    return {"key": key, "label": key.capitalize(), "options": options}


def _toggled(on: tuple[str, ...], name: str) -> list[str]:
    """`any` stands for every zone, so it and the zones take each other's place."""
    kept = {*on} if name == "beneath" else {*on} & {"beneath", "any"} if name == "any" else {*on} - {"any"}
    return [partner for partner in PARTNERS if partner in kept ^ {name}]

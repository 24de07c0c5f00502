"""The save format: the resolved rules, the cards and the moves, with a checksum."""

import copy
import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from patience.catalogue.building import build_game
from patience.common import limits
from patience.common.files import SAVE_TYPE, decode, size_in_words
from patience.common.words import listed, printable, quoted
from patience.engine.game import State, line_of, moves_of, source_of
from patience.engine.move import Move
from patience.errors import DealError, IllegalMove, PluginError, SaveError, VariantError
from patience.plugins.finding import PluginFinder, Plugins
from patience.plugins.refereeing import plugins_of
from patience.spec.tree import Mark, tree_of

FORMAT = 1
_LINES = ("before", "moves", "redo")


class _Save(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    type: str
    format: int = Field(le=FORMAT)
    id: str
    variant: dict[str, Any]
    checksum: str
    cards: list[str]
    before: list[str]
    moves: list[str]
    redo: list[str]


def to_data(start: State, moves: Sequence[Move], redo: Sequence[Move]) -> dict[str, Any]:
    lines = dict(zip(_LINES, (moves_of(line_of(start)), moves, redo), strict=True))
    _check_length(sum(map(len, lines.values())))
    data = {
        "type": SAVE_TYPE,
        "format": FORMAT,
        "id": start.game.id,
        "variant": copy.deepcopy(source_of(start.game).data),
        "cards": [str(card) for card in start.deal],
        **{key: [str(move) for move in line] for key, line in lines.items()},
    }
    return data | {"checksum": _checksum(data)}


def to_text(data: dict[str, Any]) -> str:
    text = "{\n" + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in data.items()) + "\n}\n"
    _check_size(len(text))
    return text


def from_text(text: str | bytes) -> Any:
    if not isinstance(text, str | bytes):
        raise SaveError(f"a save is JSON text, not a {type(text).__name__}: for a dict, use `from_dict`")
    _check_size(len(text))
    text = decode(text).strip().rstrip("\0")
    if not text:
        raise SaveError("the save is empty: it was probably truncated")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise SaveError("this is not a save: it is not a JSON object") from None
        # The fault is at the very end, or in a last word or string that never finishes.
        if error.msg.startswith("Unterminated") or not set(text[error.pos :]) & set('{}[]",:'):
            raise SaveError("the save is truncated: its JSON ends too soon") from None
        raise SaveError(f"the save was altered or damaged: its JSON is broken at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise SaveError("this is not a save: its JSON is nested too deeply, or holds a huge number") from None


def from_data(data: object, plugins: Plugins) -> tuple[State, list[str], list[str]]:
    """The state that the session started from, the moves played and the moves to redo."""
    data = _checked(data)
    finder = PluginFinder(plugins or ())
    named = data["variant"].get("plugins")
    if missing := [quoted(name) for name in (named if isinstance(named, Mapping) else ()) if name not in finder]:
        raise SaveError(f"the save needs the plugin {listed(missing)}: install it, or pass it with `--plugin`")
    try:
        state = build_game(data["id"], tree_of(data["variant"], Mark("save")), finder).deal(cards=data["cards"])
    except VariantError as error:
        raise SaveError(f"the save's rules do not load: {'; '.join(p.message for p in error.problems)}") from None
    except (DealError, PluginError) as error:
        raise SaveError(f"the save does not load: {error}") from error
    for move in data["before"]:
        state = state.play(saved_move(state, move))
    return state, data["moves"], data["redo"]


def saved_move(state: State, move: Move | str) -> Move:
    try:
        return state.move(move)
    except IllegalMove as error:
        changed = " (has one of its plugins changed?)" if plugins_of(state.game).caller.plugins else ""
        raise SaveError(f"the save's move {quoted(str(move))} cannot be played: {error}{changed}") from None


def _checked(given: object) -> dict[str, Any]:
    if not isinstance(given, Mapping) or given.get("type") != SAVE_TYPE:
        raise SaveError(f'this is not a save: it lacks `"type": "{SAVE_TYPE}"`')
    try:
        data = _plain({key: given.get(key) for key in _Save.model_fields})
    except (TypeError, ValueError, RecursionError):
        raise SaveError("the save was altered or damaged: it holds something that JSON cannot") from None
    try:
        _Save.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "less_than_equal":
            newer = f"the save is in the newer format {fault['input']}, and this release reads up to {FORMAT}: upgrade"
            raise SaveError(newer) from None
        key = fault["loc"][0]
        raise SaveError(f"the save was altered or damaged: `{key}` is missing or of the wrong type") from None
    if printable(data["id"]) != data["id"]:
        raise SaveError("the save was altered or damaged: its `id` is not plain text")
    _check_length(sum(len(data[key]) for key in _LINES))
    if data.pop("checksum") != _checksum(data):
        raise SaveError("the save was altered or damaged: its checksum does not match")
    return data


def _plain(data: dict[str, Any]) -> dict[str, Any]:
    """A copy in JSON's own types, as a host's storage may give back tuples, other mappings, or `1.0` for `1`."""
    text = json.dumps(data, default=lambda mapping: {**mapping})
    plain: dict[str, Any] = json.loads(text, parse_float=lambda x: int(n) if (n := float(x)).is_integer() else n)
    return plain


def _checksum(data: dict[str, Any]) -> str:
    """It guards against accidents, not cheats. Spacing and key order do not count."""
    return hashlib.sha256(json.dumps(_plain(data), sort_keys=True, separators=(",", ":")).encode()).hexdigest()[:32]


def _check_length(moves: int) -> None:
    if moves > limits.SAVE_MOVES:
        raise SaveError(f"the save has {moves:,} moves, which is past the limit of {limits.SAVE_MOVES:,}")


def _check_size(size: int) -> None:
    if size > limits.SAVE_BYTES:
        raise SaveError(f"the save is larger than the limit of {size_in_words(limits.SAVE_BYTES)}")

"""The save format: the resolved rules, the cards, the moves and where they lead, with a checksum."""

import copy
import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from patience.catalogue.building import build_game
from patience.common import limits
from patience.common.files import SAVE_TYPE, FileProblem, StrPath, decode, is_save, read_text, size_in_words
from patience.common.numbers import json_number
from patience.common.words import listed, printable, quoted
from patience.engine.chance import digest
from patience.engine.effects import carry_out
from patience.engine.game import Game, State, forget_moves, inside, line_of, moves_of, source_of
from patience.engine.intervention import Intervention, carry_through
from patience.engine.legal import is_won
from patience.engine.move import Move
from patience.engine.position import Trail
from patience.errors import DealError, PatienceError, PluginError, SaveError, VariantError
from patience.plugins.finding import PluginFinder, Plugins, takes_a_shipped_name
from patience.plugins.refereeing import plugins_of
from patience.spec.tree import Mark, tree_of

FORMAT = 3
_EDITING = ("patience_start", "patience_apply", "patience_after_move")
_LINES = ("before", "moves", "redo")


class _Format1(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    type: str
    format: int = Field(le=FORMAT)
    id: str
    variant: dict[str, Any]
    checksum: str
    cards: list[str]
    before: Sequence[str]
    moves: Sequence[str]
    redo: Sequence[str]


class _Action(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    action: str
    changes: list[list[str | bool | int]]


class _Format2(_Format1):
    """And 3, whose `position` goes by a score that has all the plugins' points in it."""

    before: Sequence[str | _Action]  # type: ignore[assignment]
    moves: Sequence[str | _Action]  # type: ignore[assignment]
    redo: Sequence[str | _Action]  # type: ignore[assignment]
    undos: int | None = Field(ge=0)
    versions: dict[str, str]
    position: str
    own_plugins: list[str] = []  # those that have a shipped plugin's name, and are not it


class Saved(NamedTuple):
    """A session, to be replayed."""

    start: State
    moves: Sequence[Move | str]
    redo: Sequence[Move | str]  # the next first
    undos: int | None = None
    position: str | None = None  # the digest of where `moves` must lead
    versions: Mapping[str, str] = {}
    ends_at_a_win: bool = False  # it was played while some of its plugins' points did not count, so it may pass one


def to_data(saved: Saved) -> dict[str, Any]:
    start = saved.start
    lines = dict(zip(_LINES, (moves_of(line_of(start)), saved.moves, saved.redo), strict=True))
    _check_length(sum(map(len, lines.values())))
    data = {
        "type": SAVE_TYPE,
        "format": FORMAT,
        "id": start.game.id,
        "variant": copy.deepcopy(source_of(start.game).data),
        "versions": _versions(start.game),
        "cards": [str(card) for card in start.deal],
        **{key: [_written(move) for move in line] for key, line in lines.items()},
        "undos": saved.undos,
        "position": saved.position,
    }
    if own := [plugin.name for plugin in plugins_of(start.game).caller.plugins if takes_a_shipped_name(plugin)]:
        data["own_plugins"] = own
    return data | {"checksum": _checksum(data)}


def _written(move: Move | str) -> str | dict[str, Any]:
    if isinstance(move, Intervention):
        return {"action": move.name, "changes": [list(change) for change in move.changes]}
    return str(move)


def _read(line: Iterable[Any]) -> list[Move | str]:
    try:
        return [m if isinstance(m, str) else Intervention(m["action"], map(tuple, m["changes"])) for m in line]
    except PatienceError as error:
        raise SaveError(f"the save was altered or damaged: {error}") from None


def _versions(game: Game) -> dict[str, str]:
    return {plugin.name: str(plugin.version) for plugin in plugins_of(game).caller.plugins}


def to_text(data: dict[str, Any]) -> str:
    text = "{\n" + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in data.items()) + "\n}\n"
    _check_size(len(text))
    return text


def save_at(path: StrPath) -> str:
    """The save, even a damaged one, that a write would replace, if any. A file of anything else is refused."""
    try:
        text = read_text(path, limits.SAVE_BYTES) if os.path.isfile(path) else ""  # noqa: PTH113
    except FileProblem as problem:
        raise SaveError(f"{path} already exists, and may not be a save: {problem}") from None
    if not text.strip("\0 \n"):
        return ""
    try:
        data = json.loads(text)
        ours = isinstance(data, dict) and data.get("type") == SAVE_TYPE  # a host's file may hold a save inside it
    except (ValueError, RecursionError):
        ours = is_save(text)
    if not ours:
        raise SaveError(f"{path} already exists, and is not a save: choose another name")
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


def from_data(data: object, plugins: Plugins) -> Saved:
    data = _checked(data)
    named, own = data["variant"].get("plugins"), data.get("own_plugins", ())
    finder = PluginFinder(plugins or (), ours=lambda name: name not in own)
    if missing := [
        quoted(name)
        for name in (named if isinstance(named, Mapping) else ())
        if name not in finder or (name in own and finder.origin(name) == "shipped")
    ]:
        advice = "install it, or pass it with `--plugin` (in Python, `plugins=`)"
        raise SaveError(f"the save needs the plugin {listed(missing)}: {advice}")
    try:
        state = build_game(data["id"], tree_of(data["variant"], Mark("save")), finder).deal(cards=data["cards"])
    except VariantError as error:
        raise SaveError(f"the save's rules do not load: {'; '.join(p.message for p in error.problems)}") from None
    except (DealError, PluginError) as error:
        raise SaveError(f"the save does not load: {error}") from error
    is_old = data["format"] < 3
    saved = Saved(
        state,
        _read(data["moves"]),
        _read(data["redo"]),
        data.get("undos"),
        None if is_old else data["position"],
        data.get("versions", {}),
        is_old and bool(named),
    )
    for _, later in replayed(saved, state, _read(data["before"])):
        state = later
    return saved._replace(start=state)


def after(state: State, move: Move, trail: Trail | None = None) -> State:
    """The state that a legal move or a host's action leads to."""
    pack, at = inside(state)
    at = carry_through(state, move, trail) if isinstance(move, Intervention) else carry_out(pack, at, move, trail)
    return State(state.game, pack, at, (move, line_of(state)))


def replayed(saved: Saved, state: State, line: Iterable[Move | str]) -> Iterator[tuple[Move, State]]:
    """Each move of one of the save's lines, with the state after it."""
    for written in line:
        if saved.ends_at_a_win and is_won(*inside(state)):
            return
        try:
            move = written if isinstance(written, Intervention) else state.move(written)
            forget_moves(state)
            state = after(state, move)
        except PluginError:
            raise
        except PatienceError as error:
            blame = _blame(state.game, saved.versions)
            raise SaveError(f"the save's move {quoted(str(written))} cannot be played: {error}{blame}") from None
        yield move, state


def check_position(saved: Saved, state: State) -> None:
    if saved.position not in (None, digest(*inside(state))):
        blame = _blame(state.game, saved.versions)
        raise SaveError(f"the save's moves no longer lead to the position that was saved{blame}")


def _blame(game: Game, saved: Mapping[str, str]) -> str:
    """The plugins that are likely to have made a save replay in another way."""
    now, methods = _versions(game), plugins_of(game).caller.methods
    if changed := [name for name in now if saved.get(name, now[name]) != now[name]]:
        each = [f"{quoted(name)} was version {quoted(saved[name])} and is now {quoted(now[name])}" for name in changed]
        return f" (the plugin {listed(each)})"
    editors = {method.plugin.name for hook in _EDITING for method in methods[hook]}
    likeliest_first = sorted(now, key=lambda name: name not in editors)
    return f" (has one of its plugins changed? Try {', then '.join(map(quoted, likeliest_first))})" if now else ""


def _checked(given: object) -> dict[str, Any]:
    if not isinstance(given, Mapping) or given.get("type") != SAVE_TYPE:
        raise SaveError(f'this is not a save: it lacks `"type": "{SAVE_TYPE}"`')
    model = _Format1 if given.get("format") == 1 else _Format2
    try:
        data = _plain({key: given[key] for key in model.model_fields if key in given})
    except (TypeError, ValueError, RecursionError):
        raise SaveError("the save was altered or damaged: it holds something that JSON cannot") from None
    try:
        model.model_validate(data)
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
    plain: dict[str, Any] = json.loads(text, parse_float=json_number)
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

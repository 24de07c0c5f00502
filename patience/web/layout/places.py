"""Keeping every key that names places on the same cards, while places come and go."""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from patience.common.words import listed
from patience.errors import PatienceError, PluginError
from patience.spec.editing import ABSENT
from patience.spec.fields import place_word
from patience.spec.tree import Path
from patience.web.layout.draft import Draft, Keys, Shape, words_in

Renaming = Mapping[str, list[str]]  # for each id or name that no longer means what it did, the ids that do


class _Key(NamedTuple):
    path: str
    part: int  # how much of the path leads to the rule that goes when no place is left
    single: bool = False
    takes_tokens: bool = False


_KEYS = (
    _Key("win.clear", 2),
    _Key("win.homes.*", 3),
    _Key("shifts.*.from", 2),
    _Key("shifts.*.to", 2),
    _Key("gather.at", 1),
    _Key("stock.spare.at", 2, single=True),
    _Key("stock.last_cards", 2),
    _Key("tokens.*.at", 2),
    _Key("tokens.*.ticks.gone", 2, takes_tokens=True),
    _Key("tokens.*.then.remove", 4, takes_tokens=True),
    _Key("tokens.*.then.add.to", 4, single=True),
)


def renamed(draft: Draft, renaming: Renaming, notes: list[str]) -> Draft:
    """`notes` gains what has been dropped. The `deal` is left as it is."""
    covers: dict[Shape, dict[int, Keys]] = {}
    for shape, number, spot in draft.spot_keys():
        if (new := _words(old := words_in(spot.get("covered_by")), renaming)) != old:
            covers.setdefault(shape, {})[number] = {"covered_by": new}
    for shape, changed in covers.items():
        draft = draft.with_spots(shape, changed)
    draft = _with_keys_renamed(draft, renaming, notes)
    return draft.with_values(dict(_plugins_renamed(draft, renaming, notes)))


def _with_keys_renamed(draft: Draft, renaming: Renaming, notes: list[str], tokens_gone: bool = False) -> Draft:
    changes: dict[Path, Any] = {}
    dropped: list[Path] = []
    for key in _KEYS:
        if tokens_gone and not key.takes_tokens:
            continue
        tokens = {place_word(name) for name in draft.token_keys} if key.takes_tokens else set()
        own = {word: ids for word, ids in renaming.items() if word not in tokens}
        for path, value in _matches(draft.data, key.path.split(".")):
            old = words_in(value)
            if (new := _words(old, own)) == old:
                continue
            if not new and path == ("win", "clear"):
                new = ["tableau"]  # without the key, the stock too would have to go
                notes.append("the goal is now to clear tableau")
            if not new:
                dropped.append(path[: key.part])
                notes.append(f"`{_dotted(dropped[-1])}` is dropped, since it named only {listed(old, most=6)}")
                continue
            changes[path] = new[-1] if key.single or not (new[1:] or isinstance(value, list)) else new
            if lost := [word for word in old if own.get(place_word(word)) == []]:
                notes.append(f"{listed(lost, most=6)} is dropped from `{_dotted(path)}`")
    changes = {path: new for path, new in changes.items() if not any(path[: len(gone)] == gone for gone in dropped)}
    changes |= {path: ABSENT for path in dropped if len(path) < 3 or path[:2] not in dropped}
    draft = draft.with_values(_with_shifts_whole(draft, changes))
    return without_uses(draft, [str(path[1]) for path in dropped if path[0] == "tokens" and len(path) == 2], notes)


def without_uses(draft: Draft, tokens: list[str], notes: list[str]) -> Draft:
    """For tokens that have gone: a lock goes with its key."""
    if not tokens:
        return draft
    return _with_keys_renamed(draft, {place_word(name): [] for name in tokens}, notes, tokens_gone=True)


def recounted(before: Draft, after: Draft, notes: list[str]) -> Draft:
    """A lock that waits for more keys than are left would never open."""

    def keys(draft: Draft, name: str) -> int:
        return draft.cards_at(draft.keys_of(draft.tokens[name]))

    counts: dict[Path, Any] = {}
    for name, token in after.tokens.items():
        count = token.get("count")
        if isinstance(count, int) and name in before.tokens and 0 < keys(after, name) < count <= keys(before, name):
            counts["tokens", name, "count"] = keys(after, name)
            notes.append(f"`tokens.{name}.count` is now {keys(after, name)}")
    return _plugins_recounted(before, after.with_values(counts), notes)


def _plugins_recounted(before: Draft, after: Draft, notes: list[str]) -> Draft:
    """Only a plugin knows which of its options is a lock's count, so each number that could be it is tried."""
    short = _short_of_keys(after)
    for count, keys in sorted(short.keys() - _short_of_keys(before).keys()):
        for path, value in chain(*(_matches(after.data, key.split(".")) for key in ("tokens.*.count", "plugins.*.*"))):
            for lowered in _with_one_replaced(value, count, keys):
                with contextlib.suppress(PatienceError):  # as for an option that --set fixes
                    tried = after.with_values({path: lowered})
                    if tried.game and _short_of_keys(tried)[count, keys] < short[count, keys]:
                        notes.append(f"in `{_dotted(path)}`, the count of {count} is now {keys}")
                        return _plugins_recounted(before, tried, notes)
    return after


def _short_of_keys(draft: Draft) -> Counter[tuple[int, int]]:
    """How many tokens wait for more keys than there are, by their count and their keys."""
    short: Counter[tuple[int, int]] = Counter()
    for token in draft.rules.tokens:
        if 0 < (keys := token.gone.cards.bit_count()) < token.count:
            short[token.count, keys] += token.holders.cards.bit_count() if token.holders else 1
    return short


def _with_one_replaced(value: Any, old: int, new: int) -> Iterator[Any]:
    """A copy for each `old` that is in it, however deep."""
    if value == old:
        yield new
    for key, child in _children(value).items():
        for replaced in _with_one_replaced(child, old, new):
            copy = value.copy()
            copy[key] = replaced
            yield copy


def _with_shifts_whole(draft: Draft, changes: dict[Path, Any]) -> dict[Path, Any]:
    """A list is not merged with its parent's, so it is written as one."""
    others = {path: value for path, value in changes.items() if path[0] != "shifts"}
    if others == changes:
        return changes
    shifts = [
        {key: changes.get(("shifts", number, key), value) for key, value in shift.items()}
        for number, shift in enumerate(draft.data["shifts"])
        if ("shifts", number) not in changes
    ]
    return others | {("shifts",): shifts or ABSENT}


def _plugins_renamed(draft: Draft, renaming: Renaming, notes: list[str]) -> Iterator[tuple[Path, Any]]:
    for name, options in draft.plugin_options.items():
        for option, words in _place_options(draft, name, options).items():
            own = {word: ids for word, ids in renaming.items() if word in words}
            new = _within(options[option], own)
            if new != options[option]:
                # Only the plugin's model can tell where one place must do, and which parts cannot go alone.
                faults = _faults(draft, name, options | {option: new}, None) if new is not ABSENT else []
                single = any(fault["type"] == "string_type" for fault in faults)
                needed = {fault["loc"][-1] for fault in faults if fault["type"] == "missing"}
                yield ("plugins", name, option), _within(options[option], own, single, needed)
            if lost := [word for word, ids in own.items() if not ids]:
                notes.append(f"{listed(lost, most=6)} is dropped from `plugins.{name}.{option}`")


def _place_options(draft: Draft, plugin: str, options: Keys) -> dict[str, set[str]]:
    """The words that each option takes as a `PlaceId`: they are those that a game with no places refuses."""
    found: dict[str, set[str]] = {}
    for fault in _faults(draft, plugin, options, {"places": {}}):
        if "not a place" in fault["msg"] and fault["loc"][0] in options:
            found.setdefault(str(fault["loc"][0]), set()).update(map(place_word, words_in(fault["input"])))
    return found


def _faults(draft: Draft, plugin: str, options: Keys, context: Keys | None) -> list[ErrorDetails]:
    try:
        draft.finder[plugin].Options.model_validate(options, context=context)
    except ValidationError as error:
        return error.errors()
    except (KeyError, PluginError):
        pass  # the workbench shows that there is no such plugin
    return []


def _within(value: Any, renaming: Renaming, single: bool = False, needed: Collection[object] = ()) -> Any:
    """ABSENT if nothing is left of it, or if it has lost a key that is `needed`."""
    inner = partial(_within, renaming=renaming, single=single, needed=needed)
    if isinstance(value, dict) and value:
        pairs = [(new, inner(item)) for key, item in value.items() for new in _words([key], renaming)]
        left = {key: item for key, item in pairs if item is not ABSENT}
        return left if left and all(key in left for key in value if key in needed) else ABSENT
    if isinstance(value, list) and value:
        items = [_words([item], renaming) if isinstance(item, str) else [inner(item)] for item in value]
        return [item for item in chain(*items) if item is not ABSENT] or ABSENT
    if not isinstance(value, str) or (new := _words(words_in(value), renaming)) == words_in(value):
        return value
    if not new:
        return ABSENT
    return new if new[1:] and not single else new[-1]


def _words(words: list[str], renaming: Renaming) -> list[str]:
    return [new for word in words for new in renaming.get(place_word(word), [word])]


def _children(data: Any) -> dict[Any, Any]:
    if isinstance(data, list):
        return dict(enumerate(data))
    return data if isinstance(data, dict) else {}


def _matches(data: Any, steps: list[str], path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if not steps:
        yield path, data
    elif steps[0] == "*":
        for key, child in _children(data).items():
            yield from _matches(child, steps[1:], (*path, key))
    elif isinstance(data, dict) and data.get(steps[0]) is not None:
        yield from _matches(data[steps[0]], steps[1:], (*path, steps[0]))


def _dotted(path: Path) -> str:
    return ".".join(map(str, path))

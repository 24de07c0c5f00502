"""Dicts and lists that refuse change, so that a game's rules stay as they were compiled."""

import copy
from typing import Any, NoReturn, TypeVar, cast

_Data = TypeVar("_Data")


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("a game's rules never change: load it again with `overrides`")


class FrozenDict(dict[Any, Any]):
    """In all else a dict. A copy is a plain one, for the caller to edit."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __copy__(self) -> dict[Any, Any]:
        return dict(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[Any, Any]:
        return {key: copy.deepcopy(value, memo) for key, value in self.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class FrozenList(list[Any]):
    """In all else a list. A copy is a plain one, for the caller to edit."""

    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> list[Any]:
        return [copy.deepcopy(item, memo) for item in self]

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


def frozen(data: _Data) -> _Data:
    """An equal copy of JSON-like data, of which no part can be changed."""
    if isinstance(data, dict):
        return cast(_Data, FrozenDict({key: frozen(value) for key, value in data.items()}))
    if isinstance(data, list):
        return cast(_Data, FrozenList(map(frozen, data)))
    return cast(_Data, tuple(map(frozen, data))) if isinstance(data, tuple) else data

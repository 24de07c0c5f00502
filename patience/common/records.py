"""The compiled rules' parts: classes with slots, which play reads faster than a named tuple's fields."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, eq_default=False)
def record(cls: type[_Class]) -> type[_Class]:
    """A dataclass that is equal only to itself, and that mypy keeps frozen.

    Each method that a dataclass generates is compiled at every start of a program, so this has `__init__` alone.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out, which is slow
    return dataclass(slots=True, eq=False, repr=False)(cls)

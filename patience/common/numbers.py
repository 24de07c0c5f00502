"""Other libraries' numbers, such as numpy's, which overflow and are not JSON."""

import operator
from decimal import Decimal
from numbers import Real
from typing import Any


def plain(value: Any) -> Any:
    """Python's own number for any other kind, and a list for an array. Anything else is left for the caller's check."""
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return value
    if hasattr(type(value), "__index__"):
        return operator.index(value)
    return float(value) if isinstance(value, Real | Decimal) else value


def json_number(text: str) -> int | float:
    """A `parse_float` for JSON, since a host's storage may give `3` back as `3.0`, or the reverse."""
    number = float(text)
    return int(number) if number.is_integer() else number

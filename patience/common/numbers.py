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

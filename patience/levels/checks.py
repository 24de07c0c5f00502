"""What a designer asks for, checked before any work is done."""

from patience.common.numbers import plain
from patience.common.words import quoted
from patience.errors import PatienceError


def checked_count(count: object, name: str) -> int:
    count = plain(count)
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        raise PatienceError(f"`{name}` must be a whole number, 1 or more, not {quoted(count)}")
    return count


def checked_ease(ease: object, name: str = "an ease") -> float:
    ease = plain(ease)
    if isinstance(ease, bool) or not isinstance(ease, int | float) or not 0 <= ease <= 1:
        raise PatienceError(f"{name} is a share of plays won, from 0 to 1 (0.35 for 35%), not {quoted(ease)}")
    return float(ease)

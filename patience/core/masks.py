"""Sets, which Python keeps as the bits of a number, as the core's `Mask`."""

from collections.abc import Iterable

_WORD = (1 << 64) - 1


def words(members: int, count: int = 4) -> list[int]:
    return [members >> 64 * word & _WORD for word in range(count)]


def mask(members: int) -> list[list[int]]:
    return [words(members)]


def masks(sets: Iterable[int]) -> list[list[list[int]]]:
    return list(map(mask, sets))

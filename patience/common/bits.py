"""Sets of small numbers as the bits of one."""

from collections.abc import Iterable, Iterator


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def members(held: int) -> Iterator[int]:
    while held:
        yield (held & -held).bit_length() - 1
        held &= held - 1

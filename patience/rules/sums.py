"""The sets of values that make a total, exactly."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import lcm

from patience.rules.deck import Number

_MOST_DEAD_ENDS = 300_000


class TooManyGroups(Exception):
    pass


def sums(total: Number, values: Sequence[Number], copies: Sequence[int], sizes: range) -> Iterator[tuple[int, ...]]:
    """Each as positions in `values`, which must rise. None is taken more often than its `copies`."""
    scale = lcm(total.denominator, *(value.denominator for value in values))
    whole = [int(value * scale) for value in values]
    starts = list(accumulate(copies, initial=0))
    # With every copy in a row, `below[n]` is what the first n come to. So a few cards' least and most are known.
    below = list(
        accumulate((value for value, count in zip(whole, copies, strict=True) for _ in range(count)), initial=0)
    )
    dead_ends: set[tuple[int, int, int]] = set()

    def search(first: int, size: int, left: int) -> Iterator[tuple[int, ...]]:
        if not size:
            yield from () if left else [()]
            return
        if (first, size, left) in dead_ends or size > starts[-1] or left > below[-1] - below[-1 - size]:
            return
        found = False
        for at in range(first, len(whole)):
            if starts[at] + size > starts[-1] or left < below[starts[at] + size] - below[starts[at]]:
                break
            for count in range(1, min(size, copies[at]) + 1):
                for tail in search(at + 1, size - count, left - count * whole[at]):
                    found = True
                    yield (at,) * count + tail
        if not found:
            dead_ends.add((first, size, left))
        if len(dead_ends) > _MOST_DEAD_ENDS:
            raise TooManyGroups

    for size in sizes:
        yield from search(0, size, int(total * scale))

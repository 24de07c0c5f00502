"""The pinned generator. A seed must give the same deal for ever, so nothing here may change."""

import os
from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

from patience.common.numbers import plain
from patience.common.words import quoted
from patience.errors import DealError

SEEDS = 1 << 64
_MASK = SEEDS - 1
_Item = TypeVar("_Item")


class Rng:
    """SplitMix64: the same numbers from the same seed, on every platform and in every release."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = checked_seed(seed)

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound` (at most 2**64)."""
        if not 0 < bound <= SEEDS:
            raise ValueError(f"below() needs a bound from 1 to 2**64, not {bound}")
        self._state = z = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        # For a pack of cards the remainder is biased by under 1 in 10**16.
        return (z ^ (z >> 31)) % int(bound)

    def choice(self, items: Sequence[_Item]) -> _Item:
        """One of the items."""
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle in place: Fisher-Yates, from the last item down."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def checked_seed(seed: Any) -> int:
    seed = plain(seed)
    if isinstance(seed, bool) or not isinstance(seed, int) or not 0 <= seed < SEEDS:
        raise DealError(f"a seed is a whole number from 0 to {_MASK}, not {quoted(seed)}")
    return seed


def fresh_seed() -> int:
    """A seed short enough to note down."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000

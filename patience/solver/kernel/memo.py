"""The hash table."""

from patience.solver.kernel.native import Bits, below, compiled, spread
from patience.solver.kernel.records import Memo

NEW = 1 << 30  # the value of a key that has just been added
SMALLEST = 1 << 9


@compiled
def clear(memo: Memo) -> None:
    memo.start, memo.size, memo.used = 0, SMALLEST, 0
    for slot in range(SMALLEST):
        memo.keys[slot] = below(0)


@compiled
def slot_of(memo: Memo, key: Bits) -> int:
    """Where the key's value is kept, until the next call; -1 if it is new and there is no room. No key is empty."""
    slot = _probe(memo, key)
    if memo.keys[slot]:
        return slot
    if memo.used * 2 >= memo.size:
        if memo.size < memo.largest:
            _grow(memo)
            slot = _probe(memo, key)
        elif memo.used * 4 >= memo.size * 3:
            return -1
    memo.used += 1
    memo.keys[slot] = key
    memo.values[slot] = NEW
    return slot


@compiled
def _probe(memo: Memo, key: Bits) -> int:
    keys, start, mask = memo.keys, memo.start, memo.size - 1
    at = spread(key) & mask
    while keys[start + at] and keys[start + at] != key:
        at = at + 1 & mask
    return start + at


@compiled
def _grow(memo: Memo) -> None:
    keys, old, end = memo.keys, memo.start, memo.start + memo.size
    memo.start, memo.size = end, memo.size * 4
    for slot in range(end, end + memo.size):
        keys[slot] = below(0)
    for slot in range(old, end):
        if keys[slot]:
            new = _probe(memo, keys[slot])
            keys[new] = keys[slot]
            memo.values[new] = memo.values[slot]

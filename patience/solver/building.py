"""A deal that is built to be won, for layouts that chance does not win. `search/winnable.c` builds the same."""

from bisect import bisect
from collections.abc import Iterator
from itertools import accumulate

from patience.cards.rng import Rng
from patience.common.bits import bits
from patience.rules.matching import ANYWHERE
from patience.rules.ruleset import Ruleset

_ATTEMPTS, _HEAVIEST = 200, 1 << 20


def built_deal(rules: Ruleset, seed: int) -> list[int] | None:
    """Faces in deal order: the layout is taken apart at random, and cards that match go where each move took some."""
    layout, rng = rules.layout, Rng(seed)
    weights = [1] * layout.stock  # by pile
    for _ in range(_ATTEMPTS):
        loose = list(rules.deck.contents)
        rng.shuffle(loose)
        piles = [list(cards) for cards in layout.dealt[: layout.stock]]
        laid = dict(_lay(rules, loose, piles, weights, rng))
        if not any(piles):
            return [laid[card] if card in laid else loose.pop(0) for card in range(layout.card_count)]
        # A tall heap tends to outlast the cards that it needs as partners, so next time it goes sooner.
        weights = [
            min(2 * weight, _HEAVIEST) if cards else weight for weight, cards in zip(weights, piles, strict=True)
        ]
    return None


def _lay(
    rules: Ruleset, loose: list[int], piles: list[list[int]], weights: list[int], rng: Rng
) -> Iterator[tuple[int, int]]:
    """Cards with their faces. It takes the cards out of `piles`, and the faces out of `loose`."""
    matching, first = rules.matching, 0
    while first < len(loose):
        free = list(rules.layout.free_piles(bits(number for number, cards in enumerate(piles) if cards)))
        face = loose[first]
        mate = next((at for at in range(first + 1, len(loose)) if matching.pairs[face][loose[at]] & ANYWHERE), None)
        if mate is not None and len(free) > 1:
            group = [loose.pop(mate), loose.pop(first)]
        elif matching.alone[face] and free:
            group = [loose.pop(first)]
        else:
            group, first = [], first + 1
        for face in group:
            sums = list(accumulate(weights[pile] for pile in free))
            yield piles[free.pop(bisect(sums, rng.below(sums[-1])))].pop(), face

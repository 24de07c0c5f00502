"""Which moves look best at a glance. This sees only where cards lie, never their faces."""

from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.position import pile_holding
from patience.engine.state import State


def by_promise(state: State) -> list[Move]:
    """Removals first (those that free most, then dig at most, then use fewest cards); then shifts; the stock last."""
    moves = state.moves()
    if len(moves) < 2 or (len(moves) == 2 and moves[1]._kind is STOCK):
        return list(moves)
    rules, at = state._rules, state._at

    def promise(move: Move) -> tuple[int, ...]:
        if move._kind is STOCK:
            return (0,)
        piles = [pile for card in move._cards if (pile := pile_holding(card.index, at.piles, at.free)) < rules.stock]
        heights = [len(at.piles[pile]) - piles.count(pile) for pile in piles]
        emptied = sum({1 << pile for pile, height in zip(piles, heights, strict=True) if not height})
        under = [mask & at.filled for n, mask in enumerate(rules.cover_masks) if mask & emptied and at.filled >> n & 1]
        freed = sum(map(bool, heights)) + sum(not covers & ~emptied for covers in under)
        return 2 if move._kind is REMOVE else 1, freed, sum(heights) + len(under), len(piles) - 2 * len(move._cards)

    return sorted(moves, key=promise, reverse=True)

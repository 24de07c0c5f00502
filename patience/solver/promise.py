"""Which moves look best at a glance. This sees only where cards lie, never their faces."""

from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.position import Position, pile_holding
from patience.rules.ruleset import Ruleset


def by_promise(rules: Ruleset, at: Position, moves: tuple[Move, ...]) -> list[Move]:
    """Removals first (those that free most, then dig at most, then use fewest cards); then shifts; the stock last."""
    if len(moves) < 2 or (len(moves) == 2 and moves[1].kind is STOCK):
        return list(moves)
    layout = rules.layout

    def promise(move: Move) -> tuple[int, ...]:
        if move.kind is STOCK:
            return (0,)
        piles = [pile for card in move.cards if (pile := pile_holding(card.index, at.piles, at.free)) < layout.stock]
        heights = [len(at.piles[pile]) - piles.count(pile) for pile in piles]
        emptied = sum({1 << pile for pile, height in zip(piles, heights, strict=True) if not height})
        under = [mask & at.filled for n, mask in enumerate(layout.cover_masks) if mask & emptied and at.filled >> n & 1]
        freed = sum(map(bool, heights)) + sum(not covers & ~emptied for covers in under)
        return 2 if move.kind is REMOVE else 1, freed, sum(heights) + len(under), len(piles) - 2 * len(move.cards)

    return sorted(moves, key=promise, reverse=True)

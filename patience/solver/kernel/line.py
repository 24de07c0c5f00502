"""The answer, as the runner reads it."""

from patience.solver.kernel.native import Bits, bit, compiled, count, highest, lowest
from patience.solver.kernel.records import Tables, Work


@compiled
def write_move(t: Tables, w: Work, cards: Bits) -> Bits:
    """In the engine's order: the layout, the stock, then the waste from its top. No cards make a draw."""
    w.line[w.length] = count(cards)
    w.length += 1
    rest = cards
    while rest:
        card = lowest(rest) if rest & t.layout else highest(rest)
        w.line[w.length] = card
        w.length += 1
        rest &= ~bit(card)
    return cards

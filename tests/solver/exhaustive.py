"""Every line of play from a position, with no cleverness: what the real searches are held against."""

from collections import deque
from typing import NamedTuple

from patience.engine.effects import carry_out
from patience.engine.legal import is_won, legal_moves
from patience.engine.tally import points, win_points


class Truth(NamedTuple):
    shortest: int | None  # None if there is no win
    best_score: int

    @property
    def verdict(self):
        return "loss" if self.shortest is None else "win"


def score_of(pack, at):
    return points(pack, at) + win_points(pack, at) * is_won(pack, at)


def exhaust(pack, start, most):
    """None if that takes over `most` positions."""
    rules = pack.rules

    def key(at):
        passes = at.redeals if rules.stock.redeals is not None else min(at.redeals, len(rules.stock.draws))
        moves, _, streak, drawn = at.tally[:4]
        counts = rules.goal.within and moves, rules.goal.score is not None and points(pack, at)
        tokens = at.tally.tokens, at.tally.turned, at.tally.more_redeals
        top = (rules.onto or drawn) and at.piles[-1][-1:], tuple(card for card in at.piles[-1] if drawn >> card & 1)
        return at.piles[:-1], top, at.down, passes, at.memory, streak * rules.scoring.streak, drawn, counts, *tokens

    # Breadth first. A position is searched again whenever it is reached with more points.
    waiting, richest = deque([(start, 0)]), {key(start): points(pack, start)}
    shortest, best = None, score_of(pack, start)
    while waiting:
        at, moves = waiting.popleft()
        best = max(best, score_of(pack, at))
        if is_won(pack, at):
            shortest = moves if shortest is None else shortest
            continue
        for move in legal_moves(pack, at):
            after = carry_out(pack, at, move)
            if (own := key(after)) not in richest or richest[own] < points(pack, after):
                richest[own] = points(pack, after)
                waiting.append((after, moves + 1))
                if (most := most - 1) < 0:
                    return None
    return Truth(shortest, best)

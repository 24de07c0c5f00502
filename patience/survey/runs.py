"""Runs onto the discard, counted without the engine, for games with no other way to move a card."""

from patience.engine.game import State, inside
from patience.engine.move import Move
from patience.engine.position import pile_holding
from patience.rules.ruleset import Ruleset
from patience.solver.promise import by_promise

_FURTHEST = 6  # cards ahead


def only_runs(rules: Ruleset) -> bool:
    goal = rules.goal
    other_moves = rules.matching.rules or rules.lower or rules.shifts or rules.gaps.steps or rules.hooks
    other_aims = goal.places or goal.remove or goal.score is not None or goal.within or rules.deck.wild
    other_cards = rules.stock.open or rules.layout.wastes
    return bool(rules.onto and not (rules.onto.families or other_moves or other_aims or other_cards))


def by_run(state: State) -> list[Move]:
    """The start of the longest run of face-up cards first, then in order of promise."""
    pack, at = inside(state)
    layout, faces, onto = pack.rules.layout, pack.faces, pack.rules.onto
    assert onto
    pairs, heights = onto.pairs, list(map(len, at.piles))

    def run(pile: int, filled: int, further: int) -> int:
        heights[pile] -= 1
        follows, longest = pairs[faces[at.piles[pile][heights[pile]]]], 0
        filled ^= (not heights[pile]) << pile
        for other in layout.free_piles(filled):
            card = at.piles[other][heights[other] - 1]
            if longest < further and not at.down >> card & 1 and follows[faces[card]]:
                longest = max(longest, run(other, filled, further - 1))
        heights[pile] += 1
        return 1 + longest

    def length(move: Move) -> int:
        pile = pile_holding(move.cards[0].index, at.piles, at.free) if move.cards else None
        return 0 if pile is None else run(pile, at.filled & layout.mask, _FURTHEST)

    return sorted(by_promise(pack.rules, at, state.moves()), key=length, reverse=True)

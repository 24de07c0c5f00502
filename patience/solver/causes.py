"""Why a position is lost, where that can be said simply."""

from patience.cards.card import RANK_PLURALS, RANKS, Card
from patience.common.words import listed
from patience.engine.state import State
from patience.solver.bounds import Bounds
from patience.solver.fixed import members

_ALL = {2: "both", 3: "all three", 4: "all four", 8: "all eight"}


def cause_of_loss(state: State) -> str | None:
    if not state.moves():
        return "no move is left"
    bounds = Bounds.of(state)
    if bounds is None or not bounds.hopeless(bounds.left):
        return None
    if not bounds.strands_cards(bounds.left):
        return "the layout cannot be cleared even with every stock card to hand"
    for card in members(0 if bounds.leave else bounds.must_leave & ~bounds.alone):
        if not bounds.mates[card]:
            return _partnerless(state, bounds, card)
    stuck = [cards for cards in bounds.classes if bounds.stranded(cards)][: None if bounds.leave else 1]
    return f"the {_ranks(state._cards(members(sum(stuck))))} cannot all be paired, as they lie"


def _partnerless(state: State, bounds: Bounds, card: int) -> str:
    partners = state._cards(members(bounds.matching[card]))
    if not partners:
        return f"{state.deal[card]} has no card left to pair with"
    over = (bounds.matching[card] & bounds.above[card]).bit_count()
    how = "under" if over == len(partners) else "on or under" if over else "on"
    ranks = {partner.rank for partner in partners}
    every_one = len(ranks) == 1 and len(partners) == sum(other.rank in ranks for other in state.deal) in _ALL
    if every_one:
        return f"{state.deal[card]} lies {how} {_ALL[len(partners)]} {_ranks(partners)}"
    return f"{state.deal[card]} lies {how} {listed(partners, most=8)}, and nothing else can pair with it"


def _ranks(cards: tuple[Card, ...]) -> str:
    return listed(RANK_PLURALS[rank] for rank in RANKS if any(card.rank == rank for card in cards))

"""Why a position is lost, where that can be said simply."""

from patience.cards.card import Card
from patience.common.bits import members
from patience.common.words import listed
from patience.engine.legal import called_lost, legal_moves
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.solver.bounds import Bounds

_ALL = {2: "both", 3: "all three", 4: "all four", 8: "all eight"}


def cause_of_loss(pack: Pack, at: Position) -> str | None:
    if not legal_moves(pack, at):
        return called_lost(pack, at) or "no move is left"
    bounds = Bounds.of(pack, at)
    if bounds is None or not bounds.hopeless(bounds.left):
        return None
    if not bounds.strands_cards(bounds.left):
        return "the layout cannot be cleared even with every stock card to hand"
    for card in members(0 if bounds.leave else bounds.must_leave & ~bounds.alone):
        if not bounds.mates[card]:
            return _partnerless(pack, bounds, card)
    stuck = [cards for cards in bounds.classes if bounds.stranded(cards)][: None if bounds.leave else 1]
    return f"the {_ranks(pack, pack.at(members(sum(stuck))))} cannot all be paired, as they lie"


def _partnerless(pack: Pack, bounds: Bounds, card: int) -> str:
    partners = pack.at(members(bounds.matching[card]))
    if not partners:
        return f"{pack.cards[card].label} has no card left to pair with"
    over = (bounds.matching[card] & bounds.above[card]).bit_count()
    how = "under" if over == len(partners) else "on or under" if over else "on"
    ranks = {partner.rank for partner in partners}
    every_one = len(ranks) == 1 and len(partners) == sum(other.rank in ranks for other in pack.cards)
    if every_one and pack.rules.deck.alphabet.playing and len(partners) in _ALL:
        return f"{pack.cards[card].label} lies {how} {_ALL[len(partners)]} {_ranks(pack, partners)}"
    names = listed((partner.label for partner in partners), most=8)
    return f"{pack.cards[card].label} lies {how} {names}, and nothing else can pair with it"


def _ranks(pack: Pack, cards: tuple[Card, ...]) -> str:
    alphabet = pack.rules.deck.alphabet
    ranks = sorted({alphabet.rank_of[pack.faces[card.index]] for card in cards})
    names = listed(alphabet.rank_name(rank, plural=True) for rank in ranks if rank < len(alphabet.ranks))
    return names if alphabet.playing else f"{names} cards"

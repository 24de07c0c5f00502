"""What can be said of a game whose layout cards stay where they are dealt. Sets of cards are bits, by index."""

from functools import lru_cache, reduce
from graphlib import TopologicalSorter
from operator import and_, or_

from patience.common.bits import bits, members
from patience.core.features import IN_PLACE
from patience.engine.dealing import opening
from patience.rules.ruleset import Ruleset


class FixedLayout:
    """The layout card by card: a pile is a chain of cards, each covered by those above it."""

    def __init__(self, rules: Ruleset) -> None:
        layout, stock, dealt = rules.layout, rules.stock, opening(rules).piles
        self.pile = [number for number in range(layout.stock) for _ in dealt[number]]
        self.size = len(self.pile)
        self.layout = (1 << self.size) - 1
        self.stock = (1 << layout.card_count) - 1 & ~self.layout
        self.covers = []
        for card, number in enumerate(self.pile):
            over = [above for above in dealt[number] if above > card]
            self.covers.append(bits(over + [above for cover in layout.piles[number].covers for above in dealt[cover]]))
        self.under = [bits(c for c in range(self.size) if self.covers[c] >> card & 1) for card in range(self.size)]
        piles = [layout.piles[number] for number in self.pile]
        self.free_when_any = bits(card for card, pile in enumerate(piles) if pile.free_when_any)
        self.pair_with_cover = bits(card for card, pile in enumerate(piles) if pile.pair_with_cover)
        self.to_clear = bits(card for card, number in enumerate(self.pile) if number in rules.goal.to_clear)
        self.waste_reaches = bits(
            card for card, pile in enumerate(piles) if layout.wastes and stock.waste_reaches(pile.zone)
        )
        self.stock_reaches = self.layout if stock.open else self.waste_reaches
        clear = rules.goal.zones
        self.stock_must_leave = "stock" in clear and ("waste" in clear or not layout.wastes)
        self.stock_pairs = bool(layout.wastes) and (
            stock.beneath
            or (stock.open and stock.waste_reaches("stock"))
            or ((stock.bottom_free or len(layout.wastes) > 1) and stock.waste_reaches("waste"))
        )
        self.top_down = list(TopologicalSorter(dict(enumerate(map(members, self.covers)))).static_order())

    def is_free(self, card: int, left: int) -> bool:
        covers = self.covers[card]
        return not covers & left or bool(self.free_when_any >> card & 1 and covers & ~left)

    def above(self, left: int) -> list[int]:
        """For each card, those that must leave before it does, or with it."""
        above = [0] * (self.layout | self.stock).bit_length()
        for card in self.top_down:
            if not self.is_free(card, left):
                chains = [above[cover] | 1 << cover for cover in members(self.covers[card] & left)]
                above[card] = reduce(and_ if self.free_when_any >> card & 1 else or_, chains)
        return above


@lru_cache(32)
def fixed_layout(rules: Ruleset) -> FixedLayout | None:
    return FixedLayout(rules) if IN_PLACE.issuperset(rules.features) else None

"""A variant compiled into the tables that play reads."""

import functools
from collections.abc import Iterable

from patience.engine.layout import Pile
from patience.engine.matching import Matching
from patience.engine.plugins import Hooks
from patience.engine.position import Position
from patience.spec.models import Variant


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


class Rules:
    def __init__(self, variant: Variant, piles: tuple[Pile, ...], matching: Matching, hooks: Hooks) -> None:
        self.variant, self.piles, self.matching, self.hooks = variant, piles, matching, hooks
        self.deck = variant.deck.faces()
        self.twins = variant.deck.count > 1
        self.ids = tuple(pile.place.id for pile in piles)
        self.numbers = {name: number for number, name in enumerate(self.ids)}
        self.stock, self.discard = self.numbers["stock"], self.numbers["discard"]
        self.has_stock = piles[self.stock].dealt > 0
        self.tableau, self.wastes = self.zone("tableau"), self.zone("waste")
        self.layout_mask = (1 << self.stock) - 1

        self.cover_masks = tuple(_bits(pile.covers) for pile in piles)
        self._free_tests = tuple(
            (number, 1 << number, 1 << number | self.cover_masks[number])
            for number in range(self.stock)
            if piles[number].matches
        )
        self._free_when_any = tuple(n for n, pile in enumerate(piles) if pile.free_when_any and len(pile.covers) > 1)
        # The same few patterns of filled piles come up again and again.
        self.free_piles = functools.lru_cache(2048)(self._free_piles)
        # For each pile, those under it whose card may pair with it once it is their last cover.
        self.pairs_under: list[list[int]] = [[] for _ in piles]
        for number, pile in enumerate(piles):
            for cover in pile.covers if pile.pair_with_cover else ():
                self.pairs_under[cover].append(number)
        self.pair_with_cover = any(pile.pair_with_cover for pile in piles)
        self.beneath = "beneath" in variant.waste.pairs_with
        self.bottom_free = variant.waste.bottom_free

        stock = variant.stock
        self.open_stock, self.draw = stock.open, stock.draw
        self.redeals = None if stock.redeals == "unlimited" else stock.redeals
        targets = {"waste": self.wastes, "tableau": self.tableau, "none": ()}
        self.dealt_to = targets[variant.deal_to] if self.has_stock else ()
        self.gap_steps = variant.gaps.steps
        self.gaps_on_stock = bool(self.gap_steps) and variant.gaps.when == "on-stock"
        self.gaps_at_once = bool(self.gap_steps) and not self.gaps_on_stock
        self.refilled = tuple(number for number, pile in enumerate(piles) if pile.refills)
        columns: dict[tuple[int, float], list[int]] = {}
        for number in sorted(self.tableau, key=lambda number: piles[number].place.y):
            columns.setdefault((piles[number].shape, piles[number].place.x), []).append(number)
        self.columns = tuple(columns.values())

        self.to_clear = tuple(number for zone in variant.win.clear for number in self.zone(zone))
        self.leave = variant.win.leave
        self._must_be_empty = _bits(self.to_clear) & (1 << self.stock if self.leave else -1)

    def zone(self, name: str) -> tuple[int, ...]:
        return tuple(number for number, pile in enumerate(self.piles) if pile.place.zone == name)

    def _free_piles(self, filled: int) -> tuple[int, ...]:
        free = [number for number, itself, with_covers in self._free_tests if filled & with_covers == itself]
        if self._free_when_any:
            half_free = [n for n in self._free_when_any if filled >> n & 1 and self.cover_masks[n] & ~filled]
            free = sorted({*free, *half_free})
        return tuple(free)

    def cleared(self, at: Position) -> bool:
        if at.filled & self._must_be_empty:
            return False
        return not self.leave or sum([len(at.piles[pile]) for pile in self.to_clear]) <= self.leave

    def free_cards(self, at: Position) -> tuple[list[int], list[int]]:
        """The piles of the free cards, in order, and the cards themselves."""
        piles, where = at.piles, list(at.free)
        cards = []
        for number in where:
            cards.append(piles[number][-1])
        if self.open_stock and piles[self.stock]:
            where.append(self.stock)
            cards.append(piles[self.stock][-1])
        for waste in self.wastes:
            if pile := piles[waste]:
                where.append(waste)
                cards.append(pile[-1])
                if self.bottom_free and len(pile) > 1:
                    where.append(waste)
                    cards.append(pile[0])
        return where, cards

    def face_up(self, at: Position, pile: int, card: int) -> bool:
        if pile == self.stock:
            return self.open_stock and at.piles[pile][-1] == card
        return not at.down >> card & 1

"""The stock and the wastes."""

from dataclasses import dataclass

from patience.rules.layout import Layout
from patience.spec.models import Variant


@dataclass(frozen=True, slots=True)
class StockRules:
    cards: int  # at the deal; with none, the game has no stock
    draw: int
    redeals: int | None  # None for no limit
    open: bool
    opening_draw: bool
    onto: str  # the zone that a draw goes to, or `none`
    dealt_to: tuple[int, ...]
    bottom_free: bool
    beneath: bool  # whether a waste's top card pairs with the one under it
    partners: tuple[str, ...]  # the zones whose cards a waste card pairs with, or `any`

    def waste_reaches(self, zone: str) -> bool:
        return "any" in self.partners or zone in self.partners


def compile_stock(variant: Variant, layout: Layout) -> StockRules:
    stock, waste, cards = variant.stock, variant.waste, layout.piles[layout.stock].dealt
    return StockRules(
        cards,
        stock.draw,
        redeals=None if stock.redeals == "unlimited" else stock.redeals,
        open=stock.open,
        opening_draw=stock.opening_draw,
        onto=variant.deal_to,
        dealt_to=layout.zone(variant.deal_to) if cards else (),
        bottom_free=waste.bottom_free,
        beneath="beneath" in waste.pairs_with,
        partners=tuple(zone for zone in waste.pairs_with if zone != "beneath"),
    )

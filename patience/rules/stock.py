"""The stock and the wastes."""

from patience.common.records import record
from patience.rules.layout import Layout
from patience.spec.models import Variant


@record
class StockRules:
    cards: int  # at the deal; with none, the game has no stock
    draws: tuple[int, ...]  # cards to a draw, pass by pass; the last number repeats
    redeals: int | None  # None for no limit
    shuffle: bool
    open: int  # how many cards from the top are face up and free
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
        stock.draw if isinstance(stock.draw, tuple) else (stock.draw,),
        redeals=None if stock.redeals == "unlimited" else stock.redeals,
        shuffle=stock.shuffle,
        open=min(int(stock.open), max(1, cards)),
        opening_draw=stock.opening_draw,
        onto=variant.deal_to,
        dealt_to=layout.zone(variant.deal_to) if cards else (),
        bottom_free=waste.bottom_free,
        beneath="beneath" in waste.pairs_with,
        partners=tuple(zone for zone in waste.pairs_with if zone != "beneath"),
    )

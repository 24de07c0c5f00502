"""The stock and the wastes."""

from patience.common.records import record
from patience.rules.layout import Layout, piles_named
from patience.spec.models import Variant
from patience.spec.tree import Finding


@record
class StockRules:
    size: int  # at the deal; with none, the game has no stock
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
    last_cards: tuple[int, ...]
    spare: tuple[int, ...]  # its one pile, if it has any
    spare_draws: int

    @property
    def feeds(self) -> tuple[int, ...]:
        """Every pile that a stock action may bring a card to."""
        return *self.dealt_to, *self.last_cards, *self.spare

    @property
    def redeal_draws(self) -> bool:
        """Whether a redeal goes on to a draw in the same move."""
        return self.onto == "tableau" or len(self.dealt_to) > 1

    @property
    def redeals_discard(self) -> bool:
        return self.onto == "discard" and self.redeals != 0 and bool(self.dealt_to)

    def waste_reaches(self, zone: str) -> bool:
        return "any" in self.partners or zone in self.partners


def compile_stock(variant: Variant, layout: Layout, findings: list[Finding]) -> StockRules:
    stock, waste, cards = variant.stock, variant.waste, layout.piles[layout.stock].dealt
    spare = piles_named(layout, [stock.spare.at], ("stock", "spare", "at"), findings) if stock.spare else ()
    if spare[1:]:
        findings.append(Finding(("stock", "spare", "at"), f"`at` takes one place, and {len(spare)} have this name"))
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
        last_cards=piles_named(layout, stock.last_cards or (), ("stock", "last_cards"), findings),
        spare=spare,
        spare_draws=stock.spare.draws if stock.spare else 0,
    )

"""The stock action."""

from patience.common.bits import bits
from patience.engine.gaps import close_gaps
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, Step
from patience.engine.reasons import Refusal

# Made once, since listing the moves asks at every step.
_NO_GAPS = Refusal("no-gaps", "there is no gap to close or fill now")
_NO_STOCK = Refusal("no-stock", "this game has no stock")
_NOT_NOW = Refusal("no-draw", "the stock cannot be drawn now")
_NEVER_DRAWN = Refusal("no-draw", "the stock is not drawn in this game")
_NONE_LEFT = Refusal("no-redeals", "the stock is empty, and no redeal is left")
_NO_REDEAL = Refusal("no-redeals", "the stock is empty, and this game has no redeal")
_NOTHING_TO_REDEAL = Refusal("nothing-to-redeal", "the stock is empty, and there are no cards to redeal")


def stock_refusal(pack: Pack, at: Position) -> Refusal | None:
    """Why the game's own stock action cannot be made, if it cannot."""
    rules = pack.rules
    stock = rules.stock
    if rules.gaps.on_stock:
        trail: list[Step] = []
        close_gaps(Draft(rules, at, trail))
        if not trail:
            return _NO_GAPS
        plugin = pack.referee.holds_gaps(pack, at) if rules.hooks.allow_gaps else None
        if plugin:
            return Refusal("plugin", f"the rule `{plugin}` does not let the gaps be closed or filled now")
        return None
    if not stock.cards:
        return _NO_STOCK
    if at.piles[rules.layout.stock]:
        if stock.dealt_to:
            return None
        return _NOT_NOW if rules.hooks.apply else _NEVER_DRAWN
    if at.redeals - at.tally.more_redeals == stock.redeals or not stock.dealt_to:
        return _NONE_LEFT if stock.redeals or at.redeals else _NO_REDEAL
    if not any(at.piles[pile] for pile in stock.dealt_to):
        return _NOTHING_TO_REDEAL
    return None


def use_stock(pack: Pack, draft: Draft) -> None:
    rules, piles = draft.rules, draft.piles
    if rules.gaps.on_stock:
        close_gaps(draft)
        return
    stock = rules.layout.stock
    if not piles[stock]:
        draft.redeals += 1
        if draft.tally.veiled:
            draft.tally = draft.tally._replace(veiled=draft.tally.veiled & draft.down)
        for pile in rules.stock.dealt_to:
            for card in reversed(piles[pile]):
                draft.carry(card, pile, stock)
        if rules.stock.shuffle:
            draft.reorder(stock, [card for card in reversed(pack.order(draft.redeals)) if card in piles[stock]])
        if len(rules.layout.wastes) == 1:
            return
    draw(draft)


def draw(draft: Draft) -> None:
    rules, piles = draft.rules, draft.piles
    stock, draws = rules.layout.stock, rules.stock.draws
    number = draws[draft.redeals] if draft.redeals < len(draws) else draws[-1]
    for pile in rules.stock.dealt_to:
        cards = piles[stock][: -number - 1 : -1]
        for card in cards:
            draft.carry(card, stock, pile)
        if pile == rules.layout.discard:
            draft.tally = draft.tally._replace(drawn=draft.tally.drawn | bits(cards))

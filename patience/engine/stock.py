"""The stock action."""

from patience.common.bits import bits
from patience.engine.gaps import close_gaps
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, Step


def stock_refusal(pack: Pack, at: Position) -> str | None:
    """Why the game's own stock action cannot be made, if it cannot."""
    rules = pack.rules
    stock = rules.stock
    if rules.gaps.on_stock:
        trail: list[Step] = []
        close_gaps(Draft(rules, at, trail))
        if not trail:
            return "there is no gap to close or fill now"
        plugin = pack.referee.holds_gaps(pack, at) if rules.hooks.allow_gaps else None
        return plugin and f"the rule `{plugin}` does not let the gaps be closed or filled now"
    if not stock.cards:
        return "this game has no stock"
    if at.piles[rules.layout.stock]:
        if stock.dealt_to:
            return None
        return "the stock cannot be drawn now" if rules.hooks.apply else "the stock is not drawn in this game"
    if at.redeals == stock.redeals or not stock.dealt_to:
        return f"the stock is empty, and {'no redeal is left' if stock.redeals else 'this game has no redeal'}"
    if not any(at.piles[pile] for pile in stock.dealt_to):
        return "the stock is empty, and there are no cards to redeal"
    return None


def use_stock(pack: Pack, draft: Draft) -> None:
    rules, piles = draft.rules, draft.piles
    if rules.gaps.on_stock:
        close_gaps(draft)
        return
    stock = rules.layout.stock
    if not piles[stock]:
        draft.redeals += 1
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

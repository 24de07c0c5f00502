"""The stock action."""

from patience.common.bits import bits
from patience.engine.gaps import close_gaps
from patience.engine.move import Refusal
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, Trail, drawn_under_top
from patience.engine.shifts import is_paused

SPARE_DRAWS = "spare-draws"  # their count is remembered by this name, which chance in play and saves depend on

# Made once, since listing the moves asks at every step.
_NO_GAPS = Refusal("no-gaps", "there is no gap to close or fill now")
_NO_STOCK = Refusal("no-stock", "this game has no stock")
_NOT_NOW = Refusal("no-draw", "the stock cannot be drawn now")
_NEVER_DRAWN = Refusal("no-draw", "the stock is not drawn in this game")
_NONE_LEFT = Refusal("no-redeals", "the stock is empty, and no redeal is left")
_NO_REDEAL = Refusal("no-redeals", "the stock is empty, and this game has no redeal")
_NOTHING_TO_REDEAL = Refusal("nothing-to-redeal", "the stock is empty, and there are no cards to redeal")
_PAUSED = Refusal("paused", "you cannot draw while a card waits to be gathered")
_SPARE_TAKEN = Refusal("spare-taken", "the spare place must be empty first")
_NO_SPARE_DRAWS = Refusal("no-spare-draws", "you have no draw left")


def spare_draws_made(at: Position) -> int:
    made = dict(at.memory).get(SPARE_DRAWS, 0)
    assert isinstance(made, int)
    return made


def stock_refusal(pack: Pack, at: Position) -> Refusal | None:
    """Why the game's own stock action cannot be made, if it cannot."""
    rules = pack.rules
    stock = rules.stock
    if rules.gather.pauses and is_paused(rules, at.piles):
        return _PAUSED
    if stock.spare:
        if spare_draws_made(at) >= stock.spare_draws or not at.piles[rules.layout.stock]:
            return _NO_SPARE_DRAWS
        return _SPARE_TAKEN if at.piles[stock.spare[0]] else None
    if rules.gaps.on_stock:
        trail: Trail = []
        close_gaps(Draft(rules, at, trail))
        if not trail:
            return _NO_GAPS
        plugin = pack.referee.holds_gaps(pack, at) if rules.hooks.allow_gaps else None
        if plugin:
            return Refusal("plugin", f"the rule `{plugin}` does not let the gaps be closed or filled now")
        return None
    if not stock.size:
        return _NO_STOCK
    if at.piles[rules.layout.stock]:
        if stock.dealt_to:
            return None
        return _NOT_NOW if rules.hooks.apply else _NEVER_DRAWN
    if at.redeals - at.tally.more_redeals == stock.redeals or not stock.dealt_to:
        return _NONE_LEFT if stock.redeals or at.redeals else _NO_REDEAL
    if not (drawn_under_top(at) if stock.onto == "discard" else any(at.piles[pile] for pile in stock.dealt_to)):
        return _NOTHING_TO_REDEAL
    return None


def use_stock(pack: Pack, draft: Draft) -> None:
    rules, stock = draft.rules, draft.rules.layout.stock
    if rules.stock.spare:
        draft.carry(draft.piles[stock][-1], stock, rules.stock.spare[0])
        draft.remember(SPARE_DRAWS, spare_draws_made(draft.before) + 1)
    elif rules.gaps.on_stock:
        close_gaps(draft)
    elif draft.piles[stock]:
        draw(draft)
    else:
        _redeal(pack, draft)
        if rules.stock.redeal_draws:
            draw(draft)


def _redeal(pack: Pack, draft: Draft) -> None:
    rules, piles, stock = draft.rules, draft.piles, draft.rules.layout.stock
    draft.redeals += 1
    if draft.tally.veiled:
        draft.tally = draft.tally._replace(veiled=draft.tally.veiled & draft.down)
    for pile in rules.stock.dealt_to:
        cards = drawn_under_top(draft) if pile == rules.layout.discard else piles[pile]
        for card in reversed(cards):
            draft.carry(card, pile, stock)
        if draft.tally.drawn:
            draft.tally = draft.tally._replace(drawn=draft.tally.drawn & ~bits(cards))
    if rules.stock.shuffle:
        draft.reorder(stock, [card for card in reversed(pack.order(draft.redeals)) if card in piles[stock]])


def deal_last_cards(draft: Draft) -> None:
    stock = draft.rules.layout.stock
    empty = [pile for pile in draft.rules.stock.last_cards if not draft.piles[pile]]
    if len(draft.piles[stock]) <= len(empty):
        for card, pile in zip(reversed(draft.piles[stock]), empty, strict=False):
            draft.carry(card, stock, pile)


def draw(draft: Draft) -> None:
    rules, piles = draft.rules, draft.piles
    stock, draws = rules.layout.stock, rules.stock.draws
    number = draws[draft.redeals] if draft.redeals < len(draws) else draws[-1]
    for pile in rules.stock.dealt_to:
        cards = piles[stock][-1:] if number == 1 else piles[stock][: -number - 1 : -1]  # the first only saves time
        for card in cards:
            draft.carry(card, stock, pile)
        if pile == rules.layout.discard:
            draft.tally = draft.tally._replace(drawn=draft.tally.drawn | bits(cards))

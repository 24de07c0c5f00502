"""Carrying a move out."""

from patience.engine.gaps import close_gaps
from patience.engine.move import CUSTOM, REMOVE, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Draft, Position, Trail, pile_holding
from patience.engine.shifts import is_paused, send_off
from patience.engine.stock import deal_last_cards, stock_refusal, use_stock
from patience.engine.tally import count, count_cards
from patience.engine.tokens import Tokens, settled


def carry_out(pack: Pack, at: Position, move: Move, trail: Trail | None = None) -> Position:
    """The position after a legal move: apply, tokens, after-move, gaps, points, flips, plugins' points."""
    rules, kind = pack.rules, move.kind
    draft, hooks = Draft(rules, at, trail), rules.hooks
    tokens = Tokens(pack := pack.showing(at), draft, in_move=True) if rules.tokens else None
    built_in = not hooks.moves or (not stock_refusal(pack, at) if kind is STOCK else kind is not CUSTOM)
    if (hooks.apply or not built_in) and pack.referee.apply(pack, draft, move, built_in):
        pass
    elif kind is STOCK:
        use_stock(pack, draft)
    elif tokens and kind is REMOVE:
        for index in tokens.play(move):
            draft.carry(index, draft.pile_of(index), rules.layout.discard)
    else:
        target = rules.layout.discard if kind is REMOVE else rules.layout.numbers[move.to or "discard"]
        for card in move.cards:
            draft.carry(card.index, pile_holding(card.index, draft.piles, at.free), target)
    if kind is STOCK and rules.stock.last_cards:
        deal_last_cards(draft)
    if rules.gather.piles and move.to and rules.layout.numbers[move.to] in rules.gather.piles:
        send_off(draft)
    if tokens:
        tokens.follow(kind)
    if hooks.after_move:
        pack.referee.after_move(pack, draft, move)
        if tokens:
            tokens.fire_all()
    if rules.gaps.at_once:
        close_gaps_unless_held(pack, draft)
    if rules.counts:
        count(pack, draft, kind)
    after = settled(pack, draft.position()) if tokens else draft.position()
    return scored(pack, at, move, after) if hooks.score else after


def scored(pack: Pack, before: Position, move: Move, after: Position) -> Position:
    score = after.tally.score + pack.referee.points(pack, before, move, after)
    return after._replace(tally=after.tally._replace(score=score))


def started(pack: Pack, at: Position) -> Position:
    """The dealt position, once the plugins have had their way with it."""
    draft = Draft(pack.rules, at)
    pack.referee.start(pack, draft)
    return after_edits(pack, draft)


def after_edits(pack: Pack, draft: Draft) -> Position:
    """What follows changes that are no move: tokens, gaps, points for cards, flips."""
    if pack.rules.tokens:
        Tokens(pack, draft).fire_all()
    if pack.rules.gaps.at_once:
        close_gaps_unless_held(pack, draft)
    draft.tally = draft.tally._replace(score=draft.tally.score + count_cards(pack, draft))
    return settled(pack, draft.position())


def close_gaps_unless_held(pack: Pack, draft: Draft) -> None:
    rules = pack.rules
    if is_paused(rules, draft.piles):
        return
    if not (rules.hooks.allow_gaps and pack.referee.holds_gaps(pack, draft.position())):
        close_gaps(draft)

"""Why a move is not legal: the word of whichever check left it out. None depends on a card that lies face down."""

from patience.common.words import listed
from patience.engine.legal import is_won, legal_moves, proposed_moves
from patience.engine.move import SHIFT, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position, face_up
from patience.engine.removals import in_the_way, removal_refusal
from patience.engine.stock import stock_refusal
from patience.engine.tally import moves_left

NAMED_TWICE = "the same card is named twice"


def why_over(pack: Pack, at: Position) -> str | None:
    if is_won(pack, at):
        return "the game is already won"
    return "you have used all your moves" if moves_left(pack, at) == 0 else None


def why_not(pack: Pack, at: Position, move: Move) -> str:
    if over := why_over(pack, at):
        return over
    proposed = proposed_moves(pack, at)
    if move in proposed:
        reason = pack.referee.vetoes(pack, at, proposed)[proposed.index(move)]
    elif move.kind is STOCK:
        reason = stock_refusal(pack, at)
    else:
        reason = _out_of_play(pack, at, move) or _with_advice(pack, at, move)
    return reason or f"`{move}` is not a legal move here"


def _out_of_play(pack: Pack, at: Position, move: Move) -> str | None:
    for card in move.cards:
        pile = pack.pile_of(at, card)
        if pile is None or not face_up(pack.rules, at, pile, card.index):
            return f"{card} is not showing"
        if pile == pack.rules.layout.discard:
            return (
                f"{card} is on the discard" if at.tally.drawn >> card.index & 1 else f"{card} has already been removed"
            )
    if len(set(move.cards)) < len(move.cards):
        return NAMED_TWICE
    return None if move.cards or move.name else "a move needs at least one card"


def _with_advice(pack: Pack, at: Position, move: Move) -> str | None:
    cards, legal = [card.index for card in move.cards], legal_moves(pack, at)
    with_them = [other for other in legal if set(other.cards).issuperset(move.cards)]
    if move.name:
        named = listed((other for other in legal if other.name), "or", most=4)
        return named and f"`{move}` is not a legal move here: try {named}"
    if move.to is None:
        reason = removal_refusal(pack, at, cards)
        needs_company = with_them and reason == f"{move.cards[0]} cannot leave alone"
        return f"{reason}: try {listed(with_them, 'or', most=4)}" if needs_company else reason
    if pack.rules.layout.shown(move.to) is None:
        return f"there is no place {move.to}"
    if not pack.rules.cards_shift:
        return "cards do not move from place to place in this game"
    targets = listed((other.to for other in with_them if other.kind is SHIFT), "or", most=8)
    advice = targets and f": it can go to {targets}"
    return in_the_way(pack, at, cards) or f"{listed(move.cards)} cannot go to {move.to}{advice}"

"""Why a move is not legal: the word of whichever check left it out. None depends on a card that lies face down."""

from collections.abc import Iterable

from patience.cards.card import Card
from patience.common.words import counted, listed
from patience.engine.forced import forced_refusal
from patience.engine.legal import called_lost, is_won, legal_moves, not_vetoed, proposed_moves
from patience.engine.move import SHIFT, STOCK, Move, Refusal
from patience.engine.pack import Pack
from patience.engine.position import Position, face_up, pile_holding
from patience.engine.removals import in_the_way, removal_refusal
from patience.engine.shifts import gather_refusal
from patience.engine.stock import stock_refusal
from patience.engine.tally import moves_left


def showing(pack: Pack, at: Position, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Those of the cards that the player can see, once each."""
    piles = {card: pack.pile_of(at, card) for card in cards if isinstance(card, Card)}
    return tuple(card for card, pile in piles.items() if pile is not None and face_up(pack.rules, at, pile, card.index))


def named_twice(cards: Iterable[Card]) -> Refusal:
    return Refusal("named-twice", "the same card is named twice", tuple(cards))


def gone(at: Position, name: object, cards: tuple[Card, ...]) -> Refusal:
    drawn = any(at.tally.drawn >> card.index & 1 for card in cards)
    return Refusal("removed", f"{name} is on the discard" if drawn else f"{name} has already been removed", cards)


def why_over(pack: Pack, at: Position) -> Refusal | None:
    if is_won(pack, at):
        return Refusal("won", "the game is already won")
    if reason := called_lost(pack, at):
        return Refusal("lost", f"the game is lost: {reason}")
    return Refusal("no-moves-left", "you have used all your moves") if moves_left(pack, at) == 0 else None


def why_not(pack: Pack, at: Position, move: Move) -> Refusal:
    if over := why_over(pack, at):
        return over
    proposed = proposed_moves(pack, at)
    if move in proposed:
        veto = pack.referee.vetoes(pack, at, proposed)[proposed.index(move)]
        allowed = not_vetoed(pack, at, proposed)
        reason = Refusal("plugin", veto, move.cards) if veto else forced_refusal(pack, allowed, move)
    elif move.kind is STOCK:
        reason = stock_refusal(pack, at)
    else:
        reason = _out_of_play(pack, at, move) or _not_offered(pack, at, move)
    reason = reason or _illegal(move)
    return reason._replace(cards=showing(pack, at, reason.cards))


def _illegal(move: Move) -> Refusal:
    return Refusal("illegal", f"`{move}` is not a legal move here", move.cards)


def _not_offered(pack: Pack, at: Position, move: Move) -> Refusal:
    reason = _with_advice(pack, at, move) or _illegal(move)
    return reason._replace(message="; ".join([reason.message, *pack.referee.advice(pack, at, move)]))


def _out_of_play(pack: Pack, at: Position, move: Move) -> Refusal | None:
    for card in move.cards:
        pile = pack.pile_of(at, card)
        if pile is None or not face_up(pack.rules, at, pile, card.index):
            return Refusal("not-showing", f"{_called(card)} is not showing")
        if pile == pack.rules.layout.discard:
            return gone(at, card.label, (card,))
    if len(set(move.cards)) < len(move.cards):
        return named_twice(card for card in move.cards if move.cards.count(card) > 1)
    return None if move.cards or move.name else Refusal("no-cards", "a move needs at least one card")


def _called(card: object) -> object:
    return card.label if isinstance(card, Card) else card


def _with_advice(pack: Pack, at: Position, move: Move) -> Refusal | None:
    cards, legal = [card.index for card in move.cards], legal_moves(pack, at)
    with_them = [other for other in legal if set(other.cards).issuperset(move.cards)]
    if move.name:
        named = listed((other for other in legal if other.name), "or", most=4)
        return Refusal("illegal", f"`{move}` is not a legal move here: try {named}", move.cards) if named else None
    if move.to is None:
        reason = removal_refusal(pack, at, cards)
        if reason and reason.code == "needs-partner" and with_them:
            return reason._replace(message=f"{reason.message}: try {listed(with_them, 'or', most=4)}")
        return reason
    if pack.rules.layout.shown(move.to) is None:
        return Refusal("no-such-place", f"there is no place {move.to}")
    if not pack.rules.cards_shift:
        return Refusal("no-shifts", "cards do not move from place to place in this game", move.cards)
    if reason := in_the_way(pack, at, cards):
        return reason
    if pack.rules.layout.numbers[move.to] in pack.rules.gather.piles and (reason := gather_refusal(pack, at, cards[0])):
        return reason
    targets = listed((other.to for other in with_them if other.kind is SHIFT), "or", most=8)
    advice = targets and f": it can go to {targets}"
    pile, target = pile_holding(cards[0], at.piles, ()), pack.rules.layout.numbers[move.to]
    keep = min((rule.keep for rule in pack.rules.shifts if pile in rule.sources and target in rule.targets), default=0)
    if len(at.piles[pile]) <= keep:
        advice = f": its pile must keep {counted(keep, 'card')}"
    message = f"{listed(card.label for card in move.cards)} cannot go to {move.to}{advice}"
    return Refusal("wrong-place", message, move.cards)

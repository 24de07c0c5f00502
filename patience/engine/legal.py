"""The legal moves of a position. Everything that needs to know asks here."""

from patience.engine.move import CUSTOM, DRAW, REMOVE, SHIFT, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.removals import removals
from patience.engine.stock import stock_refusal
from patience.rules.ruleset import Ruleset

_LISTING_ORDER = {REMOVE: 0, SHIFT: 1, CUSTOM: 1, STOCK: 2}


def meets_goal(rules: Ruleset, at: Position) -> bool:
    goal = rules.goal
    if at.filled & goal.must_be_empty:
        return False
    return not goal.leave or sum([len(at.piles[pile]) for pile in goal.to_clear]) <= goal.leave


def is_won(pack: Pack, at: Position) -> bool:
    rules = pack.rules
    if not at.filled & rules.goal.must_be_empty and meets_goal(rules, at):  # the first test only saves time
        return True
    return pack.referee.calls_won(pack, at) if rules.hooks.won else False


def legal_moves(pack: Pack, at: Position) -> tuple[Move, ...]:
    """Of a position that is not won."""
    moves = proposed_moves(pack, at)
    if not pack.rules.hooks.allow_move:
        return tuple(moves)
    return tuple([move for move, veto in zip(moves, pack.referee.vetoes(pack, at, moves), strict=True) if not veto])


def proposed_moves(pack: Pack, at: Position) -> list[Move]:
    """The moves before any veto: lone cards, pairs, larger groups, plugins' moves, the stock."""
    moves = removals(pack, at)
    if not stock_refusal(pack, at):
        moves.append(DRAW)
    if pack.rules.hooks.moves and (offered := pack.referee.offers(pack, at)):
        return sorted(dict.fromkeys(moves + offered), key=_listing_order)
    return moves


def _listing_order(move: Move) -> tuple[int, int]:
    kind = move.kind
    return _LISTING_ORDER[kind], len(move.cards) if kind is REMOVE else 0

"""The legal moves of a position. Everything that needs to know asks here."""

from patience.engine.forced import not_waiting
from patience.engine.move import CUSTOM, DRAW, REMOVE, SHIFT, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.removals import lower_cards, onto_discard, removals
from patience.engine.shifts import shifts
from patience.engine.stock import stock_refusal
from patience.engine.tally import all_at_home, meets_goal, points, win_points
from patience.engine.tokens import went_off

_LISTING_ORDER = {REMOVE: 0, SHIFT: 1, CUSTOM: 1, STOCK: 2}


def is_won(pack: Pack, at: Position) -> bool:
    rules = pack.rules
    if not at.filled & rules.goal.must_be_empty and meets_goal(pack, at):  # the first test only saves time
        return True
    if rules.goal.homes and all_at_home(pack, at):
        return True
    return pack.referee.calls_won(pack, at) if rules.hooks.won else False


def score_at(pack: Pack, at: Position) -> int:
    bonus = win_points(pack, at)
    return points(pack, at) + (bonus if bonus and is_won(pack, at) else 0)


def called_lost(pack: Pack, at: Position) -> str | None:
    """The reason of a token or a plugin for ending a game that is not won."""
    if at.tally.tokens and (token := went_off(pack, at)):
        return f"the {token.label} went off"
    return pack.referee.calls_lost(pack, at) if pack.rules.hooks.lost else None


def legal_moves(pack: Pack, at: Position) -> tuple[Move, ...]:
    """Of a position that is not won."""
    moves = proposed_moves(pack, at)
    if pack.rules.hooks.allow_move:
        moves = not_vetoed(pack, at, moves)
    return not_waiting(pack.showing(at), moves) if pack.rules.forced else tuple(moves)


def not_vetoed(pack: Pack, at: Position, moves: list[Move]) -> list[Move]:
    return [move for move, veto in zip(moves, pack.referee.vetoes(pack, at, moves), strict=True) if not veto]


def proposed_moves(pack: Pack, at: Position) -> list[Move]:
    """The moves before any veto or `forced`: lone cards, pairs, larger groups, shifts and plugins' moves, the stock."""
    rules = pack.rules
    if rules.goal.within and at.tally.moves == rules.goal.within:
        return []
    if (rules.hooks.lost or rules.tokens) and called_lost(pack := pack.showing(at), at):
        return []
    moves = removals(pack, at, rules.matching)
    if not stock_refusal(pack, at):
        moves.append(DRAW)
    if rules.onto or rules.lower or rules.shifts or rules.hooks.moves:
        more = shifts(pack, at) if rules.shifts else []
        if rules.hooks.moves:
            more += pack.referee.offers(pack, at)
        if more := onto_discard(pack, at) + lower_cards(pack, at) + more:
            return sorted(dict.fromkeys(moves + more), key=_listing_order)
    return moves


def _listing_order(move: Move) -> tuple[int, int]:
    kind = move.kind
    return _LISTING_ORDER[kind], len(move.cards) if kind is REMOVE else 0

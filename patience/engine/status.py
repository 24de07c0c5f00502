"""Whether a game is over."""

from collections.abc import Hashable
from enum import StrEnum

from patience.engine.effects import carry_out
from patience.engine.legal import called_lost, is_won, legal_moves
from patience.engine.move import DRAW, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import moves_left, points, redeals_left
from patience.engine.tokens import draw_ticks

_LONGEST_CYCLE = 20_000
_PASSES_TOLD_APART = 10
_PASSES_TRIED = 12  # where a plugin may see to it that no position comes round again


class Status(StrEnum):
    """`playing`, `won` or `lost`. A lost game has [run out of moves](format.md#winning-and-losing)."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def why_lost(pack: Pack, at: Position, moves: tuple[Move, ...]) -> str:
    """Of a position that is lost."""
    if reason := called_lost(pack, at):
        return reason
    if moves_left(pack, at) == 0:
        return "you have used all your moves"
    return "the stock has nothing more to offer" if moves else "no move is left"


def status_of(pack: Pack, at: Position, moves: tuple[Move, ...]) -> Status:
    """It is lost if the stock action, made again and again, shows nothing new and leads to no other move."""
    if not moves:
        return Status.WON if is_won(pack, at) else Status.LOST
    pack = pack.for_winning()
    rules, met = pack.rules, dict[Hashable, tuple[int, int]]()
    last_short = -1  # the last step at which the score was below the goal's
    may_not_repeat = rules.hooks.move_cards or rules.hooks.score
    for step in range(_PASSES_TRIED * (len(pack.faces) + 1) if may_not_repeat else _LONGEST_CYCLE):
        if not moves:
            return Status.LOST
        if moves[0] is not DRAW or any(at.unseen >> card & 1 for card in at.piles[rules.layout.stock]):
            return Status.PLAYING
        if at.tally.tokens and draw_ticks(pack, at):
            return Status.PLAYING
        # A position that comes round again has nothing more to offer, unless a plugin rules by the redeals left.
        passes = min(redeals_left(pack, at) or 0, _PASSES_TOLD_APART) if rules.hooks or rules.hooks.score else 0
        key = at.piles, at.memory, passes, min(at.redeals, len(rules.stock.draws) - 1)
        # Or unless going round earns the points that the goal asks for.
        if rules.goal.score is not None and points(pack, at) < rules.goal.score:
            last_short = step
        if key in met and (last_short < met[key][0] or at.tally.score <= met[key][1]):
            return Status.LOST
        met[key] = step, at.tally.score
        before, at = at, carry_out(pack, at, DRAW)
        # What a shuffle will bring is not the player's to know, even if all its cards then show.
        if at.unseen != before.unseen or (rules.stock.shuffle and at.redeals != before.redeals) or is_won(pack, at):
            return Status.PLAYING
        moves = legal_moves(pack, at)
    return Status.PLAYING

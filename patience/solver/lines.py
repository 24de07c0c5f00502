"""What a line of moves scores."""

from collections.abc import Iterable

from patience.engine.effects import carry_out
from patience.engine.legal import is_won
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import points, win_points


def best_start(pack: Pack, start: Position, line: Iterable[Move]) -> tuple[int, tuple[Move, ...]]:
    """The points of a line in which no move costs any, and its moves up to the win if it passes one."""
    at, moves = start, []
    for move in line:
        if is_won(pack, at):
            break
        at = carry_out(pack, at, move)
        moves.append(move)
    return points(pack, at) - points(pack, start) + win_points(pack, at) * is_won(pack, at), tuple(moves)

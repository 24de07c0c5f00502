"""The model of a player: it takes what looks best, sometimes slips, and with skill plays on in its mind.

The core's `players/player.h` is its twin, move for move. All thinking is done on a guess at the hidden cards, so no
rule and no plugin can give one away.
"""

from typing import NamedTuple

from patience.cards.rng import SEEDS, Rng
from patience.engine.effects import carry_out
from patience.engine.legal import is_won
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.sight import blind
from patience.solver.budget import Cancel, cancelled
from patience.survey import weights
from patience.survey.options import MOST_OPTIONS, Option, mixed, moves_at, options_of
from patience.survey.worth import WINNING, as_guessed, is_seen_to_lose, obvious_option, shortfall, weigh

# A player is one of the first two, or a skill from 0 to the third.
RANDOM, GREEDY, FULL_SKILL = -2, -1, 1000
LONGEST_GAME = 3_000  # moves
_MOVES_PLANNED = 3  # the best at a glance, which are played on in the mind...
_HORIZON = 600  # ...until so many options have been met
_LEAST_PATIENCE = 16  # draws
_VAIN_SHIFT = 2  # a shift tries the patience as much as so many draws


class Played(NamedTuple):
    won: bool
    moves: int  # made in this play
    score: int  # as a session that starts with this play counts it
    closeness: int = 1000  # how much of the way to the goal it came, in thousandths


class Patience:
    """Every so often a player asks whether anything has been gained."""

    def __init__(self, pack: Pack, at: Position) -> None:
        self.pack, self.spent = pack, 0
        self.shortfall, self.gone = shortfall(pack, at), len(at.piles[-1])
        self.limit = (len(pack.rules.stock.draws) + 1) * len(pack.faces) + _LEAST_PATIENCE

    def gives_up(self, at: Position, move: Move) -> bool:
        """After a move that has led to `at`."""
        self.spent += 1 if move.kind in (REMOVE, STOCK) else _VAIN_SHIFT
        if self.spent < self.limit:
            return False
        short, gone = self.shortfall, self.gone
        self.shortfall, self.gone, self.spent = shortfall(self.pack, at), len(at.piles[-1]), 0
        return self.shortfall >= short and self.gone <= gone


def favourites(
    pack: Pack, at: Position, options: list[Option], wanted: int, blur: int = 0, weighs: bool = True
) -> list[Option]:
    """Up to `wanted` of the options, best first, and none that is seen to lose unless all are."""
    last_resort = None
    for first in range(0, len(options), MOST_OPTIONS):
        some, kept = options[first : first + MOST_OPTIONS], list[Option]()
        if weighs and wanted == 1 and (obvious := obvious_option(pack, at, some)):
            obvious.worth = weights.REMOVAL
        elif weighs:
            weigh(pack, at, some)
        for option in some:
            if blur and option.worth > 0:
                option.worth += option.lot % (1 << 32) % blur
        some.sort(key=lambda option: -option.worth)
        last_resort = last_resort or some[0]
        for option in some:
            is_vain = option.move.kind is not REMOVE and option.worth < 0
            if len(kept) == wanted or (kept and (is_vain or kept[0].worth >= WINNING)):
                continue
            if not is_seen_to_lose(pack, at, option.move):
                kept.append(option)
        if kept:
            return kept
    assert last_resort
    return [last_resort]


def _imagined_end(pack: Pack, at: Position, rng: Rng) -> int:
    """How well a game ends that is played on greedily."""
    patience, met = Patience(pack, at), 0
    while met < _HORIZON and (options := options_of(pack, moves_at(pack, at), rng.below(SEEDS))):
        met += min(len(options), MOST_OPTIONS)
        move = (favourites(pack, at, options, 1) if len(options) > 1 else options)[0].move
        at = carry_out(pack, at, move)
        if patience.gives_up(at, move):
            break
    return weights.TO_CLEAR * len(pack.faces) // 2 if is_won(pack, at) else -shortfall(pack, at)


def _planned(pack: Pack, at: Position, moves: list[Move], rng: Rng, cancel: Cancel) -> Move:
    """The first, unless another ends better by more than luck would explain."""
    leads, squares = [0] * len(moves), [0] * len(moves)
    for _ in range(weights.TRIES):
        if cancelled(cancel):
            break
        guess, imagined = blind(pack, at, rng)
        luck = rng.below(SEEDS)
        ends = [_imagined_end(guess, carry_out(guess, imagined, as_guessed(guess, move)), Rng(luck)) for move in moves]
        for number, end in enumerate(ends):
            leads[number] += end - ends[0]
            squares[number] += (end - ends[0]) ** 2
    sure = [lead if lead**2 >= weights.DOUBT * square else 0 for lead, square in zip(leads, squares, strict=True)]
    return moves[sure.index(max(sure))]


def choose(pack: Pack, at: Position, moves: tuple[Move, ...], player: int, luck: int, cancel: Cancel = None) -> Move:
    """Among the legal moves, of which there is at least one."""
    if len(moves) == 1:
        return moves[0]
    pack = pack.for_winning()
    options = options_of(pack, moves, luck)
    if player == RANDOM:
        return options[0].move
    lack = 0 if player == GREEDY else FULL_SKILL - player
    rng, slip = luck_for(luck), FULL_SKILL
    for _ in range(5):
        slip = slip * lack // FULL_SKILL
    slips = rng.below(FULL_SKILL) < slip
    thinks = rng.below(FULL_SKILL) < 2 * player - FULL_SKILL and not slips
    blur = weights.BLUR * lack // FULL_SKILL
    liked = favourites(*blind(pack, at, None), options, _MOVES_PLANNED if thinks else 1, blur, weighs=not slips)
    return liked[0].move if len(liked) == 1 else _planned(pack, at, [option.move for option in liked], rng, cancel)


def plans(player: int) -> bool:
    return 2 * player > FULL_SKILL


def luck_for(seed: int) -> Rng:
    """The player's own numbers must not be those that shuffled the pack."""
    return Rng(mixed(~seed))


def line_played(pack: Pack, at: Position, player: int, seed: int, cancel: Cancel = None) -> tuple[list[Move], Position]:
    """The moves until it wins, has none or gives up, and where they lead."""
    rng, patience, line = Rng(0) if player == GREEDY else luck_for(seed), Patience(pack, at), list[Move]()
    while len(line) < LONGEST_GAME and (moves := moves_at(pack, at)) and not cancelled(cancel):
        line.append(choose(pack, at, moves, player, rng.below(SEEDS), cancel))
        at = carry_out(pack, at, line[-1])
        if patience.gives_up(at, line[-1]):
            break
    return line, at


def closeness(pack: Pack, start: Position, end: Position) -> int:
    whole = shortfall(pack, start)
    done = whole - shortfall(pack, end)
    return 1000 if is_won(pack, end) else 1000 * done // whole if done > 0 else 0

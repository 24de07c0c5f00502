"""What a move is worth at a glance. It asks the engine what follows, so it needs to know no particular rule.

The core's `players/worth.h` is its twin. Both are given only a guess at the hidden cards.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from patience.common.bits import bits, members
from patience.engine.effects import carry_out
from patience.engine.legal import called_lost, is_won, legal_moves
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.status import Status, status_of
from patience.engine.tally import moves_left, points, progress
from patience.rules.ruleset import Ruleset
from patience.survey import weights
from patience.survey.options import MOST_OPTIONS, Option, moves_at, options_of

WINNING = 1 << 30
_FARTHEST = 1 << 24  # from the goal, so that sums and squares fit in the core's numbers


class Aims(NamedTuple):
    matter: int  # the piles that the goal wants, and those over them
    beneath: Counter[int]  # by pile: how many of the first it lies over


def shortfall(pack: Pack, at: Position) -> int:
    """How far the goal is."""
    goal = pack.rules.goal
    total = weights.TO_CLEAR * max(0, sum([len(at.piles[pile]) for pile in goal.to_clear]) - goal.leave)
    if goal.remove:
        total += weights.TO_REMOVE * (sum([need for _, need in goal.remove]) - sum(progress(pack, at)))
    if goal.score is not None and (short := goal.score - points(pack, at)) > 0:
        whole = goal.score if goal.score > 0 else 1 - goal.score
        total += (short * weights.TO_CLEAR * len(pack.faces) + whole - 1) // whole
    return min(total, _FARTHEST)


def _take_aim(pack: Pack, at: Position) -> Aims:
    goal, layout = pack.rules.goal, pack.rules.layout
    wanted = layout.mask if goal.score is not None else bits(goal.to_clear) & layout.mask
    if goal.remove:
        asked = [faces for (faces, need), has in zip(goal.remove, progress(pack, at), strict=True) if has < need]
        for pile, cards in enumerate(at.piles[: layout.stock]):
            if any(at.unseen >> card & 1 or pack.faces[card] in faces for card in cards for faces in asked):
                wanted |= 1 << pile
    return _aims_at(pack.rules, wanted)


@lru_cache(256)
def _aims_at(rules: Ruleset, wanted: int) -> Aims:
    covers, beneath = rules.layout.cover_masks, Counter[int]()
    for pile in members(wanted):
        over, found = 0, covers[pile]
        while found:
            over |= found
            for cover in members(found):
                found |= covers[cover]
            found &= ~over
        beneath.update(members(over))
    return Aims(wanted | bits(beneath), beneath)


def _burden(pack: Pack, at: Position, aims: Aims) -> int:
    """All that stands between the player and a win."""
    free = sum([aims.matter >> pile & 1 for pile in at.free])
    total = shortfall(pack, at) - (weights.BURIED + weights.FREE) * free
    for pile in members(at.filled & aims.matter):
        height = len(at.piles[pile])
        total += height * (weights.BURIED + weights.IN_THE_WAY * aims.beneath.get(pile, 0))
        total += weights.STACKED * (height * (height - 1) // 2)
    return total


def _longest_run(pack: Pack, at: Position, earlier: set[int], unseen: int, breadth: int, further: int) -> int:
    """The most removals that can follow, each made possible by the last, of cards that are not `unseen`."""
    moves = moves_at(pack, at)
    if len(moves) >= MOST_OPTIONS:
        return 0
    seen = [move for move in moves if move.kind is REMOVE and not any(unseen >> c.index & 1 for c in move.cards)]
    options = options_of(pack, seen, 0)
    fresh = [option.move for option in options if option.code not in earlier]
    if not fresh:
        return 0
    further -= 1 if len(fresh) == len(options) else weights.NO_HURRY
    if further <= 0:
        return 1
    fresh, codes = fresh[:breadth], {option.code for option in options}
    each = breadth // len(fresh)
    return 1 + max([_longest_run(pack, carry_out(pack, at, move), codes, unseen, each, further) for move in fresh])


def _wild_cards(pack: Pack, move: Move) -> int:
    return sum([pack.faces[card.index] in pack.rules.deck.wild for card in move.cards])


def obvious_option(pack: Pack, at: Position, options: list[Option]) -> Option | None:
    """The one move besides the stock action, if it is a removal that costs nothing."""
    if len(options) != 2 or pack.rules.goal.within is not None:
        return None
    for option, other in (options, options[::-1]):
        if option.move.kind is REMOVE and other.move.kind is STOCK and not _wild_cards(pack.showing(at), option.move):
            return option
    return None


def weigh(pack: Pack, at: Position, options: list[Option]) -> None:
    """The stock action is worth 0, and a move that changes nothing a little less."""
    pack = pack.showing(at)
    aims, codes = _take_aim(pack, at), {option.code for option in options}
    before, breadth = _burden(pack, at, aims), weights.RUN_BREADTH // len(options)
    for option in options:
        move, after = option.move, _after(pack, at, option.move)
        if is_won(pack, after):
            option.worth = WINNING
        elif move.kind is not STOCK:
            option.worth = before - _burden(pack, after, aims) - 1
            if move.kind is REMOVE:
                option.worth -= weights.WILD * _wild_cards(pack, move)
                if pack.rules.goal.within is None:
                    option.worth += weights.REMOVAL // len(move.cards)
            if breadth:
                option.worth += weights.RUN * _longest_run(pack, after, codes, at.unseen, breadth, weights.LONGEST_RUN)


def is_seen_to_lose(pack: Pack, at: Position, move: Move) -> bool:
    """A card that the move turns up may save the game, unless it is over whatever that card is."""
    after = _after(pack, at, move)
    if is_won(pack, after):
        return False
    if at.unseen & ~after.unseen or (pack.rules.stock.shuffle and after.redeals != at.redeals):
        return moves_left(pack, after) == 0 or bool(called_lost(pack, after))
    return status_of(pack, after, legal_moves(pack, after)) is Status.LOST


def as_guessed(pack: Pack, move: Move) -> Move:
    """A plugin's move may name a hidden card, which has another face in the guess."""
    if not pack.rules.hooks.moves or not move.cards:
        return move
    return Move(move.kind, pack.at(card.index for card in move.cards), to=move.to, name=move.name)


def _after(pack: Pack, at: Position, move: Move) -> Position:
    return carry_out(pack, at, as_guessed(pack, move))

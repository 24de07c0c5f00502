"""Removals that come first."""

from collections.abc import Sequence

from patience.common.words import listed
from patience.engine.move import REMOVE, Move, Refusal
from patience.engine.pack import Pack
from patience.rules.forced import ForcedRule


def _first(pack: Pack, rule: ForcedRule, moves: Sequence[Move]) -> list[Move]:
    removals = [move for move in moves if move.kind is REMOVE]
    if rule.alone is None:
        return removals
    return [move for move in removals if len(move.cards) == 1 and pack.faces[move.cards[0].index] in rule.alone]


def _narrowed(rule: ForcedRule, moves: Sequence[Move], first: Sequence[Move]) -> Sequence[Move]:
    return [move for move in moves if move.kind not in rule.before or move in first] if first else moves


def not_waiting(pack: Pack, moves: Sequence[Move]) -> tuple[Move, ...]:
    for rule in pack.rules.forced:
        moves = _narrowed(rule, moves, _first(pack, rule, moves))
    return tuple(moves)


def forced_refusal(pack: Pack, moves: Sequence[Move], move: Move) -> Refusal | None:
    """Of one among the `moves` that no other rule forbids."""
    for rule in pack.rules.forced:
        first = _first(pack, rule, moves)
        moves = _narrowed(rule, moves, first)
        if move not in moves:
            return Refusal("forced", f"a removal must come first: play {listed(first, 'or', most=4)}", move.cards)
    return None

"""The best score in plain Python, counted move by move as a session counts it."""

from collections.abc import Hashable
from dataclasses import astuple
from functools import partial
from typing import NamedTuple

from patience.engine.effects import carry_out
from patience.engine.game import Line, State, inside, moves_of
from patience.engine.legal import is_won, legal_moves
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import future
from patience.errors import PatienceError
from patience.rules.flows import rows_come_back
from patience.rules.ruleset import Ruleset
from patience.session.session import points_for
from patience.solver.budget import Budget, Outcome
from patience.solver.memory import moves_bytes, position_bytes, waiting_bytes
from patience.solver.pinned.promise import by_promise
from patience.solver.rollouts import Gain, Rollouts

_FIRST_TRY = 200  # positions before the rollouts get every other one
_LAPS = 100  # a round of moves that still gains after so many is taken to gain for ever


class _Waiting(NamedTuple):
    at: Position
    key: Hashable
    line: Line
    score: int
    moves: list[Move]  # still to be tried, the next last
    size: int


def no_best_score(how: str) -> PatienceError:
    return PatienceError(f"there is no best score, as points can be earned without end by {how}")


def is_scored_by_keys(rules: Ruleset) -> bool:
    """Whether the rules alone tell what can be earned, with no hook to add to it or stand in its way."""
    return "patience_score" not in rules.features and (not any(astuple(rules.hooks)) or bool(rules.restated))


def best_line(state: State, budget: Budget) -> Outcome:
    """Depth first, going on from a position again only with more points. It is proved, unless there is a `limit`."""
    game, (pack, start) = state.game, inside(state)
    rules, held = pack.rules, 0

    def gain(before: Position, move: Move, after: Position) -> int:
        return points_for(State(game, pack, before), move, State(game, pack, after))

    def moves(at: Position) -> tuple[Move, ...]:
        return () if is_won(pack, at) else legal_moves(pack, at)

    def enter(at: Position, key: Hashable, line: Line, score: int) -> None:
        nonlocal held
        waiting = by_promise(rules, at, moves(at))[::-1]
        most[key], depths[key] = score, len(stack)
        stack.append(_Waiting(at, key, line, score, waiting, waiting_bytes(pack) + moves_bytes(waiting)))
        held += stack[-1].size

    stack, most, depths = list[_Waiting](), dict[Hashable, int](), dict[Hashable, int]()
    rollouts, bounded = Rollouts(pack, start, moves, gain), _has_ceiling(rules)
    played = best = 0
    line: Line = None
    limit, by_pass = None, False
    enter(start, _key(pack, start, by_pass), None, 0)
    while stack:
        used = held + rollouts.memory + len(most) * position_bytes(pack)
        if limit := budget.spent(played + rollouts.played) or ("memory" if used > budget.memory else None):
            break
        if rollouts.played < played - _FIRST_TRY:
            rollouts.step()
            if rollouts.best.score > best:
                best, line = rollouts.best.score, rollouts.best.line
            continue
        before = stack[-1]
        if not before.moves or (bounded and before.score + _ceiling(pack, before.at) <= best):
            held -= stack.pop().size
            del depths[before.key]
            continue
        after = carry_out(pack, before.at, move := before.moves.pop())
        played += 1
        score, key = before.score + gain(before.at, move, after), _key(pack, after, by_pass)
        if score > best:
            best, line = score, (move, before.line)
        if score <= most.get(key, score - 1):
            continue
        if key not in depths:
            enter(after, key, (move, before.line), score)
        elif by_pass or _gains_for_ever(pack, after, moves_of((move, before.line))[depths[key] :], gain):
            lap = moves_of((move, before.line))[depths[key] :]
            raise no_best_score(f"playing `{' '.join(map(str, lap[:6]))}{' ...' * bool(lap[6:])}` over and over")
        else:
            # The points depend on the pass, so positions of different passes must be told apart after all.
            by_pass, held = True, 0
            stack, most, depths = [], {}, {}
            enter(start, _key(pack, start, by_pass), None, 0)
    return Outcome("win", max(1, played + rollouts.played), partial(tuple, moves_of(line)), limit)


def _key(pack: Pack, at: Position, by_pass: bool) -> Hashable:
    """All that later points are taken to depend on."""
    rules = pack.rules
    last = at.piles[-1][-1:] if "patience_score" in rules.features else ()
    return future(pack, at), at.tally.streak * rules.scoring.streak, last, at.redeals * by_pass


def _gains_for_ever(pack: Pack, at: Position, lap: list[Move], gain: Gain) -> bool:
    gained = 0
    for _ in range(_LAPS):
        gained = 0
        for move in lap:
            if is_won(pack, at) or move not in legal_moves(pack, at):
                return False
            before, at = at, carry_out(pack, at, move)
            gained += gain(before, move, at)
    return gained > 0


def _has_ceiling(rules: Ruleset) -> bool:
    scoring = rules.scoring
    by_cards = max(scoring.draw, scoring.redeal, scoring.shift) <= 0 <= scoring.streak and not rows_come_back(rules)
    return by_cards and is_scored_by_keys(rules) and not any(astuple(rules.hooks))


def _ceiling(pack: Pack, at: Position) -> int:
    """No line from here gains more."""
    scoring = pack.rules.scoring
    left = [pack.faces[card] for pile in at.piles[:-1] for card in pile]
    most = sum([max(0, scoring.card + scoring.by_face[face]) for face in left])
    most += len(left) * (max(0, scoring.removal) + scoring.streak * (at.tally.streak + len(left) // 2))
    most += sum([max(0, bonus) for row, bonus in scoring.rows if row & at.filled])
    return most + max(0, scoring.win) + max(0, scoring.left_in_stock) * len(left)

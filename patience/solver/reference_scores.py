"""The best score in plain Python."""

from collections.abc import Hashable
from dataclasses import astuple
from functools import partial
from typing import NamedTuple

from patience.engine.effects import carry_out
from patience.engine.game import Line, moves_of
from patience.engine.legal import is_won, legal_moves, score_at
from patience.engine.move import Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import future, meets_goal, points
from patience.rules.flows import rows_come_back
from patience.rules.ruleset import Ruleset
from patience.solver.budget import Budget, Limit, Outcome, moves_bytes, position_bytes, waiting_bytes
from patience.solver.history import Recalled, Watched, history
from patience.solver.promise import by_promise
from patience.solver.rollouts import Rollouts

_FIRST_TRY = 200  # positions before the rollouts get every other one
_RICH = 1 << 62


class _Step(NamedTuple):
    at: Position
    line: Line
    score: int
    table: Hashable  # the position without its history
    recalled: frozenset[Recalled]  # what hooks asked of history, on the move to here and about the moves from here
    moves: list[Move]  # still to be tried, the next last
    size: int


def best_line(pack: Pack, start: Position, budget: Budget) -> Outcome:
    """It is proved, unless there is a `limit`.

    Each round tells positions apart by the history that hooks have asked for so far, and lets a line come back to
    a table twice as often. A round in which neither fell short is a proof.
    """
    search, laps = _Search(pack, start, budget), 1
    while True:
        minded = frozenset(search.recalled)
        is_whole = search.round(minded, laps)
        if search.limit or search.lap or (is_whole and minded == search.recalled):
            return Outcome("win", max(1, search.nodes), partial(tuple, moves_of(search.line)), search.limit, search.lap)
        laps *= 2


class _Search:
    def __init__(self, pack: Pack, start: Position, budget: Budget) -> None:
        self.pack, self.start, self.budget = Watched(pack), start, budget
        self.rollouts = Rollouts(self.pack, self.start, self._moves, for_score=True)
        self.earlier = score_at(pack, start)
        self.recalled: set[Recalled] = set()
        self.played = self.best = self.lap = 0
        self.line: Line = None
        self.limit: Limit | None = None

    @property
    def nodes(self) -> int:
        return self.played + self.rollouts.played

    def round(self, minded: frozenset[Recalled], laps: int) -> bool:
        """Depth first, going on from a position again only with more points. Whether it followed every line."""
        pack, rollouts, bounded = self.pack, self.rollouts, _has_ceiling(self.pack.rules)
        stack = [self._step(self.start, None, 0)]
        most, depths = {self._key(self.start, minded): 0}, {stack[0].table: [0]}
        held, is_whole = stack[0].size, True
        while stack:
            used = held + rollouts.memory + len(most) * position_bytes(pack)
            self.limit = self.budget.spent(self.nodes) or ("memory" if used > self.budget.memory else None)
            if self.limit:
                return False
            if rollouts.played < self.played - _FIRST_TRY:
                rollouts.step()
                self._offer(rollouts.best.score, rollouts.best.line)
                continue
            before = stack[-1]
            if not before.moves or (bounded and before.score + _ceiling(pack, before.at) <= self.best):
                held -= stack.pop().size
                depths[before.table].pop()
                if not depths[before.table]:
                    del depths[before.table]
                continue
            pack.recalled.clear()
            after = carry_out(pack, before.at, move := before.moves.pop())
            self.played += 1
            score, key = score_at(pack, after) - self.earlier, self._key(after, minded)
            self.recalled |= pack.recalled
            self._offer(score, (move, before.line))
            if key in most and score <= most[key]:
                continue
            step = self._step(after, (move, before.line), score)
            earlier = depths.setdefault(step.table, [])
            if earlier and self._gains_for_ever([*stack[earlier[-1] :], step]):
                self.line, self.lap = step.line, len(stack) - earlier[-1]
                return False
            if len(earlier) >= laps:
                is_whole = False
                continue
            most[key] = score
            earlier.append(len(stack))
            stack.append(step)
            held += step.size
        return is_whole

    def _offer(self, score: int, line: Line) -> None:
        if score > self.best:
            self.best, self.line = score, line

    def _moves(self, at: Position) -> tuple[Move, ...]:
        return () if is_won(self.pack, at) else legal_moves(self.pack, at)

    def _step(self, at: Position, line: Line, score: int) -> _Step:
        pack = self.pack
        moves = by_promise(pack.rules, at, self._moves(at))[::-1]
        self.recalled |= pack.recalled
        table, size = self._key(_rich(at), frozenset()), waiting_bytes(pack) + moves_bytes(moves)
        return _Step(at, line, score, table, frozenset(pack.recalled), moves, size)

    def _key(self, at: Position, minded: frozenset[Recalled]) -> Hashable:
        """All that later points depend on, if hooks ask for no more history than is `minded`."""
        return future(self.pack, at), at.tally.streak * self.pack.rules.scoring.streak, history(self.pack, at, minded)

    def _gains_for_ever(self, lap: list[_Step]) -> bool:
        """Of a line back to the same table: it gains, no hook saw what has changed, and its points bring no win."""
        pack, first, last = self.pack, lap[0], lap[-1]
        recalled = {name for step in lap[1:] for name in step.recalled}
        if last.score <= first.score or history(pack, first.at, recalled) != history(pack, last.at, recalled):
            return False
        climbs = points(pack, last.at) > points(pack, first.at)
        return not (climbs and any(meets_goal(pack, _rich(step.at)) for step in lap))


def _rich(at: Position) -> Position:
    """With more points than any goal asks for."""
    return at._replace(tally=at.tally._replace(score=_RICH))


def _has_ceiling(rules: Ruleset) -> bool:
    scoring = rules.scoring
    by_cards = max(scoring.draw, scoring.redeal, scoring.shift) <= 0 <= scoring.streak and not rows_come_back(rules)
    moved = rules.gather or rules.goal.homes or rules.stock.spare or rules.stock.redeals_discard or rules.tokens
    return by_cards and not (moved or any(astuple(rules.hooks)))


def _ceiling(pack: Pack, at: Position) -> int:
    """No line from here gains more."""
    scoring = pack.rules.scoring
    left = [pack.faces[card] for pile in at.piles[:-1] for card in pile]
    most = sum([max(0, scoring.card + scoring.by_face[face]) for face in left])
    most += len(left) * (max(0, scoring.removal) + scoring.streak * (at.tally.streak + len(left) // 2))
    most += sum([max(0, bonus) for row, bonus in scoring.rows if row & at.filled])
    return most + max(0, scoring.win) + max(0, scoring.left_in_stock) * len(left)

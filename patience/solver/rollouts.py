"""Nested rollout policy adaptation (Rosin, 2011): play at random, and lean ever more towards the best line so far."""

from bisect import bisect
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from patience.cards.rng import Rng
from patience.engine.effects import carry_out
from patience.engine.game import Line
from patience.engine.legal import is_won, score_at
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.tally import future, points, progress

_LEVELS, _ROUNDS = 2, 30
_MOVES_A_CARD = 10  # the longest line
_OTHER_MOVES = 0.2  # the first weight of a draw or a shift, where a removal has 1
_WON = 1 << 62

_Policy = dict[int, float]  # a weight for the code of a move


class Try(NamedTuple):
    worth: int
    line: Line = None
    won: bool = False
    score: int = 0
    choices: tuple[tuple[int, list[int]], ...] = ()  # the code of each move chosen, and of all that were open


class Rollouts:
    """They seek the shortest win; or `for_score`, the most points. The same steps give the same lines."""

    def __init__(
        self, pack: Pack, start: Position, moves: Callable[[Position], Iterable[Move]], for_score: bool = False
    ) -> None:
        self.pack, self.start, self.moves, self.for_score = pack, start, moves, for_score
        self.best, self.played = Try(-_WON), 0
        self._rng, self._codes, self._widest = Rng(0), dict[Hashable, int](), 0
        self._first_weights: list[float] = []
        self._steps = self._for_ever()

    def step(self) -> None:
        """Play one more move."""
        next(self._steps)
        self.played += 1

    @property
    def memory(self) -> int:
        """In bytes, generously."""
        return 500 * len(self._codes) + 10 * (_LEVELS + 2) * self._widest

    def _for_ever(self) -> Iterator[None]:
        while True:
            yield from self._nested(_LEVELS, {})

    def _nested(self, level: int, policy: _Policy) -> Generator[None, None, Try]:
        if not level:
            return (yield from self._rollout(policy))
        policy, best = policy.copy(), Try(-_WON)
        for _ in range(_ROUNDS):
            found = yield from self._nested(level - 1, policy)
            if found.worth >= best.worth:
                best = found
            for chosen, codes in best.choices:
                weights = self._weights(policy, codes)
                total = sum(weights)
                for code, weight in zip(codes, weights, strict=True):
                    # Close to an exponential, in arithmetic that every machine rounds alike.
                    pull = (code == chosen) - weight / total
                    policy[code] = max(1e-30, weight * (2 + pull) / (2 - pull))
        return best

    def _rollout(self, policy: _Policy) -> Generator[None, None, Try]:
        pack, at = self.pack, self.start
        line: Line = None
        passed, choices, best = {future(pack, at)}, list[tuple[int, list[int]]](), Try(0)
        moves, earlier, width, won = list(self.moves(at)), score_at(pack, at), 0, False
        codes = [self._code(at, move) for move in moves]
        yield
        while moves and len(passed) < _MOVES_A_CARD * len(pack.faces):
            sums = list(accumulate(self._weights(policy, codes)))
            pick = bisect(sums, sums[-1] * self._rng.below(1 << 30) / (1 << 30))
            after = carry_out(pack, at, move := moves[pick])
            yield
            won = is_won(pack, after)
            if (key := future(pack, after)) in passed and not won:
                del moves[pick], codes[pick]
                continue
            passed.add(key)
            line, width = (move, line), width + len(codes) + 20
            self._widest = max(self._widest, width)
            if codes[1:]:
                choices.append((codes[pick], codes))
            if self.for_score and (gained := score_at(pack, after) - earlier) > best.score:
                best = Try(0, line, won, gained)
            at, moves = after, [] if won else list(self.moves(after))
            codes = [self._code(at, move) for move in moves]
        if self.for_score:
            # Where points come only with a win, nearness to one is all that there is to learn from.
            best = best._replace(worth=(best.score << 32) + _nearness(pack, at), choices=tuple(choices))
        else:
            best = Try(_WON - len(passed) if won else _nearness(pack, at), line, won, 0, tuple(choices))
        if best.worth > self.best.worth:
            self.best = best
        return best

    def _weights(self, policy: _Policy, codes: list[int]) -> list[float]:
        first = self._first_weights
        return [policy.get(code) or first[code] for code in codes]

    def _code(self, at: Position, move: Move) -> int:
        """One number for a move wherever it comes up, so that what is learnt of it carries over."""
        key: Hashable
        if move.kind is STOCK:
            key = at.piles[self.pack.rules.layout.stock][-1:]
        else:
            key = move.to, move.name, *[card.index for card in move.cards]
        code = self._codes.setdefault(key, len(self._codes))
        if code == len(self._first_weights):
            self._first_weights.append(1 if move.kind is REMOVE else _OTHER_MOVES)
        return code


def _nearness(pack: Pack, at: Position) -> int:
    """How close to a win a line has come."""
    goal = pack.rules.goal
    near = len(at.piles[-1]) - 4 * sum([len(at.piles[pile]) for pile in goal.to_clear]) + 8 * sum(progress(pack, at))
    return near if goal.score is None else near + min(points(pack, at), goal.score)

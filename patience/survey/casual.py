"""A model of a person: mostly takes what is in front of it, sometimes slips, and with skill plans and remembers.

Blindfolding at every move would be most of its time, so it holds the real state. It reads only the legal moves,
face-up cards and where cards lie from that, and judges anything more on a blindfolded copy.
"""

from patience.cards.rng import Rng
from patience.common.bits import bits, members
from patience.engine.game import State, inside, line_of, rules_of
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.sight import face_down, refaced
from patience.engine.tally import points, progress
from patience.solver.budget import Cancel, cancelled
from patience.survey.aims import needs_aims
from patience.survey.players import LONGEST_GAME, blindfolded, sensible
from patience.survey.runs import by_run, only_runs

_FINE = 1 << 30  # chances are whole numbers out of this
_MOVES_WEIGHED = 3
_MOST_TRIES = 4  # imagined games for each move weighed
_MOST_TRIES_AT_RUNS = 12  # where a glance is already good, and a few tries would overrule it by luck
_HORIZON = 120  # moves in each
_DRAWS_BEFORE_ASKING = 64  # whether the game is lost, which costs as much as going through the stock


class Casual:
    def __init__(self, skill: float, rng: Rng, cancel: Cancel = None) -> None:
        self.skill, self.rng, self.cancel = skill, rng, cancel
        self.slips = (1 - skill) ** 5
        self.overlooks = (1 - skill) * 0.6
        self.plans = max(0.0, 2 * skill - 1)

    def finish(self, state: State, most: int = LONGEST_GAME) -> State:
        """The position in which it wins, has no move, gives up or has made `most` moves."""
        rules = rules_of(state.game)
        self.aims, self.runs = needs_aims(rules), only_runs(rules)
        self.thrifty = bool(rules.deck.wild or rules.goal.within)  # a removal may be worse than a draw
        forced = 0
        for _ in range(most):
            moves = state.moves()
            if len(moves) == 1 and moves[0].kind is STOCK:
                forced += 1
                if not forced % _DRAWS_BEFORE_ASKING and state.status != "playing":
                    break
                state = state.play(moves[0])
            elif moves and not cancelled(self.cancel) and (move := self._choose(state, moves)):
                state, forced = state.play(move), 0
            else:
                break
        return state

    def _happens(self, chance: float) -> bool:
        return chance > 0 and self.rng.below(_FINE) < chance * _FINE

    def _choose(self, state: State, moves: tuple[Move, ...]) -> Move | None:
        if self._happens(self.slips):
            return self.rng.choice(moves)
        liked = self._at_a_glance(state, moves)
        if len(liked) > 1 and self._happens(self.plans):
            return self._planned(state, liked[:_MOVES_WEIGHED])
        number = 0
        while number + 1 < len(liked) and liked[number + 1].kind is liked[0].kind and self._happens(self.overlooks):
            number += 1
        return liked[number] if liked else None

    def _at_a_glance(self, state: State, moves: tuple[Move, ...]) -> list[Move]:
        if moves[0].kind is REMOVE and not self.thrifty and (len(moves) == 1 or moves[1].kind is STOCK):
            return list(moves)
        return by_run(state) if self.runs else sensible(blindfolded(state) if self.aims else state)

    def _planned(self, state: State, moves: list[Move]) -> Move:
        """The one that ends best, played on in the mind."""
        if self.runs and len(moves := [move for move in moves if move.kind is REMOVE]) == 1:
            return moves[0]
        ends = [0.0] * len(moves)
        for _ in range(_MOST_TRIES_AT_RUNS if self.runs else 1 + round((_MOST_TRIES - 1) * self.plans)):
            imagined, seed = self._imagined(state), self.rng.below(_FINE)
            for number, move in enumerate(moves):
                mind = Casual(0.5, Rng(seed), self.cancel)
                mind.slips, mind.overlooks = 0, 0 if self.runs else mind.overlooks
                ends[number] += _standing(mind.finish(imagined.play(move), _HORIZON))
        return moves[ends.index(max(ends))]

    def _imagined(self, state: State) -> State:
        """With a guess at the cards that it has not seen, and at the face-down ones that it has forgotten."""
        state = blindfolded(state, self.rng)
        pack, at = inside(state)
        forgotten = bits(card for card in members(face_down(pack.rules, at)) if not self._happens(self.skill))
        if not forgotten & ~at.unseen:
            return state
        return State(state.game, refaced(pack, forgotten | at.unseen, self.rng, pack.secret), at, line_of(state))


def _standing(state: State) -> float:
    """How near the goal is: 1 for a win, and otherwise less than 0."""
    if not state.moves() and state.status == "won":
        return 1
    pack, at = inside(state)
    goal, dealt = pack.rules.goal, pack.rules.layout.dealt
    left = max(0, sum(len(at.piles[pile]) for pile in goal.to_clear) - goal.leave)
    short = [left / max(1, sum(len(dealt[pile]) for pile in goal.to_clear))]
    short += [1 - has / need for (_, need), has in zip(goal.remove, progress(pack, at), strict=True) if need]
    if goal.score:
        short.append(max(0, goal.score - points(pack, at)) / abs(goal.score))
    return -sum(short)

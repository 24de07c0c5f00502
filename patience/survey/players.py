"""Players who cannot see hidden cards.

A player is never shown the real position, only `blindfolded(state)`, in which the unseen cards lie in sorted order.
Two deals that differ only in unseen cards are then the same to it, so no code of its could peek.
"""

from collections.abc import Callable
from typing import Protocol

from patience.cards.rng import Rng
from patience.engine.game import State, inside, line_of, rules_of
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.sight import blind
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled
from patience.solver.promise import by_promise
from patience.solver.solving import choose, solve
from patience.survey.aims import by_aims, needs_aims

LONGEST_GAME = 3_000
# By solver: the most samples for one decision, how many winnable ones are enough, and the positions for each search.
_EFFORT = {"kernel": (48, 10, 20_000), "reference": (6, 3, 250)}


class Player(Protocol):
    def choose(self, state: State) -> Move | None:
        """A legal move, or None to give up."""


def blindfolded(state: State, rng: Rng | None = None) -> State:
    """A position that the player cannot tell from this one. Which one depends on `rng`, and not on the true cards."""
    pack, at = inside(state)
    hides = _has_secrets(state) or pack.rules.hooks.move_cards  # a plugin's luck is a secret too
    return State(state.game, *blind(pack, at, rng), line_of(state)) if hides else state


def _has_secrets(state: State) -> bool:
    return bool(inside(state)[1].unseen or (rules_of(state.game).stock.shuffle and state.redeals_left))


def _by_promise(state: State) -> list[Move]:
    return by_promise(rules_of(state.game), inside(state)[1], state.moves())


class RandomPlayer:
    """Any legal move."""

    def __init__(self, rng: Rng, cancel: Cancel = None) -> None:
        self.rng = rng

    def choose(self, state: State) -> Move | None:
        return self.rng.choice(state.moves())


class GreedyPlayer:
    """The move that does most for the goal, or else uncovers most; the stock last."""

    def __init__(self, rng: Rng, cancel: Cancel = None) -> None:
        pass

    def choose(self, state: State) -> Move | None:
        return next(iter(sensible(state)), None)


def sensible(state: State) -> list[Move]:
    """In order of promise, without shifting a card twice running, which could go on for ever."""
    if needs_aims(rules_of(state.game)):
        return by_aims(state)
    shifted, line = set(), line_of(state)
    while line and line[0].kind not in (REMOVE, STOCK):
        shifted.add((line[0].name, line[0].cards))
        line = line[1]
    return [move for move in _by_promise(state) if not shifted or (move.name, move.cards) not in shifted]


class FairPlayer:
    """Deals the unseen cards at random many times, and makes the move that wins most of those deals.

    With every card seen, it follows the solver. Where nothing it tries can be won, it plays as `greedy` does.
    """

    def __init__(self, rng: Rng, cancel: Cancel = None) -> None:
        self.rng, self.cancel = rng, cancel
        self.plan: list[Move] | None = None  # last move first; empty if there is no win to be found
        self.expected: State | None = None  # where the plan leads next, unless a plugin's luck is not as guessed

    def choose(self, state: State) -> Move | None:
        samples, enough, nodes = _EFFORT[choose(rules_of(state.game))[0]]
        unseen = _has_secrets(state)
        if self.expected is not None and inside(self.expected)[1] != inside(state)[1]:
            self.plan = self.expected = None
        if not unseen and self.plan is None:
            self.plan = self._plan(state, nodes * samples)[::-1]
        if self.plan:
            if rules_of(state.game).hooks.move_cards:
                self.expected = state.play(self.plan[-1])
            return self.plan.pop()
        moves = sensible(state)
        if len(moves) < 2 or not unseen:
            return next(iter(moves), None)
        wins = [0] * len(moves)
        for _ in range(samples):
            sample = blindfolded(state, self.rng)
            if line := solve(sample, node_limit=nodes, cancel=self.cancel).moves:
                for number, move in enumerate(moves):
                    wins[number] += move == line[0] or (number < 8 and self._wins(sample.play(move), nodes))
                enough -= 1
            if not enough:
                break
        return moves[wins.index(max(wins))]

    def _plan(self, state: State, nodes: int) -> list[Move]:
        line = solve(state, node_limit=nodes, cancel=self.cancel).moves
        if not (line and rules_of(state.game).shifts):
            return list(line)
        # A line may wander, and hints that each start a new one would shift a card to and fro.
        if shortest := solve(state, shortest=True, node_limit=nodes, cancel=self.cancel).moves:
            return list(shortest)
        return list(line) if line[0] in sensible(state) else []

    def _wins(self, state: State, nodes: int) -> bool:
        return solve(state, node_limit=nodes, cancel=self.cancel).verdict == "win"


PLAYERS: dict[str, Callable[[Rng, Cancel], Player]] = {
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "fair": FairPlayer,
}


def finish(state: State, player: Player, cancel: Cancel = None) -> State:
    """The position in which the player wins, loses, gives up or runs out of moves to make."""
    for _ in range(LONGEST_GAME):
        move = player.choose(blindfolded(state)) if state.status == "playing" and not cancelled(cancel) else None
        if move is None:
            break
        state = state.play(move)
    return state


def hint(state: State, *, cancel: Cancel = None) -> Move | None:
    """A good move, chosen without looking at any card that the player has not seen. None once the game is over.

    It is the `fair` player's choice. If `cancel` stops it, it is the best found so far.
    """
    if not isinstance(state, State):
        raise PatienceError(f"`hint` takes a state, such as `session.state`, not {state!r}")
    if state.status != "playing":
        return None
    seen = blindfolded(state)
    return state.move(FairPlayer(Rng(0), cancel).choose(seen) or _by_promise(seen)[0])

"""`fair`, hints, and players that are asked for one move at a time.

Such a player is never shown the real position, only `blindfolded(state)`, in which the unseen cards lie in sorted
order. Two deals that differ only in unseen cards are then the same to it, so no code of its could peek.
"""

from typing import Protocol

from patience.cards.rng import SEEDS, Rng
from patience.core.scope import why_not_core
from patience.engine.game import State, inside, line_of, rules_of
from patience.engine.move import Move
from patience.engine.sight import blind
from patience.errors import PatienceError
from patience.solver.budget import Cancel, cancelled
from patience.solver.solving import choose, solve
from patience.survey import by_core
from patience.survey.model import LONGEST_GAME, Patience, favourites
from patience.survey.options import Option, options_of
from patience.survey.worth import WINNING, as_guessed

# By solver: the most samples for one decision, how many winnable ones are enough, and the positions for each search.
_EFFORT = {"kernel": (48, 10, 20_000), "reference": (6, 3, 250)}
_MOVES_TRIED = 8  # the best at a glance, in each sample that can be won
_USUAL_MOVES = 32
_FEWEST_NODES = 10  # with which a search is worth starting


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


class FairPlayer:
    """Deals the unseen cards at random many times, and makes the move that wins most of those deals.

    With every card seen, it follows the solver. Where nothing it tries can be won, it plays as `greedy` does.
    """

    def __init__(self, rng: Rng, cancel: Cancel = None) -> None:
        self.rng, self.cancel = rng, cancel
        self.plan: list[Move] | None = None  # last move first; empty if there is no win to be found
        self.expected: State | None = None  # where the plan leads next, unless a plugin's luck is not as guessed
        self.patience: Patience | None = None

    def choose(self, state: State) -> Move | None:
        pack, at = inside(state)
        luck, line = self.rng.below(SEEDS), line_of(state)
        if self.expected is not None and inside(self.expected)[1] != at:
            self.plan = self.expected = None
        if self.plan is None and not _has_secrets(state):
            self.plan = _winning_line(state, _liked(state, luck), self.cancel)[::-1]
        if self.plan:
            if pack.rules.hooks.move_cards:
                self.expected = state.play(self.plan[-1])
            return self.plan.pop()
        if self.patience and line and self.patience.gives_up(at, line[0]):
            return None
        self.patience = self.patience or Patience(pack, at)
        if _has_secrets(state):
            return _fair_move(state, luck, self.cancel)
        return _liked(state, luck)[0].move


def _fair_move(state: State, luck: int, cancel: Cancel) -> Move:
    if len(state.moves()) == 1:
        return state.moves()[0]
    if why_not_core(rules_of(state.game)):
        return fair_move_in_python(state, luck, cancel)
    return by_core.fair_move(*inside(state), luck, cancel)


def fair_move_in_python(state: State, luck: int, cancel: Cancel = None) -> Move:
    """Of a blindfolded state. The core's `players/hint.h` does the same."""
    liked = _liked(state, luck)
    moves = [option.move for option in liked]
    if liked[0].worth >= WINNING:
        return moves[0]
    if not _has_secrets(state):
        return (_winning_line(state, liked, cancel) or moves)[0]
    (samples, enough, nodes), rng, wins = _effort(state), Rng(luck), [0] * len(moves)
    for _ in range(samples if len(moves) > 1 and nodes >= _FEWEST_NODES else 0):
        sample = blindfolded(state, rng)
        if line := solve(sample, node_limit=nodes, cancel=cancel).moves:
            for number, move in enumerate(moves):
                if move == line[0]:
                    wins[number] += 1
                else:
                    after = sample.play(as_guessed(inside(sample)[0], move))
                    wins[number] += solve(after, node_limit=nodes, cancel=cancel).verdict == "win"
            enough -= 1
        if not enough:
            break
    return moves[wins.index(max(wins))]


def _liked(state: State, luck: int) -> list[Option]:
    pack, at = inside(state)
    return favourites(pack.for_winning(), at, options_of(pack, state.moves(), luck), _MOVES_TRIED)


def _effort(state: State) -> tuple[int, int, int]:
    """A position with many moves costs more to search, so it gets fewer."""
    samples, enough, nodes = _EFFORT[choose(rules_of(state.game))[0]]
    return samples, enough, 1 + (nodes - 1) * _USUAL_MOVES // max(_USUAL_MOVES, len(state.moves()))


def _winning_line(state: State, liked: list[Option], cancel: Cancel) -> list[Move]:
    samples, _, nodes = _effort(state)
    line = solve(state, node_limit=nodes * samples, cancel=cancel).moves
    if not (line and rules_of(state.game).shifts):
        return list(line)
    # A line may wander, and hints that each start a new one would shift a card to and fro.
    if shortest := solve(state, shortest=True, node_limit=nodes * samples, cancel=cancel).moves:
        return list(shortest)
    return list(line) if any(option.move == line[0] for option in liked) else []


def finish(state: State, player: Player, cancel: Cancel = None) -> State:
    """The position in which the player wins, loses, gives up or runs out of moves to make."""
    for _ in range(LONGEST_GAME):
        move = player.choose(blindfolded(state)) if state.status == "playing" and not cancelled(cancel) else None
        if move is None:
            break
        state = state.play(_for_real(state, move))
    return state


def hint(state: State, *, cancel: Cancel = None) -> Move | None:
    """A good move, chosen without looking at any card that the player has not seen. None once the game is over.

    It is the `fair` player's choice. If `cancel` stops it, it is the best found so far.
    """
    if not isinstance(state, State):
        raise PatienceError(f"`hint` takes a state, such as `session.state`, not {state!r}")
    if state.status != "playing":
        return None
    return _for_real(state, _fair_move(blindfolded(state), 0, cancel))


def _for_real(state: State, move: Move) -> Move:
    """The legal move that was chosen with a blindfold on."""
    return state.move(as_guessed(inside(state)[0], move))

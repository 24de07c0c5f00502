"""Any game as a Gymnasium environment. It needs the `gym` extra."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from patience.cards.rng import checked_seed
from patience.catalogue.loading import load
from patience.common.files import StrPath
from patience.common.limits import TOKEN_COUNT
from patience.common.numbers import plain
from patience.common.words import quoted
from patience.engine.game import Game, State, inside, rules_of
from patience.engine.move import REMOVE, STOCK, Move
from patience.engine.position import GAME, face_up, free_cards
from patience.engine.sight import listed_piles
from patience.engine.tokens import counts as token_counts
from patience.errors import PatienceError
from patience.render.text import to_text

__all__ = ["PatienceEnv"]

Observation = dict[str, NDArray[np.int64]]
_MOST = 2**31 - 1
_COLUMNS = ("rank", "suit", "place", "depth", "free", "face")
_COUNTS = ("score", "redeals_left", "moves_left", "target", "skipped")
_DEALS_TRIED = 1000


class _NoSuchMode(PatienceError, TypeError):
    """Stable-Baselines3 asks for `rgb_array`, and tries again without it only after a `TypeError`."""


class _Actions:
    """What the numbers mean: the cards by index, the places, then three more."""

    def __init__(self, game: Game) -> None:
        self.card_count = len(game.deal(0).deal)
        self.places = {place.id: number for number, place in enumerate(game.places, self.card_count)}
        self.stock, self.confirm, self.skip = (self.card_count + len(self.places) + more for more in range(3))


class _Picks:
    """A move as far as it has been picked. `choices` gives, for each action that may follow, the moves then left."""

    def __init__(self, actions: _Actions, moves: Iterable[Move], taken: tuple[int, ...] = ()) -> None:
        self.actions, self.taken = actions, taken
        self.cards = [action for action in taken if action < actions.card_count]
        self.choices: dict[int, list[Move]] = {}
        for move in moves:
            for action in self._next_for(move):
                self.choices.setdefault(action, []).append(move)
        # Plugins' moves may differ in name alone. No fixed space has room for any names, so the agent steps through.
        if spelt := self.choices.get(actions.confirm):
            first, *others = sorted(spelt, key=lambda move: move.name or "")
            self.choices |= {actions.confirm: [first]} | ({actions.skip: others} if others else {})

    def _next_for(self, move: Move) -> list[int]:
        if move.kind is STOCK:
            return [self.actions.stock]
        if len(self.cards) < len(move.cards):
            if move.kind is REMOVE:
                return [card.index for card in move.cards if card.index not in self.cards]
            return [move.cards[len(self.cards)].index]
        if move.to and len(self.taken) == len(self.cards):
            return [self.actions.places[move.to]]
        return [self.actions.confirm]

    def after(self, action: int) -> _Picks | Move:
        left = self.choices[action]
        if action in (self.actions.stock, self.actions.confirm):
            return left[0]
        picks = _Picks(self.actions, left, (*self.taken, action))
        return left[0] if len(left) == 1 and self.actions.confirm in picks.choices else picks


class PatienceEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A game, or its id or path, played one pick at a time. An episode is truncated after `max_steps` actions.

    An action picks a card, picks a place, or is one of `stock`, `confirm` and `skip`. A move is played as soon as the
    picks spell it and no other. The reward is the points that the move earns.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium's own declaration

    def __init__(self, game: Game | StrPath, *, max_steps: int | None = 2000, render_mode: str | None = None) -> None:
        max_steps = plain(max_steps)
        if max_steps is not None and not (isinstance(max_steps, int) and max_steps > 0):
            raise PatienceError(f"`max_steps` must be a whole number, 1 or more, or None, not {quoted(max_steps)}")
        if render_mode not in (None, "ansi"):
            raise _NoSuchMode(f"`render_mode` is `ansi` or None, not {quoted(render_mode)}")
        self.game = game if isinstance(game, Game) else load(game)
        self.max_steps, self.render_mode = max_steps, render_mode

        self._actions = actions = _Actions(self.game)
        self.stock, self.confirm, self.skip = actions.stock, actions.confirm, actions.skip
        count, places = actions.card_count, len(actions.places)
        self.action_space = spaces.Discrete(self.skip + 1)
        deck = rules_of(self.game).deck
        joker = deck.faces[-1]  # whose rank and suit come last
        sizes = {"rank": joker.rank + 2, "suit": joker.suit + 2, "place": places}
        if not deck.alphabet.playing:  # whose rank and suit do not say which face a card has
            sizes["face"] = len(deck.faces) + 1
        tops = {"depth": count, "free": 1, "picked": count}
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            {key: spaces.MultiDiscrete([size] * count) for key, size in sizes.items()}
            | {key: spaces.Box(0, top, (count,), np.int64) for key, top in tops.items()}
            | {
                key: spaces.Box(0, TOKEN_COUNT, own.shape, np.int64)
                for key, own in _tokens_of(self.game.deal(0)).items()
            }
            | {key: spaces.Box(-_MOST if key == "score" else -1, _MOST, (1,), np.int64) for key in _COUNTS}
        )
        self._state: State | None = None
        self._picks = _Picks(actions, ())

    @property
    def state(self) -> State:
        """The position. It knows every card, so it is not for a fair agent."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call `reset()` first")
        return self._state

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start `game.deal(seed)`, or the next deal drawn from the last seed, or from `options["state"]`.

        A deal that is over before its first move is passed over.
        """
        options = options or {}
        if unknown := [key for key in options if key != "state"]:
            raise PatienceError(f"`reset` has no option {quoted(unknown[0])}: the only one is `state`")
        state = options.get("state")
        if state is not None and not (isinstance(state, State) and state.game == self.game):
            raise PatienceError(f"the option `state` takes a state of {self.game.name}, not {state!r}")
        if state is not None and state.status != "playing":
            raise PatienceError(f"the option `state` takes a game in play, and this one is {state.status}")
        seed = None if seed is None else checked_seed(seed)
        super().reset(seed=seed)
        self._steps = self._score = 0
        self._arrive(state or self._playable_deal(seed))
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. One that the mask rules out spends a step, changes nothing and sets `info["illegal"]`."""
        before, number = self.state, plain(action)
        if not (isinstance(number, int) and 0 <= number <= self.skip):
            raise PatienceError(f"an action is a whole number from 0 to {self.skip}, not {quoted(action)}")
        legal, points, move = number in self._picks.choices, 0, None
        result = self._picks.after(number) if legal else self._picks
        if isinstance(result, _Picks):
            self._picks = result
        else:
            move = result
            after = before.play(move)
            points = after.score - before.score
            self._arrive(after)
            self._score += points
        self._steps += 1
        over = self.state.status != "playing"
        truncated = not over and self.max_steps is not None and self._steps >= self.max_steps
        return self._observation(), float(points), over, truncated, self._info(move, not legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that leads on to a legal move."""
        mask = np.zeros(self.skip + 1, bool)
        mask[list(self._picks.choices)] = True
        return mask

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that play a legal move, when nothing is picked yet: to replay the solver's line, say."""
        wanted, actions = self.state.move(move), []
        picks: _Picks | Move = _Picks(self._actions, self.state.moves())
        while isinstance(picks, _Picks):
            actions.append(min(action for action, left in picks.choices.items() if wanted in left))
            picks = picks.after(actions[-1])
        return actions

    def render(self) -> Any:
        """The table as text, if `render_mode` is `ansi`."""
        if self.render_mode is None:
            return None
        picked = " ".join(str(inside(self.state)[0].cards[card]) for card in self._picks.cards)
        return to_text(self.state) + (picked and f"\nPicked: {picked}")

    def __copy__(self) -> PatienceEnv:
        return copy.deepcopy(self)  # or the two would share their generators

    def _playable_deal(self, seed: int | None) -> State:
        for _ in range(_DEALS_TRIED):
            state = self.game.deal(int(self.np_random.integers(2**63)) if seed is None else seed)
            if state.status == "playing":
                return state
            seed = None
        raise PatienceError(f"{_DEALS_TRIED:,} deals of {self.game.name} were all over before the first move")

    def _arrive(self, state: State) -> None:
        self._picks = _Picks(self._actions, state.moves() if state.status == "playing" else ())
        self._state, self._table = state, _table_of(state, self._actions)

    def _observation(self) -> Observation:
        state, taken, count = self.state, self._picks.taken, self._actions.card_count
        picked = np.zeros(count, np.int64)
        for order, card in enumerate(self._picks.cards, 1):
            picked[card] = min(order, count)
        target = next((action - count for action in taken if count <= action < self.stock), None)
        counts = (self._score, state.redeals_left, state.moves_left, target, taken.count(self.skip))
        numbers = np.array([[-1 if n is None else max(-_MOST, min(n, _MOST))] for n in counts], np.int64)
        seen = dict(zip((*_COLUMNS, "picked", *_COUNTS), (*self._table.copy(), picked, *numbers), strict=True))
        if rules_of(self.game).deck.alphabet.playing:
            del seen["face"]
        return seen | _tokens_of(state)

    def _info(self, move: Move | None = None, illegal: bool = False) -> dict[str, Any]:
        played = "" if move is None else str(move)
        return {
            "action_mask": self.action_masks().astype(np.int8),  # as `action_space.sample` takes it
            "status": self.state.status.value,
            "move": played,
            "illegal": illegal,
        }


def _table_of(state: State, actions: _Actions) -> NDArray[np.int64]:
    """A row for each of `_COLUMNS`. It tells what a view does: no hidden face, and no shuffled order."""
    (pack, at), rows = inside(state), [(0, 0, 0, 0, False, 0)] * actions.card_count
    rules = pack.rules
    free = set(free_cards(rules, at)[1])
    for number, pile in enumerate(listed_piles(rules, at)):
        for depth, index in enumerate(reversed(pile)):
            face, place = pack.faces[index], actions.places[rules.layout.ids[number]] - actions.card_count
            if face_up(rules, at, number, index):
                card = rules.deck.faces[face]
                rows[index] = (card.rank + 1, card.suit + 1, place, depth, index in free, face + 1)
            else:
                rows[index] = (0, 0, place, depth, index in free, 0)
    return np.array(rows, np.int64).T


def _tokens_of(state: State) -> Observation:
    """A column for each token, in order of name, and a row for each card and then the game."""
    pack, at = inside(state)
    if not pack.rules.tokens:
        return {}
    table = np.zeros((len(pack.faces) + 1, len(pack.rules.tokens)), np.int64)
    for (token, card), count in token_counts(pack, at, in_sight=True).items():
        table[-1 if card == GAME else card, token] = count
    return {"tokens": table}


gymnasium.register("Patience-v0", entry_point="patience.gym:PatienceEnv")

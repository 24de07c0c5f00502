import copy
import pickle
import random
import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import patience
from patience import Move
from patience.cards.rng import Rng
from patience.engine.game import inside
from patience.engine.sight import blind
from patience.gym import PatienceEnv
from tests.helpers import ROOT, SHIPPED, shipped, wander


class Tricks(patience.Plugin):
    """Moves that differ only in name, in order or in place, and some without cards."""

    name = "tricks"

    @patience.hookimpl
    def patience_moves(self, state):
        one, other = state.deal[2:4]
        return [
            Move.custom(name, *cards, to=to)
            for name in ("zap", "peek", "swap")
            for cards in ((), (one,), (one, other), (other, one))
            for to in (None, "t3")
        ]

    @patience.hookimpl
    def patience_apply(self, move):
        return True if move.name else None


def moves_within_reach(env):
    """By trying every masked action, until each line has made a move."""
    for action in np.flatnonzero(env.action_masks()):
        twin = object.__new__(PatienceEnv)
        vars(twin).update(vars(env))
        move = twin.step(action)[4]["move"]
        yield from [move] if move else moves_within_reach(twin)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_game_passes_gymnasiums_checks_and_its_moves_can_be_played(name):
    env = gymnasium.make("Patience-v0", game=shipped(name), render_mode="ansi").unwrapped
    check_env(env)
    for state in list(wander(env.game.deal(3), 24))[::8]:
        for move in state.moves()[-3:] if state.status == "playing" else ():
            env.reset(options={"state": state})
            steps = [env.step(action) for action in env.actions_for(move)]
            assert [step[4]["move"] for step in steps] == [""] * (len(steps) - 1) + [str(move)]
            assert all(step[0] in env.observation_space for step in steps)
            assert env.state == state.play(move)


@pytest.mark.parametrize("name", ["tricks", "fifteens", "aces-up", "eiffel-tower"])
def test_the_mask_leads_to_every_legal_move_and_no_other(name):
    tricks = "{tableau: {shape: grid, rows: 1, columns: 4}, match: {sum: 13}, deal: 6h 7h 2c 3c, plugins: [tricks]}"
    env = PatienceEnv(patience.loads(tricks, plugins=[Tricks]) if name == "tricks" else shipped(name))
    states = [state for state in wander(env.game.deal(1), 30) if state.status == "playing"]
    small = [state for state in states if all(len(move.cards) < 5 for move in state.moves())]  # orders multiply
    state = max(small, key=lambda state: min(len(state.moves()), 12))
    env.reset(options={"state": state})
    assert set(moves_within_reach(env)) == set(map(str, state.moves()))


def test_the_rewards_of_a_winning_line_add_up_to_the_sessions_score():
    env = PatienceEnv("tri-peaks")
    session, total = patience.Session(patience.deal_winnable(env.game, 1)), 0
    env.reset(options={"state": session.state})
    for move in patience.solve(session.state).moves:
        session.play(move)
        for action in env.actions_for(move):
            observation, reward, terminated, truncated, info = env.step(action)
            total += reward
    assert (terminated, truncated, info["status"], info["action_mask"].any()) == (True, False, "won", False)
    assert total == observation["score"][0] == session.score > 0


@pytest.mark.parametrize("name", ["tri-peaks", "{extends: pyramid, stock: {redeals: 2, shuffle: true}}"])
def test_nothing_unseen_is_observed(name):
    env = PatienceEnv(patience.loads(name) if "{" in name else name)
    state = env.game.deal(2)
    while state.status == "playing":
        twin = patience.State(env.game, *blind(*inside(state), Rng(5)))
        assert data_equivalence(env.reset(options={"state": state}), env.reset(options={"state": twin}), exact=True)
        state = state.play(state.moves()[-1])
    assert state.redeals_made == (2 if "{" in name else 0)


def test_the_observation_tells_what_the_view_does():
    env = PatienceEnv("triangle")
    env.reset(seed=3)
    assert env.state == env.game.deal(3)
    seen = env.step(2)[0]
    assert [seen[key][2] for key in ("rank", "suit", "place", "depth", "free", "picked")] == [12, 2, 2, 0, 1, 1]
    assert [seen[key][28] for key in ("rank", "suit", "place", "depth", "free", "picked")] == [0, 0, 28, 0, 0, 0]


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_the_middle_of_a_move_goes_on_alike(twin_of):
    def go_on(env):
        rng = random.Random(0)
        steps = [env.step(rng.choice(np.flatnonzero(env.action_masks()))) for _ in range(12)]
        return (*steps, env.reset())

    env = PatienceEnv("triangle", max_steps=10)
    env.reset(seed=np.int64(3))
    env.step(2)
    twin = twin_of(env)
    assert data_equivalence(go_on(env), go_on(twin), exact=True)


def test_a_masked_action_only_spends_a_step():
    env = PatienceEnv("triangle", max_steps=2)
    first, _ = env.reset(seed=3)
    for last in (False, True):
        observation, reward, terminated, truncated, info = env.step(env.skip)
        assert (reward, terminated, truncated, info["illegal"]) == (0, False, last, True)
        assert data_equivalence(observation, first, exact=True)


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_mode_that_it_lacks_is_a_type_error_so_that_a_trainer_tries_again():
    with pytest.raises(TypeError, match="`render_mode` is `ansi` or None"):
        gymnasium.make("patience.gym:Patience-v0", game="golf", render_mode="rgb_array")


def test_the_masks_suit_indexing_and_sampling():
    env = PatienceEnv("triangle")
    _, info = env.reset(seed=3)
    allowed = np.arange(env.action_space.n)[env.action_masks()]
    assert allowed.tolist() == np.flatnonzero(info["action_mask"]).tolist()
    assert env.action_space.sample(info["action_mask"]) in allowed


def test_an_episode_never_starts_finished():
    env = PatienceEnv("cover")
    over = [seed for seed in range(40) if env.game.deal(seed).status != "playing"]
    assert over
    for seed in [*over, *[None] * 40]:
        _, info = env.reset(seed=seed)
        assert (info["status"], info["action_mask"].any()) == ("playing", True)
    assert data_equivalence(env.reset(seed=over[0]), env.reset(seed=over[0]), exact=True)
    with pytest.raises(patience.PatienceError, match="this one is lost"):
        env.reset(options={"state": env.game.deal(over[0])})


def test_a_game_that_is_always_over_at_the_deal_is_refused():
    stuck = "{tableau: {shape: grid, rows: 1, columns: 2}, match: {sum: 13}, stock: {cards: 0}, deal: 2c 3c}"
    with pytest.raises(patience.PatienceError, match="all over before the first move"):
        PatienceEnv(patience.loads(stuck)).reset()


def test_bad_input_is_named():
    env = PatienceEnv("triangle")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    for bad, words in [
        (lambda: env.step(-1), "an action is"),
        (lambda: env.reset(options={"deal": 1}), "no option `deal`"),
        (lambda: env.reset(options={"state": shipped("golf").deal(0)}), "a state of Triangle"),
        (lambda: PatienceEnv("golf", max_steps=0), "max_steps"),
        (lambda: PatienceEnv("golf", render_mode="human"), "render_mode"),
    ]:
        with pytest.raises(patience.PatienceError, match=words):
            bad()


def test_the_example_agent_plays(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["gym_agent.py", "golf"])
    runpy.run_path(ROOT / "examples" / "gym_agent.py")
    assert " of 20, with " in capsys.readouterr().out


def test_the_faces_of_one_rank_are_told_apart():
    env = PatienceEnv("opposites")
    seen, _ = env.reset(seed=1)
    hot, cold = (next(card.index for card in env.state.deal if str(card) == name) for name in ("hot", "cold"))
    assert [(seen["rank"][card], seen["face"][card]) for card in (hot, cold)] == [(1, 1), (1, 2)]
    assert seen in env.observation_space


def test_tokens_are_observed_as_the_view_shows_them():
    text = "extends: tri-peaks\nsupply: {A-K: 2}\ntokens: {fuse: {count: 9, ticks: move}, star: {cards: A-K, count: 2}}"
    env = PatienceEnv(patience.loads(text))
    env.reset(seed=1)
    seen = env.step(env.stock)[0]
    assert env.observation_space.contains(seen)
    assert seen["tokens"].tolist() == [[0, 0]] * 18 + [[0, 2]] * 10 + [[0, 0]] * 26 + [[8, 0]]
    assert seen["rank"][52:].tolist() == seen["suit"][52:].tolist() == [0, 0]
    assert "tokens" not in PatienceEnv("tri-peaks").observation_space.spaces

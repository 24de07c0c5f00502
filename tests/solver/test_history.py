"""Proofs where there is another way to win, where moves can go round, and where hooks read history."""

import json
import re
from collections import Counter

import pytest

import patience
from patience.engine.game import inside
from patience.solver import solving
from tests.helpers import played, plugin
from tests.solver.close_games import fixed_variant, moving_variant, spare_places_variant
from tests.solver.exhaustive import exhaust
from tests.solver.test_agreement import compare, somewhere_in
from tests.solver.test_best_score import most, replayed, small
from tests.strategies import Maker


@pytest.fixture(params=["kernel", "reference"])
def solver(request, monkeypatch):
    if request.param == "reference":
        monkeypatch.setattr(solving, "why_not_core", lambda rules: "there is no core")
    return request.param


def positions(seeds, variant):
    for seed in seeds:
        try:
            state = somewhere_in(patience.loads(json.dumps(variant(Maker(seed)))), seed)
        except patience.VariantError:
            continue
        if state.status != "won":
            yield state


def test_a_score_out_of_reach_leaves_the_other_way_to_win(solver):
    state = patience.load("crispy", overrides={"win.score": 1000}).deal(4)
    found = patience.solve(state)
    assert (found.solver, played(state, " ".join(map(str, found.moves))).status) == (solver, "won")


def test_no_bound_forgets_a_plugins_way_to_win():
    def variant(rng):
        data = spare_places_variant(rng)
        goal = rng.pick({"score": 1000}, {"score": 6}, {"remove": {"A": 2}, "within": rng.randint(3, 12)})
        lone = [{"alone": rng.pick("J", "Q")}] * rng.flag()
        return data | {"win": data.get("win", {}) | rng.pick(goal, goal, {}), "match": data["match"] + lone}

    verdicts = Counter(compare(state, 400) for state in positions(range(120), variant))
    assert min(verdicts["win"], verdicts["loss"]) > 5, verdicts


def test_a_card_that_could_leave_alone_may_be_needed_in_a_set(solver):
    game = patience.loads("""
        deck: {cards: [Jh, Qh, Kh]}
        tableau: {shape: grid, rows: 1, columns: 3}
        match: [{alone: K}]
        plugins: [parking]
    """)
    assert patience.solve(game.deal(1)).verdict == "win"


def test_a_bonus_for_an_early_pass_is_found_where_passes_never_end():
    game = patience.loads("""
        {deck: {ranks: A-6, suits: [c, d]}, tableau: {shape: pyramid, rows: 3}, match: [{sum: 7}],
         stock: {redeals: unlimited}, win: {clear: [tableau]}, plugins: [par-scoring]}
    """)
    assert replayed(game.deal(20), patience.best_score(game.deal(20), node_limit=3000)).score == 48


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("pyramid", {"scoring": {"card": 1, "draw": 1, "redeal": -100}, "stock.redeals": "unlimited"}),
        ("elevens", {"scoring.shift": 1}),
    ],
)
def test_a_finite_score_is_not_called_endless(name, changes, solver):
    state = patience.load(name, overrides=changes).deal(1)
    assert replayed(state, patience.best_score(state, node_limit=3000)).score > 0


def test_points_that_bring_the_win_come_to_an_end(solver):
    rules = "stock: {redeals: unlimited, cards: 2}, scoring: {card: 0, draw: 1}"
    found = patience.best_score(small(f"{rules}, win: {{clear: [], score: 40}}").deal(1))
    assert (found.score, found.won, found.proved) == (40, True, True)
    with pytest.raises(patience.PatienceError, match="without end"):
        patience.best_score(small(f"{rules}, win: {{score: 40}}").deal(1))


def test_a_score_is_endless_just_where_the_plain_search_never_ends(solver):
    def variant(rng):
        data = rng.pick(fixed_variant, moving_variant, moving_variant)(rng)
        scoring = {"draw": rng.pick(-1, 0, 1, 1), "redeal": rng.pick(-9, -3, 0, 2), "shift": rng.pick(-1, 0, 1)}
        stock = data["stock"] | rng.some(0.6, redeals="unlimited")
        deck = {"ranks": "A-3", "suits": ["c", "d", "h"]}
        return data | {"deck": deck, "stock": stock, "scoring": scoring | rng.some(0.3, rows=[2])}

    ends = Counter()
    for state in positions(range(90), variant):
        truth = exhaust(*inside(state), 1000)
        try:
            found = patience.best_score(state, node_limit=20_000)
        except patience.PatienceError:
            assert truth is None
            ends["endless"] += 1
            continue
        if truth:
            assert (state.score + found.score, found.proved) == (truth.best_score, True)
            ends["finite"] += 1
    assert min(ends["endless"], ends["finite"]) > 5, ends


def test_the_round_that_is_reported_gains(solver):
    session = patience.Session(small("stock: {redeals: unlimited}, scoring: {draw: 2, redeal: -1}").deal(1))
    with pytest.raises(patience.PatienceError) as error:
        patience.best_score(session.state)
    assert re.search(r"such as `draw( draw)+`", str(error.value))


def test_points_for_many_passes_are_neither_endless_nor_proved():
    game = small("stock: {redeals: unlimited}", score=lambda self, after: int(after.redeals_made < 500))
    assert not replayed(game.deal(1), patience.best_score(game.deal(1), node_limit=2000)).proved


BY_HISTORY = {
    "the order": lambda self, after: sum(n * card.index for n, card in enumerate(after.removed)) % 7,
    "the first to go": lambda self, after: after.removed[0].index % 3 if after.removed else 0,
    "the last few": lambda self, before: sum(card.suit == "h" for card in before.cards_at("discard")[-3:]),
    "the score": lambda self, before: before.score % 5,
}


@pytest.mark.parametrize("reads", BY_HISTORY)
@pytest.mark.parametrize("seed", range(3))
def test_a_score_hook_may_read_history(reads, seed):
    state = small("stock: {cards: 2}, scoring: {draw: 1, streak: 2}", score=BY_HISTORY[reads]).deal(seed)
    found = replayed(state, patience.best_score(state))
    assert (found.score, found.proved) == (most(patience.Session(state)), True)


def test_counting_the_cards_that_have_gone_costs_no_proof():
    counting = small("name: A", score=lambda self, before, after: len(after.removed) - len(before.removed))
    plain = small("name: B", score=lambda self, move: len(move.cards))
    assert patience.best_score(counting.deal(1)).nodes == patience.best_score(plain.deal(1)).nodes


@pytest.mark.parametrize(
    "wins",
    [
        lambda self, state: state.score >= 30,
        lambda self, state: state.redeals_made == 5,
    ],
)
def test_a_plugins_win_may_depend_on_history(wins):
    game = patience.loads(
        "{deck: {ranks: A-2}, tableau: {shape: pyramid, rows: 2}, match: [{alone: A}], win: {remove: {2: 1}},"
        " stock: {redeals: unlimited}, scoring: {draw: 1}, plugins: mine}",
        plugins=[plugin(won=wins)],
    )
    assert patience.solve(game.deal(1)).verdict == "win"

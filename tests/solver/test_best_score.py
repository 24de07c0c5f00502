import pytest

import patience
from patience.solver import solving
from tests.helpers import plugin, shipped

SMALL = "deck: {ranks: A-3}, tableau: {shape: pyramid, rows: 3}, match: [{sum: 3}, {alone: 3}]"
SCORINGS = [
    "{card: 1}",
    "{removal: 5, streak: 3, draw: -1, win: 20}",
    "{card: -2, cards: {hearts: 7}, rows: [4, 9, 30], left_in_stock: 5, redeal: -3}",
]


def small(more, **hooks):
    plugins = [plugin(**hooks)] if hooks else []
    return patience.loads(f"{{{SMALL}, {more}{', plugins: mine' * bool(hooks)}}}", plugins=plugins)


def most(session):
    """By trying every line."""
    best = session.score
    for move in session.state.moves():
        session.play(move)
        best = max(best, most(session))
        session.undo()
    return best


def replayed(state, found):
    session = patience.Session(state)
    for move in found.moves:
        session.play(move)
    assert (session.score, session.state.status == "won") == (found.score, found.won)
    return found


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("seed", range(3))
def test_both_searches_find_what_trying_every_line_does(scoring, seed, monkeypatch):
    state = small(f"scoring: {scoring}").deal(seed)
    state = state.play(state.moves()[0])
    by_core = replayed(state, patience.best_score(state))
    monkeypatch.setattr(solving, "why_not_core", lambda rules: "there is no core")
    in_python = replayed(state, patience.best_score(state))
    assert (by_core.solver, by_core.proved, in_python.solver, in_python.proved) == ("kernel", True, "reference", True)
    assert by_core.score == in_python.score == most(patience.Session(state))


@pytest.mark.parametrize("more", ["name: Plain", "scoring: {removal: 2}"])
def test_a_score_hook_counts_as_in_a_session(more):
    state = small(more, score=lambda self, move: 7 * len(move.cards) - 9).deal(1)
    found = replayed(state, patience.best_score(state))
    assert (found.score, found.proved, found.solver) == (most(patience.Session(state)), True, "reference")
    assert "patience_score" in found.why


def test_points_without_end_are_refused():
    endless = "stock: {redeals: unlimited}"
    with pytest.raises(patience.PatienceError, match="without end by rounds such as `draw"):
        patience.best_score(small(f"{endless}, scoring: {{draw: 1}}").deal(1))
    with pytest.raises(patience.PatienceError, match="without end by rounds such as `draw"):
        patience.best_score(small(endless, score=lambda self: 1).deal(1))


def test_points_for_the_first_passes_alone_are_not_without_end():
    game = small("stock: {redeals: unlimited}", score=lambda self, after: int(after.redeals_made < 5))
    assert replayed(game.deal(1), patience.best_score(game.deal(1), node_limit=3000)).score > 10


def test_a_limit_leaves_the_best_line_so_far_and_repeats():
    game = patience.load("tri-peaks", overrides={"plugins": "mine"}, plugins=[plugin(score=lambda self: 1)])
    found = replayed(game.deal(1), patience.best_score(game.deal(1), node_limit=2000))
    assert (found.proved, found.limit, found.score > 0) == (False, "nodes", True)
    assert found == patience.best_score(game.deal(1), node_limit=2000)


def test_bad_arguments_and_cancel():
    state = shipped("triangle").deal(1)
    assert patience.best_score(state, cancel=lambda: True).limit == "cancel"
    with pytest.raises(patience.PatienceError, match="`best_score` takes a state"):
        patience.best_score(state.game)
    with pytest.raises(patience.PatienceError, match="node_limit"):
        patience.best_score(state, node_limit=0)

"""numpy's numbers, and others, are taken wherever Python's are."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import patience
from tests.helpers import shipped

each_integer = pytest.mark.parametrize("whole", [np.int64, np.uint8, np.array])


@each_integer
def test_counts_limits_and_seeds(whole):
    game = shipped("triangle")
    asked = {"deals": 10, "start": 250, "seed": 3, "jobs": 1, "node_limit": 200}
    rate = patience.win_rate(game, **{key: whole(value) for key, value in asked.items()})
    assert repr(rate) == repr(patience.win_rate(game, **asked))
    state = game.deal(whole(3))
    for search in (patience.solve, patience.best_score):
        assert search(state, node_limit=whole(3), memory_limit=whole(200)).nodes == search(state, node_limit=3).nodes
    assert patience.Rng(whole(1)).below(whole(52)) == patience.Rng(1).below(52)
    assert patience.to_text(state, width=whole(60)) == patience.to_text(state, width=60)


@pytest.mark.parametrize("seconds", [np.float32(60), np.float16(60), Fraction(60), Decimal(60)])
def test_a_time_limit(seconds):
    state = shipped("triangle").deal(3)
    assert patience.solve(state, time_limit=seconds).verdict == patience.solve(state).verdict != "unknown"


@each_integer
def test_overrides_and_card_indexes(whole):
    given = {"stock.redeals": whole(3), "stock.draw": np.array([2, 1]), "stock.shuffle": np.True_}
    game = patience.load("triangle", overrides=given)
    assert game == patience.load("triangle", overrides={key: value.tolist() for key, value in given.items()})
    assert patience.Session.loads(patience.Session(game.deal(3)).dumps()).state.game == game
    state = shipped("triangle").deal(3)
    assert json.dumps(patience.Selection(state).click(whole(2)).cards) == "[2]"
    assert str(patience.Selection(state, (whole(2),)).click(patience.Hit("t5", whole(5))).move) == "Qd+Ad"
    assert patience.Cards(whole(7)) == patience.Cards(7)


def test_a_plugins_answers():
    class Computed(patience.Plugin):
        name = "computed"

        @patience.hookimpl
        def patience_shape(self, name):
            return [patience.Spot(x, np.float32(0), cards=np.int8(1)) for x in np.arange(4)]

        @patience.hookimpl
        def patience_score(self):
            return np.int8(100)

    text = "{tableau: {shape: line}, match: {sum: 13}, plugins: [computed]}"
    session = patience.Session(patience.loads(text, plugins=[Computed]).deal(0))
    session.play("draw")
    session.play("draw")
    assert json.loads(json.dumps(session.view()))["score"] == 200


def test_what_is_no_count_is_still_refused():
    with pytest.raises(patience.PatienceError, match="whole number"):
        patience.win_rate(shipped("triangle"), np.float32(2.5))
    with pytest.raises(patience.DealError, match="whole number"):
        shipped("triangle").deal(np.array([1, 2]))

"""The plugin `obstacles`, and spots' names in plugins' options."""

import pickle
from dataclasses import astuple, replace

import pytest

import patience
from patience.core.scope import why_not_core
from patience.engine.game import rules_of
from patience.testing import check_game
from tests.helpers import ROOT, problems

BY_HAND = """
extends: tri-peaks
supply: {joker: 3}
tokens:
  ice: {at: [t18, t27], count: 2, ticks: played}
  key: {at: t9}
  lock: {at: [t0, t1, t2], blocks: true, ticks: {gone: key}}
  bomb: {at: t13, count: 6, ticks: move, while: face-up, then: {lose: true}}
  bonus: {at: t4, ticks: leaves, then: {score: 50}}
  rising: {at: t20, ticks: move, while: face-up, then: {rank: 1}, repeats: true}
  falling: {at: t25, ticks: move, while: face-up, then: {rank: -1}, repeats: true}
  zap: {at: t7, ticks: played, then: {remove: row}}
  streak: {count: 5, ticks: removal, resets: draw, then: {add: {cards: joker, to: stock}}, repeats: true}
"""
NAMED = """extends: tri-peaks
tableau:
  shape: free
  spots: [{at: [0, 0], name: Wing}, {at: [2, 0], name: middle}, {at: [4, 0], name: wing}]
plugins:
"""


def tokens_of(game):
    state = game.deal(1)
    return {state.place_of(card): state.tokens(card) for card in state.deal if state.tokens(card)}


def test_each_is_the_token_that_one_would_write_and_keeps_the_core():
    game = patience.load(ROOT / "examples" / "obstacles.yaml")
    ours, theirs = (
        [astuple(replace(token, look="")) for token in rules_of(one).tokens] for one in (game, patience.loads(BY_HAND))
    )
    assert ours == theirs
    assert not why_not_core(rules_of(game))
    assert patience.export(game.deal(1))["runtime"]
    check_game(game, seeds=[1])


def test_those_with_other_keys_get_tokens_of_their_own():
    options = {"ice": ["t18", {"at": "t19, t20", "count": 3}, "t21"], "lock": [{"at": "t0", "key": "t9"}]}
    options["lock"].append({"at": "t1", "key": "t10"})
    game = patience.load("tri-peaks", overrides={"plugins.obstacles": options})
    assert tokens_of(game) == {
        **{"t18": {"ice": 2}, "t19": {"ice-2": 3}, "t20": {"ice-2": 3}, "t21": {"ice": 2}},
        **{"t0": {"lock": 1}, "t9": {"key": 1}, "t1": {"lock-2": 1}, "t10": {"key-2": 1}},
    }
    session = patience.Session(game.deal(1))
    session.intervene("hammer", lambda edit: edit.remove(edit.state.deal[10]))
    assert [session.state.tokens(card) for card in session.state.deal[:2]] == [{"lock": 1}, {}]


def test_spots_go_by_name():
    game = patience.loads(NAMED + "  obstacles: {ice: WING, bonus: [middle]}")
    saved = patience.Session.loads(patience.Session(game.deal(1)).dumps()).state.game
    for copy in (game, saved, pickle.loads(pickle.dumps(game))):
        assert tokens_of(copy) == {"t0": {"ice": 2}, "t1": {"bonus": 1}, "t2": {"ice": 2}}


def test_a_hook_in_play_finds_ids_for_names():
    class Counting(patience.Plugin):
        name = "mine"

        class Options(patience.PluginOptions):
            one: patience.PlaceId
            many: list[patience.PlaceId]

        @patience.hookimpl
        def patience_counters(self):
            return {"at": " ".join([self.options.one, *self.options.many])}

    game = patience.loads(NAMED + "  mine: {one: middle, many: [wing, Stock]}", plugins=[Counting])
    assert patience.Session(game.deal(1)).view()["counters"] == {"at": "t1 t0 t2 stock"}
    (problem,) = problems(NAMED + "  mine: {one: wing, many: t0}", plugins=[Counting])
    assert "takes one place, and `wing` is 2" in problem.message


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("ice: [t0, t9]", "`t9`, which is not a place in this game: try an id such as t0 to t2"),
        ("ice: midle", "did you mean `middle`?"),
        ("ice: discard", "a place that cards are dealt to"),
        ("ice: t0+t1", "not a place"),
        ("lock: t0", "needs the key `key`"),
        ("lock: {at: t0, key: t7}", "`t7`, which is not a place"),
        ("bomb: {at: t0, cuont: 3}", "did you mean `count`?"),
        ("bomb: {at: t0, count: 0}", "`count` cannot be"),
        ("bombs: t0", "did you mean `bomb`?"),
    ],
)
def test_a_mistake_gets_the_line_of_its_option(option, words):
    (problem,) = problems(f"{NAMED}  obstacles:\n    bonus: t1\n    {option}\n")
    assert (problem.line, words in problem.message) == (8, True), problem.message


def test_a_fault_in_the_token_gets_that_line_too():
    (problem,) = problems("extends: aces-up\nplugins:\n  obstacles:\n    ice: t1\n    zap: t0\nstock: {cards: 9}")
    assert (problem.line, "has no `row`" in problem.message) == (5, True)

"""`patience_rules`, and `patience.Cards` in plugins."""

import json
import pickle

import pytest

import patience
from patience import Cards, Cell, Spot
from patience.spec.writer import commented_yaml, to_yaml, variant_data
from patience.survey.identity import run_id
from tests.helpers import plugin, problems, run

MINE = "extends: pyramid\nplugins: [mine]\n"
PLUGIN = """
import patience

class Lucky(patience.Plugin):
    name = "lucky"

    class Options(patience.PluginOptions):
        cards: patience.Cards = patience.Cards("red Q")
        more: patience.Cards = "7"

    @patience.hookimpl
    def patience_rules(self):
        return {"match": [{"alone": self.options.cards}, {"alone": list(map(str, self.options.more))}]}
"""


def adding(keys):
    return [plugin(rules=lambda self: keys)]


def reopened(game, tmp_path, plugins):
    patience.Session(game.deal(1)).save(tmp_path / "save.json")
    return patience.Session.load(tmp_path / "save.json", plugins=plugins).state.game


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Queens of Hearts", "Qh"),
        ("black 2 - 3", "2c 2s 3c 3s"),
        ("red hearts A", "Ah"),
        ("hearts and spades K", "Kh Ks"),
        (["10♦", "red joker", 1], "Ac Ad Ah As Td Xr"),
        ("none", ""),
    ],
)
def test_card_sets(typed, cards):
    own = Cards(typed)
    assert " ".join(map(str, own)) == cards
    assert own == Cards(str(own)) == pickle.loads(pickle.dumps(own))
    assert patience.Card("5", "c") not in own


def test_card_sets_as_options(tmp_path):
    (file := tmp_path / "lucky.py").write_text(PLUGIN)
    assert 'cards ("red Q")' in run("plugins", "--plugin", file).out
    game = patience.loads(
        "extends: pyramid\nplugins: {lucky: {cards: [Qs, jacks]}}\ndeal: {t27: 7d, t26: Qs}", plugins=[file]
    )
    assert game.variant.plugins == {"lucky": {"cards": ["J", "Qs"], "more": ["7"]}}
    for copy in (game, reopened(game, tmp_path, [file]), pickle.loads(pickle.dumps(game))):
        assert copy == game
        assert {"7d", "Qs"} <= set(map(str, copy.deal(0).moves()))
    (problem,) = problems("extends: pyramid\nplugins: {lucky: {cards: purple}}", plugins=[file])
    assert (problem.line, problem.column, "names no card" in problem.message) == (2, 26, True)


def test_lists_are_appended_and_stay_out_of_the_variant_and_saves(tmp_path):
    plugins = adding({"match": {"alone": "Qs"}, "win": {"within": 40}, "deck": {"cards": "A-K", "jokers": 2}})
    game = patience.loads(MINE + "deal: {t27: Qs, t26: Kh}", plugins=plugins)
    for copy in (game, reopened(game, tmp_path, plugins)):
        state = copy.deal(0)
        assert {"Qs", "Kh"} <= set(map(str, state.moves()))
        assert (state.moves_left, len(state.deal)) == (40, 54)
        assert copy.variant.match == patience.load("pyramid").variant.match
        assert (copy.variant.win.within, copy.variant.deck.jokers) == (None, 0)
    assert "within" not in json.loads((tmp_path / "save.json").read_text())["variant"]["win"]


@pytest.mark.parametrize(
    ("offered", "own", "cards"),
    [({"jokers": 2}, "jokers: 0", 54), ({"cards": "A-Q"}, "ranks: A-K", 48), ({"ranks": "A-Q"}, "cards: A-K", 48)],
)
def test_the_file_wins_even_with_a_default(offered, own, cards, tmp_path):
    plugins = adding({"deck": offered})
    silent, game = (patience.loads(MINE + text, plugins=plugins) for text in ("", f"deck: {{{own}}}"))
    assert silent != game
    assert run_id(silent, "random", 0, None) != run_id(game, "random", 0, None)
    for one, size in ((silent, cards), (game, 52)):
        saved = reopened(one, tmp_path, plugins)
        texts = to_yaml(variant_data(saved.variant, defaults=False)), commented_yaml(one.variant)
        for copy in (one, saved, *(patience.loads(text, plugins=plugins) for text in texts)):
            assert (copy, len(copy.deal(0).deal)) == (one, size)
            assert run_id(copy, "random", 0, None) == run_id(one, "random", 0, None)


def test_it_names_its_own_places_after_the_shapes_that_it_adds():
    def rules(self):
        return {"reserve": {"shape": "piles", "count": 2}, "shifts": {"from": "t27", "to": self.places}}

    game = patience.loads(
        MINE + "deal: {t27: 2c}", plugins=[plugin(rules=rules, places=lambda self: [Cell(matches=True)])]
    )
    assert [move.to for move in game.deal(0).moves() if move.to] == ["r2"]
    assert not game.warnings


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"stok": {}}, "did you mean `stock`"),
        ({"name": "x"}, "not a rule"),
        ({"deck": 3}, "takes keys"),
        ([1], "mapping"),
    ],
)
def test_bad_keys_are_the_plugins_fault(keys, words):
    with pytest.raises(patience.PluginError, match=f"mine.*{words}"):
        patience.loads(MINE, plugins=adding(keys))


def test_a_place_that_it_lacks_is_shown_at_the_plugins_name():
    (problem,) = problems(MINE, plugins=adding({"shifts": {"to": "r7"}}))
    assert (problem.line, problem.column) == (2, 11)
    assert "plugin `mine` adds: `r7` is not a place" in problem.message


def test_the_shape_free_and_the_key_layer_are_the_games():
    asked = []

    def spots(self, name, options):
        asked.append((name, options))
        return [Spot(0, 0)]

    shapes = "tableau: [{shape: free, spots: [{at: [0, 0]}]}, {shape: ring, at: [0, 0], layer: 3, size: 1}]"
    game = patience.loads(MINE + shapes, plugins=[plugin(shape=spots)])
    assert game.places[0].covered_by == ("t1",)
    assert asked == [("ring", {"size": 1})]


@pytest.mark.parametrize("player", ["greedy", "casual", "random"])
def test_keys_play_alike_from_a_file_and_from_a_plugin(player):
    own = {"plugins.empty-piles": None, "shifts": [{"from": "tableau", "to": "tableau"}]}
    games = patience.load("baroness"), patience.load("baroness", overrides=own)
    assert patience.describe(games[0]) == patience.describe(games[1])
    assert len({patience.win_rate(game, 25, player=player, jobs=1).wins for game in games}) == 1


def test_shifts_are_listed_before_a_plugins_moves_whoever_wrote_them():
    def offer(self, state):
        return [patience.Move.custom("burn", state.free_cards[0])]

    text = "extends: pyramid\nreserve: {shape: piles, cards: [0]}\nplugins: [mine, zed]\n"
    shift = {"shifts": [{"from": "t27", "to": "r0"}]}
    listed = []
    for written, keys in ((json.dumps(shift)[1:-1], None), ("", shift)):
        last = type("Zed", (*adding(keys),), {"name": "zed"})
        state = patience.loads(text + written, plugins=[plugin(moves=offer), last]).deal(1)
        listed.append([str(move) for move in state.moves()])
    assert listed[0] == listed[1]
    assert [move.kind for move in state.moves()[-3:]] == ["shift", "custom", "stock"]

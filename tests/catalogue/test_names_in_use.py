"""A package's game or plugin comes before a shipped one of its name, except inside the shipped games."""

import pytest

import patience
from patience.catalogue.listing import survey_games
from tests.helpers import install_package

PLUGIN = """
import patience

class Theirs(patience.Plugin):
    name = "free-cell"

    @patience.hookimpl
    def patience_describe(self):
        return "Theirs."
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    points = "[patience.plugins]\nfree-cell = links:Theirs\n[patience.variants]\nx = links.games\n"
    files = {
        "links/__init__.py": PLUGIN,
        "links/games/golf.yaml": "extends: giza\nname: Their Golf",
        "links/games/hills.yaml": "extends: golf\naliases: [Tri Peaks]",
        "links/games/nestor.yaml": "extends: giza\nname: Their Nestor",
        "links/games/aces-up.yaml": "extends: aces-up\nwin: {leave: 5}",
    }
    install_package(tmp_path, monkeypatch, "links", points, files)


def test_an_installed_game_keeps_its_id_and_its_alias():
    assert patience.load("golf").name == "Their Golf"
    assert patience.load("nestor").name == "Their Nestor"
    assert patience.load("tri-peaks").id == "hills"
    assert patience.load("hills") == patience.loads("extends: golf") == patience.load("giza")


def test_a_shipped_game_extends_its_shipped_parent():
    assert patience.load("putt-putt").variant.stock.deal_to == "discard"
    assert patience.load("double-nestor").variant.tableau[0].distinct_ranks


def test_a_game_may_extend_the_one_whose_name_it_has():
    variant = patience.load("aces-up").variant
    assert (variant.win.leave, variant.match[0].leaves) == (5, "lower")


def test_the_list_shows_the_game_that_an_id_loads():
    games, faults = survey_games()
    assert [game.origin for game in games if game.id in ("golf", "tri-peaks")] == ["links 1.0"]
    assert faults == []


def test_an_installed_plugin_comes_first_except_in_shipped_games():
    def theirs(text):
        return "Theirs." in patience.describe(patience.loads(text))

    assert theirs("extends: pyramid\nplugins: [free-cell]")
    assert not theirs("extends: pyramid-free-cell")


@pytest.mark.parametrize("text", ["extends: pyramid-free-cell", "extends: pyramid\nplugins: [free-cell]"])
def test_a_save_opens_with_the_plugin_that_it_was_played_with(text):
    game = patience.loads(text)
    opened = patience.Session.loads(patience.Session(game.deal(1)).dumps()).state.game
    assert patience.describe(opened) == patience.describe(game)


def test_a_shipped_plugin_never_stands_in_for_the_one_that_a_save_needs(monkeypatch):
    save = patience.Session(patience.loads("extends: pyramid\nplugins: [free-cell]").deal(1)).dumps()
    monkeypatch.undo()
    with pytest.raises(patience.SaveError, match="needs the plugin `free-cell`"):
        patience.Session.loads(save)

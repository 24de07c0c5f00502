"""Hooks, options and discovery."""

from typing import Literal

import pytest

import patience
from patience import Cell, Move, Spot, hookimpl
from patience.testing import check_game
from tests.helpers import (
    SAMPLES,
    install_package,
    laid,
    played,
    plugin,
    problems,
    refusal,
    run,
    shipped,
    texts,
    triangle_with,
)

SOURCE = (SAMPLES / "no_kings.py").read_text()


def test_a_plugin_changes_only_the_games_that_name_it():
    veto = plugin(match=lambda self, cards: False)
    assert texts(triangle_with(veto).moves()) == "draw"
    assert patience.load("triangle", plugins=[veto]) == shipped("triangle")


def test_two_games_keep_their_own_options_and_places():
    one, three = (patience.load("pyramid-free-cell", overrides={"plugins.free-cell.cells": n}) for n in (1, 3))
    assert [len({move.to for move in game.deal(1).moves()} - {None}) for game in (one, three, one)] == [1, 3, 1]


def test_groups_add_to_match_and_a_veto_wins():
    proposer = plugin("a", groups=lambda self: [("Q", "K")], match=lambda self, cards: True)
    veto = plugin("b", match=lambda self, cards: all(card.suit != "d" for card in cards))
    state = triangle_with(proposer, veto)
    assert texts(state.moves()) == "Kc Kc+Qc draw"
    assert refusal(state, "6d 7h") == "the rule `b` does not let 6d and 7h leave together"


def test_a_match_veto_reaches_large_groups():
    veto = plugin(match=lambda self, cards: len({card.colour for card in cards}) == 1)
    state = laid("extends: elevens-too\nplugins: [mine]", "Jc Qs Kc Kh", plugins=[veto])
    assert texts(state.moves()) == "Jc+Qs+Kc"


def test_effects_run_in_name_order_and_scores_add_up():
    def taker(name, points):
        return plugin(
            name,
            after_move=lambda self, edit: edit.move(edit.state.cards_at("stock")[-1], self.places[0]),
            places=lambda self: [Cell()],
            score=lambda self: points,
        )

    session = patience.Session(triangle_with(taker("b", 5), taker("a", -2), plugin("c", score=lambda self: None)))
    session.play("Kc")
    assert [session.state.cards_at(cell)[0].index for cell in ("r0", "r1")] == [28, 29]
    assert session.score == 3


def test_the_stock_move_is_judged_last():
    seen = []
    triangle_with(plugin(allow_move=lambda self, move, allowed: seen.append(texts([*allowed, move])))).moves()
    assert seen[-1] == "Kc Kd 6d+7h 6d+7s draw"


def test_a_custom_move_with_memory_works_everywhere():
    def apply(self, edit, move):
        if move.name == "burn":
            edit.remove(*move.cards)
            edit.remember(self, "used")
        return move.name == "burn"

    def moves(self, state):
        return [] if state.memory(self) else [Move.custom("burn", card) for card in state.free_cards]

    state = triangle_with(plugin(moves=moves, apply=apply))
    after = state.play("Burn 6")
    assert (str(state.move("burn 6")), texts(after.removed), after.memory("mine")) == ("burn:6d", "6d", "used")
    assert refusal(after, "burn Qc") == "`burn:Qc` is not a legal move here"
    check_game(state.game, seeds=[1])


def test_a_custom_moves_destination_may_be_left_out_if_it_has_only_one():
    def moves(self, state):
        king, six, *_ = state.free_cards
        return [Move.custom("bury", card, to=to) for card, to in ((six, "w0"), (king, "w0"), (king, "stock"))]

    state = triangle_with(plugin(moves=moves, apply=lambda self, edit, move: None))
    assert str(state.move("bury 6d")) == "bury:6d>w0"
    assert refusal(state, "bury k") == "`bury k` could mean bury:Kc>w0 or bury:Kc>stock"


@pytest.mark.parametrize("name", ["draw", "undo", "redo", "kc", "Swap"])
def test_a_name_that_a_custom_move_cannot_have(name):
    with pytest.raises(ValueError, match="lower-case word"):
        Move.custom(name)


def test_a_plugin_shape_and_a_cell_that_refills():
    mine = plugin(
        shape=lambda self, name: [Spot(0, 0, (1,)), Spot(0.5, 0.5, cards=2)] if name == "step" else None,
        places=lambda self: [Cell(matches=True, refills=True)],
    )
    game = patience.loads("extends: thirteens\ntableau: {shape: step}\nplugins: [mine]", plugins=[mine])
    assert game.places[0].covered_by == ("t1",)
    assert [card.index for card in game.deal(seed=1).free_cards] == [2, 3]


def test_a_deal_fix_up_is_seeded():
    def fix(self, cards, rng):
        cards = sorted(cards, key=str)
        rng.shuffle(cards)
        return cards

    game = triangle_with(plugin(fix_deal=fix)).game
    assert game.deal(5).deal == game.deal(5).deal != shipped("triangle").deal(5).deal


def test_another_win():
    state = triangle_with(plugin(won=lambda self, state: len(state.removed) == 2))
    assert [state.play("Kc").status, played(state, "Kc Kd").status] == ["playing", "won"]


class Typed(patience.Plugin):
    name = "typed"

    class Options(patience.PluginOptions):
        ranks: list[str] | None = None
        sides: dict[patience.Rank, tuple[Literal["far-left", "right"], ...]] = {}  # noqa: RUF012
        loud: bool = False

    @hookimpl
    def patience_describe(self):
        return None


def test_options_are_as_forgiving_as_the_rest_of_the_file():
    text = "extends: pyramid\nplugins:\n  Typed: {Ranks: 7, sides: {king: Far Left}, loud: yes}"
    options = patience.loads(text, plugins=[Typed]).variant.plugins["typed"]
    assert options == {"ranks": ["7"], "sides": {"K": ["far-left"]}, "loud": True}


def test_the_keys_of_a_plugin_shape_are_checked_in_the_file():
    (problem,) = problems("extends: southern-cross\ntableau:\n  arms: 2")
    assert (problem.line, problem.message) == (3, "unknown key `arms`: did you mean `arm`?")


def test_a_place_that_an_option_names_must_exist():
    (problem,) = problems("extends: crispy\nplugins:\n  homes:\n    ranks: {J: T0, K: [t1, t16]}")
    assert (problem.line, problem.column) == (4, 28)
    assert problem.message.endswith("`t16`, which is not a place in this game: try an id such as t0 to t15")


def test_a_plugin_from_a_file(tmp_path):
    (tmp_path / "rule.py").write_text(SOURCE)
    state = laid("extends: triangle\nplugins: [no-kings]", "Kc", plugins=[tmp_path / "rule.py"])
    assert "no-kings" in refusal(state, "Kc")
    assert f"no-kings ({tmp_path / 'rule.py'})\n  Kings stay." in run("plugins", "--plugin", tmp_path / "rule.py").out


@pytest.fixture
def installed(tmp_path, monkeypatch):
    points = "[patience.plugins]\nno-kings = kingless:NoKings\nbroken = kingless.broken\n"
    files = {
        "kingless/__init__.py": SOURCE,
        "kingless/broken.py": "import not_installed",
        "kingless/games/republic.yaml": "extends: pyramid\naliases: [Commonwealth]\nplugins: [no-kings]",
        "kingless/games/ruin.yaml": "extends: pyramid\nplugins: [broken]",
        "kingless/games/triangle.yaml": "extends: giza",
    }
    install_package(tmp_path, monkeypatch, "kingless", points + "[patience.variants]\nx = kingless.games\n", files)


@pytest.mark.usefixtures("installed")
class TestInstalled:
    def test_its_games_and_plugins_are_found(self):
        assert patience.load("commonwealth").variant.plugins == {"no-kings": {}}
        assert [game.origin for game in patience.list_games("republic")] == ["kingless 1.0"]
        assert "no-kings (kingless 1.0)" in run("plugins").out

    def test_it_comes_before_a_shipped_game(self):
        assert patience.load("triangle") == patience.load("giza")
        assert "shares the name" not in run("list").err

    def test_a_failed_import_breaks_only_the_games_that_use_it(self):
        with pytest.raises(patience.PluginError, match=r"`broken`: failed to import.*not_installed"):
            patience.load("ruin")
        listing = run("plugins")
        assert (listing.status, listing.out.count("  broken: ")) == (0, 1)


def test_a_hook_may_answer_with_any_iterable():
    sets = plugin(
        groups=lambda self: {("Q", "K"), frozenset("A2")},
        places=lambda self: {patience.Cell()},
        describe=lambda self: {"B.": 1, "A.": 2}.keys(),
        moves=lambda self, state: {patience.Move.shift(card, "r0") for card in state.free_cards[:2]},
    )
    state = triangle_with(sets, cards="Qc Kc Ad 2d 3c 3d 3h")
    assert texts(state.moves()) == "Kc Qc+Kc Qc+Ad Ad+2d Kc>r0 Qc>r0 draw"
    assert {"A.", "B."} < set(patience.describe(state.game))


@pytest.mark.parametrize(
    "won", [lambda self, *, state: bool(state.removed), lambda self, state=None: bool(state.removed)]
)
def test_an_argument_may_be_keyword_only_or_have_a_default(won):
    assert triangle_with(plugin(won=won)).play("Kc").status == "won"


def test_a_refusal_names_the_plugin_that_holds_the_gaps_back():
    hold = plugin("hold", allow_gaps=lambda self: False)
    state = patience.load("monte-carlo", overrides={"plugins": "hold"}, plugins=[hold]).deal(seed=1)
    assert refusal(state, "draw") == "there is no gap to close or fill now"
    assert refusal(state.play("Ah Ad"), "draw") == "the rule `hold` does not let the gaps be closed or filled now"


def test_the_gaps_of_the_deal_are_filled_without_asking():
    text = "{tableau: {shape: piles, cards: [1, 0]}, match: {sum: 13}, gaps: {steps: stock}, plugins: mine}"
    assert texts(patience.loads(text, plugins=[plugin(allow_gaps=lambda self: False)]).deal(1).cards_at("t1")) == "3c"


def test_a_whole_float_among_a_shapes_keys_survives_a_save():
    state = patience.load("southern-cross", overrides={"tableau.arm": 3.0}).deal(seed=1)
    assert patience.Session.loads(patience.Session(state).dumps()).state == state


ROW = """{deck: {ranks: A, suits: [h, s]}, match: {same: rank, places: touching}, plugins: mine,
  tableau: {shape: row, at: [%s, 0]}, reserve: {shape: piles, count: 1, cards: 0, at: [0, 2]}}"""


@pytest.mark.parametrize(("apart", "moves"), [(1.25, "Ah+As"), (1.3, "")])
def test_where_a_shape_is_drawn_never_changes_its_moves(apart, moves):
    row = plugin(shape=lambda self: [patience.Spot(0, 0), patience.Spot(apart, 0)])
    games = [patience.loads(ROW % (x / 20), plugins=[row]) for x in range(40)]
    assert {texts(game.deal(cards="Ah As").moves()) for game in games} == {moves}
    assert any("no two places touch" in warning.message for warning in games[0].warnings) == (not moves)

"""The rule of each plugin in `plugins/`."""

import ast
from itertools import chain

import pytest

import patience
from tests.helpers import ROOT, SHIPPED, laid, played, refusal, shipped, texts

FILES = sorted((ROOT / "plugins").glob("*.py"))
# The ace lies under the 2 and the 3. The stock is 4h 5h 6h, then the clubs, which stay.
SMALL = {"deck": {"ranks": "A-6", "suits": "c h"}, "tableau.rows": 2, "match": {"sum": 7}}
HEARTS = "Ah 2h 3h 4h 5h 6h"


def scores(state, moves):
    session = patience.Session(state)
    return [session.play(move) and session.score for move in moves.split()]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_it_uses_the_public_api_alone_and_has_a_game(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("patience"):
            assert node.module == "patience"
            assert {name.name for name in node.names} <= set(patience.__all__)
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            assert not node.attr.startswith("_")
            assert ast.unparse(node.value) != "patience" or node.attr in patience.__all__
    games = chain(map(shipped, SHIPPED), map(patience.load, (ROOT / "examples").glob("*.yaml")))
    assert any(file.stem.replace("_", "-") in game.variant.plugins for game in games)


@pytest.mark.parametrize(
    ("options", "first", "then"),
    [
        ({}, "Kc", "6d+7h"),
        ({"kings_first": False}, "Kc 6d+7h", "6d+7h"),
        ({"draw_last": False}, "Kc", "6d+7h draw"),
    ],
)
def test_forced_moves(options, first, then):
    state = laid("triangle", "Kc 6d 7h", overrides={"plugins.forced-moves": options})
    assert (texts(state.moves()), texts(state.play("Kc").moves())) == (first, then)


def test_forced_moves_says_why():
    state = laid("triangle", "Kc 6d 7h", overrides={"plugins": "forced-moves"})
    assert refusal(state, "6 7") == "a removal must come first: play Kc"
    assert refusal(state.play("k"), "draw") == "a removal must come first: play 6d+7h"


def test_a_free_cell_holds_one_card_which_pairs_from_there():
    state = laid("pyramid-free-cell", HEARTS, overrides=SMALL).play("3h>r0")
    assert texts(state.moves()) == "draw"
    assert texts(played(state, "draw 3h+4h").moves()) == "2h>r0 draw"


def test_the_centre_of_the_cross_waits_for_all_four_arms():
    game = patience.load("southern-cross", overrides={"tableau.arm": 1})
    assert [place.covered_by for place in game.places[:5]] == [(), (), ("t0", "t1", "t3", "t4"), (), ()]


def test_one_colour_and_its_exception():
    state = laid("triangle", "6d 7h 7s Ac Qh 2c 2d", overrides={"plugins.one-colour.except_ranks": "ace"})
    assert texts(state.moves()) == "6d+7h Ac+Qh draw"


def test_microsoft_scoring_pays_for_removals_and_rows():
    assert scores(laid("pyramid-microsoft", HEARTS, overrides=SMALL), "3h+4h 2h+5h Ah+6h") == [5, 35, 90]


def test_microsoft_scoring_starts_from_the_free_row_either_way_up():
    overrides = SMALL | {"tableau.orientation": "inverted", "tableau.exposure": "top-down"}
    assert scores(laid("pyramid-microsoft", "Ah 2h 3h 6h 5h 4h", overrides=overrides), "Ah+6h 2h+5h 3h+4h") == [
        5,
        35,
        90,
    ]


@pytest.mark.parametrize(("redeals", "bonus"), [(0, 50), (1, 35), (2, 20)])
def test_par_scoring_pays_by_the_pass(redeals, bonus):
    moves = "draw " * 10 * redeals + "draw 3h+4h draw 2h+5h draw Ah+6h"
    assert scores(laid("par-pyramid", HEARTS, overrides=SMALL), moves)[-2:] == [0, bonus]


def test_par_scoring_takes_off_the_cards_left_at_the_end_once():
    state = laid("par-pyramid", HEARTS + " Ac 2c 3c 4c 5c 6c", overrides=SMALL | {"waste.pairs_with": "tableau"})
    assert scores(state, "draw 3h+4h draw 2h+5h draw Ah+6h" + " draw" * 8)[-4:] == [50, 44, 44, 44]


def test_parking_refills_at_once_and_clears_on_the_third():
    state = laid("elevens", "Jc Jd Qh Ks").play("Jc>r1")
    assert state.cards_at("t0")[0].index == 9
    assert "Jd cannot join Jc" in refusal(state, "Jd>r0")
    assert texts(played(state, "Qh>r0 Ks>r2").removed) == "Qh Jc Ks"


def test_parking_by_suit():
    assert "Qh cannot join Jc" in refusal(laid("suit-elevens", "Jc Qh").play("Jc>r0"), "Qh>r1")


def test_parking_that_pauses_the_stock():
    state = laid("the-lucky-number", "2c 2c 2d Jc").play("Jc>r0")
    assert refusal(state, "draw") == "you cannot draw while a card waits to be gathered"


def test_spare_draws_need_the_place_empty_and_run_out():
    state = laid("eight-cards", "Ac Ad Ah As 2c 2d 2h 2s Kc Kd").play("draw")
    assert refusal(state, "draw") == "the spare place must be empty first"
    assert refusal(played(state, "Kc draw Kd"), "draw") == "you have no draw left"


def test_the_last_two_cards_of_baroness_go_to_the_reserve():
    state = played(laid("baroness", ""), "draw " * 9)
    assert [texts(state.cards_at(place)) for place in ("r0", "r1", "stock")] == ["Kh", "Ks", ""]
    assert texts(state.moves()) == "Kc Kd Kh Ks"


def test_a_card_moves_to_an_empty_pile():
    assert texts(laid("baroness", "Kc 5d").play("Kc").play("5d t0").cards_at("t0")) == "5d"


def test_build_on_removes_nothing():
    state = laid("eiffel-tower", "Kc 2c 2c 2d 2d 2h 2h 2s 2s 3c 3c 3d 3d 3h 3h 3s 3s 4c 4c 4d Ac").play("Ac t0")
    assert (texts(state.cards_at("t0")), state.removed) == ("Kc Ac", ())


def test_homes_win_when_only_pictures_at_home_are_left():
    overrides = {
        "deck": {"ranks": "A J", "suits": "c h"},
        "tableau": {"rows": 2, "columns": 2},
        "plugins.homes.ranks": {"J": ["t0", "t3"], "Q": None, "K": None},
    }
    state = laid("crispy", "Jc Jh Ac Ah", overrides=overrides).play("Ac Ah")
    assert (state.status, texts(state.moves())) == ("playing", "Jc>t3 Jh>t3")
    assert state.play("Jh>t3").status == "won"

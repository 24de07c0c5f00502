"""The table as text and as SVG."""

import re
from xml.etree import ElementTree

import pytest

import patience
from tests.helpers import SHIPPED, laid, shipped, wander


def test_a_small_table():
    assert patience.to_text(laid("triangle", "", overrides={"tableau.rows": 3}).play("draw"), signs=True) == (
        "[A♣]  [A♦]  [A♥]\n    A♠    2♣\n       2♦\n\nStock  ##  45   Waste [2♥] 1   Removed 0"
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_every_game_fits_80_columns_and_shows_just_what_is_face_up(name):
    for state in list(wander(shipped(name).deal(seed=2), 60))[::15]:
        table = patience.to_text(state, width=79)
        assert table.isascii()
        assert "further right" not in table
        assert max(map(len, table.splitlines())) <= 79
        assert sorted(re.findall(r"\[(\S+?)[]*]", table)) == sorted(map(str, state.free_cards))
        showing = {str(card) for card in state.deal if state.is_face_up(card)}
        assert set(re.findall(r"\b[A2-9TJQK][cdhs]\b", table)) <= showing
        assert set(re.findall(r"card-(..)\b", patience.to_svg(state))) <= showing


def test_a_narrow_screen_still_shows_every_card():
    state = shipped("two-pyramids").deal(seed=1)
    table = patience.to_text(state, width=30)
    assert max(map(len, table.splitlines())) <= 30
    assert len(re.findall(r"\b[A2-9TJQK][cdhs]\b", table)) == 58


def test_a_name_stays_text_in_svg():
    svg = patience.to_svg(patience.loads('extends: pyramid\nname: "<b> & \\e"').deal(seed=1))
    assert ElementTree.fromstring(svg)[0].text == "<b> & \\x1b"


LEVEL = """
extends: pyramid
deck: {jokers: 1, wild: [joker, 2], labels: {A: "1", hearts: "<Cups>"}}
deal: {t27: Xr, t26: Ah, t25: 2d}
win: {clear: [t24], remove: {A: 4}, score: 5, within: 9}
"""
LAYERS = """
extends: pyramid
stock: {cards: 0, redeals: 0}
tableau:
  shape: free
  spots: [{at: [0, 0]}, {at: [0, 0], layer: 1}, {at: [0.5, 0.5], layer: 2}, {at: [2, 0], angle: 90}]
deal: 2c 3c 4c 9c
"""


def test_the_view_and_every_picture_tell_how_a_level_stands():
    session = patience.Session(patience.loads(LEVEL).deal(seed=1))
    session.play("Xr Ah")
    view = session.view()
    assert [tuple(part.values()) for part in view["goal"]] == [
        ("clear t24", 0, 1),
        ("remove 1s", 1, 4),
        ("score points", 2, 5),
    ]
    assert (view["moves_left"], view["labels"]) == (8, {"A": "1", "h": "<Cups>"})
    assert [(card["name"], card["wild"]) for card in view["cards"][25:28]] == [
        ("two of diamonds", True),
        ("1 of <Cups>", False),
        ("red joker", True),
    ]
    assert not any(card["wild"] for card in view["cards"] if not card["face_up"])
    text, svg = (
        patience.to_text(session.state),
        " ".join(ElementTree.fromstring(patience.to_svg(session.state)).itertext()),
    )
    for words in ("Score 2", "remove 1s 1/4", "Moves left 8", "<Cups>"):
        assert words in text
        assert words in svg
    assert "Wild: twos and jokers" in text
    assert f"t24 holds {session.state.deal[24]}" in text
    assert "WILD" in svg


def test_cards_that_may_be_left_do_not_count_towards_the_goal():
    state = shipped("aces-up").deal(seed=1)
    (goal,) = patience.Session(state.play("3c")).view()["goal"]
    assert (goal["done"], goal["needed"]) == (0, 48)  # the stock must still be dealt


def test_layers_are_drawn_over_one_another_and_cards_are_turned():
    state = patience.loads(LAYERS).deal(seed=1)
    assert patience.to_text(state).splitlines()[:7] == [
        "+------+",
        "|  3c  |      +---------+",
        "|   +------+  |  [9c]   |",
        "+---| [4c] |  +---------+",
        "    |      |",
        "    +------+",
        "Underneath 2c",
    ]
    assert re.search(r'href="#card-9c"[^>]*rotate\(90 250 70\)', patience.to_svg(state))


def test_open_stock_cards_and_a_discard_in_play_show():
    state = patience.loads("{extends: golf, stock: {open: 3}, deal: {stock: As 2s 3s 4s}}").deal(seed=1)
    assert "Stock [4s][3s][2s] 16   Discard  As    Removed 0" in patience.to_text(state)

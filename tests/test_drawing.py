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
        assert sorted(re.findall(r"\[(..)\]", table)) == sorted(map(str, state.free_cards))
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

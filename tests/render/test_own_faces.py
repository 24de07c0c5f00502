"""How a deck's own faces are drawn."""

import re
from xml.etree import ElementTree

import pytest

import patience
from patience.common.words import columns_of
from tests.helpers import shipped


def alone(label):
    faces = f'[{{name: a, label: "{label}", copies: 2}}]'
    return patience.loads(f"extends: opposites\ndeck: {{faces: {faces}}}\ntableau: {{count: 2, cards: 1}}")


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        ("dog", ["dog"]),
        ("12 + 30", ["12 + 30"]),
        ("3/4", ["3", "4"]),
        ("guinea pig", ["guinea", "pig"]),
        ("Schmetterling", ["Schmetterling"]),
        ("Geschwindigkeitsbegrenzung", ["Geschwin-", "digkeits-", "begrenzung"]),
        ("東京特許許可局", ["東京特", "許許可局"]),
        ("المستشفياتالمستشفيات", ["المستشفياتالمستشفيات"]),
    ],
)
def test_a_label_wraps_where_it_may_and_else_shrinks(label, lines):
    drawing = patience.scenery(alone(label))["pictures"]["a"]["whole"]
    assert [part["text"] for part in drawing if "text" in part] == lines


def test_a_label_stays_text_in_svg():
    svg = ElementTree.fromstring(patience.to_svg(alone("<b>&").deal(1)))
    assert "<b>&" in [text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_wide_letters_keep_the_terminals_columns_straight():
    text = "extends: opposites\ndeck: {faces: [[猫, cat], [東京, Tokyo]]}\ntableau: {count: 4, cards: 1, columns: 2}\n"
    table = patience.to_text(patience.loads(text + "deal: 東京 cat Tokyo 猫").deal(1))
    middles = [
        [columns_of(line[: found.start()]) + columns_of(found[0]) // 2 for found in re.finditer(r"\S+", line)]
        for line in table.splitlines()
        if "[" in line
    ]
    assert middles == [[3, 12], [3, 12]]


def test_every_mahjong_tile_has_its_own_picture_that_needs_no_rare_font():
    scenery = patience.scenery(shipped("mahjong"))
    drawings = [picture["whole"] for picture in scenery["pictures"].values()]
    assert len({str(drawing) for drawing in drawings}) == 42
    assert all("path" in drawing[0] and str(drawing).isascii() for drawing in drawings)
    assert [scenery["heights"][place] for place in ("t0", "t87", "t143")] == [0, 1, 4]

"""`patience import`."""

import csv
import json

import pytest

import patience
from tests.helpers import run, shipped

KMAHJONGG = "kmahjongg-layout-v1.1\nw6\nh2\nd2\n# base\n121212\n434343\n# top\n..12..\n..43..\n"


def gnome(body, name="Mine"):
    return f'<mahjongg>\n<map name="{name}">\n{body}\n</map>\n</mahjongg>\n'


def mah(layers):
    return json.dumps([{"name": "Mine", "map": layers}])


@pytest.fixture
def bring(tmp_path):
    def imported(text, *arguments):
        (tmp_path / "file").write_bytes(text if isinstance(text, bytes) else text.encode())
        return run("import", tmp_path / "file", *arguments)

    return imported


def tiles_and_free(text):
    game = patience.loads(text)
    assert [warning for warning in game.warnings if "`open_side`" not in warning.message] == []  # idle in a tiny one
    state = game.deal(1)
    assert {place.zone for place in game.places} == {"tableau", "discard"}
    return len(state.deal), len(state.free_cards)


@pytest.mark.parametrize(
    "text",
    [
        KMAHJONGG,
        KMAHJONGG.replace("\n", "\r\n").encode("utf-16"),
        '<?xml version="1.0"?>\n' + gnome('<row y="3" left="1" right="3"/><layer z="1"><tile x="2" y="3"/></layer>'),
        mah([[0, [[0, [[0, 2], 4]]]], [1, [[0, 2]]]]),
    ],
)
def test_each_format_gives_the_same_game(bring, text):
    out = bring(text).out
    assert tiles_and_free(out) == (4, 3)
    assert out.endswith(
        "    # Layer 0: 3 tiles\n    - {at: [0, 0]}\n    - {at: [1, 0], face_down: true}\n    - {at: [2, 0]}\n"
        "    # Layer 1: 1 tile\n    - {at: [1, 0], layer: 1}\n"
    )


def test_only_in_gnome_does_a_tile_cover_across_a_gap(bring):
    assert tiles_and_free(bring(mah([[0, [[0, 0]]], [2, [[0, 0]]]])).out) == (2, 2)
    assert tiles_and_free(bring(gnome('<tile x="0" y="0"/><tile x="0" y="0" z="2"/>')).out) == (2, 1)


@pytest.mark.parametrize("size", [2, 6, 136, 138, 142, 144, 146, 288, 448])
def test_the_deck_fits_and_every_tile_has_a_partner(bring, size):
    game = patience.loads(bring(mah([[0, [[2 * (n // 2), [[6 * (n % 2), 1]]] for n in range(size)]]])).out)
    ranks = [card.rank for card in game.deal(1).deal]
    assert (len(ranks), game.variant.deck.size()) == (size, size)
    assert all(ranks.count(rank) % 2 == 0 for rank in ranks)


def test_a_file_of_several_needs_a_name_and_no_file_is_replaced(bring, tmp_path):
    text = gnome('<row y="0" left="0" right="1"/>', "One: a") + gnome('<row y="0" left="0" right="3"/>', "Two")
    assert "pick `One: a` or `Two` with `--name`" in bring(text).err
    assert "did you mean `Two`" in bring(text, "--name", "Twoo").err
    assert bring(text, "--name", "one: A", "--out", tmp_path / "a.yaml").status == 0
    assert "already exists" in bring(text, "--name", "Two", "--out", tmp_path / "a.yaml").err
    assert patience.load(tmp_path / "a.yaml").name == "One: a"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", ":1: the file is empty"),
        ("extends: mahjong", ":1: this is not a layout"),
        ("[" + " " * 2**20, ": the file is larger than the limit of 1 MiB"),
        (KMAHJONGG.replace("1.1", "2.0"), ":1: `kmahjongg-layout-v2.0` is not known"),
        (KMAHJONGG.replace("w6", "wide"), ":2: `wide` is no size"),
        (KMAHJONGG.replace("434343", "4343"), ":7: this row is 4 wide"),
        (KMAHJONGG.replace("d2", "d999999999"), ":10: the file has 4 rows"),
        (KMAHJONGG.replace("..12..", "..1x.."), ":9: `x` cannot stand in a row"),
        (KMAHJONGG.replace("..12..", "..11.."), ":9: the tiles at [1, 0] and [1.5, 0] overlap in layer 1"),
        (KMAHJONGG.replace("..12..", "......"), ":1: the layout has 3 tiles, and an odd number"),
        (gnome(""), ":2: the layout has no tiles"),
        (gnome('<tile x="0" y="0">'), ":4: the XML is broken: mismatched tag"),
        (gnome('<tile x="0.3" y="0"/>'), ":3: `x` takes a whole number or a half"),
        (gnome('<row left="0" right="1"/>'), ":3: `row` needs `y`"),
        (gnome('<row y="0" left="1" right="0"/>'), ":3: `right` is less than `left`"),
        (gnome('<block left="0" right="99" top="0" bottom="99999999999"/>'), ":3: the layout goes past the limit"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + gnome(""), ":1: the XML is broken"),
        ('[\n{"map": [[0,', ":2: the JSON is broken"),
        ("[" * 100_000, ":1: the JSON is nested too deeply"),
        ('[\n{"map": [[0, [[0, "x"]]]]}]', ":2: `map` needs `x` or `[x, count]`"),
        (mah([[0, [[0, [[0, 10**12]]]]]]), ":1: the layout goes past the limit of 448 tiles"),
        (mah([[0, [[10**9, [[0, 2]]]]]]), ":1: a tile lies past the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_gets_its_line_and_cause(bring, text, fault):
    done = bring(text)
    assert (done.status, done.out) == (1, "")
    assert f"file{fault}" in done.err


@pytest.mark.parametrize("step", [12, pytest.param(1, marks=pytest.mark.sweep)])
def test_real_layouts_have_their_tiles_and_free_tiles(data, step):
    with (data / "mahjong/layouts.tsv").open() as file:
        rows = [
            (data / "mahjong/layouts" / row["file"], row["name"], int(row["tiles"]), int(row["free"]))
            for row in csv.DictReader(file, delimiter="\t")
        ]
    cases = {"kmahjongg.layout": 12, "gnome-map.map": 12, "mah-board.json": 8}
    for path, name, tiles, free in rows[::step] + [
        (data / "cases" / file, "", tiles, 4) for file, tiles in cases.items()
    ]:
        assert tiles_and_free(run("import", path, "--name", name).out) == (tiles, free), (path.name, name)


def test_the_shipped_turtle_is_the_one_that_others_play(data):
    out = run("import", data / "mahjong/layouts/gnome-mahjongg.map", "--name", "Turtle").out
    assert patience.loads(out) == shipped("mahjong")
    spots = [[*spot.at, spot.layer] for spot in shipped("mahjong").variant.tableau[0].spots]
    assert spots == json.loads((data / "mahjong/spots.json").read_text())["Turtle"]

"""Variant files load as people save and type them."""

import json
import locale

import pytest

import patience
from patience.spec.writer import to_yaml, variant_data
from tests.helpers import ROOT, problems, shipped

TRIANGLE = (ROOT / "variants" / "triangle.yaml").read_text()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end(tmp_path, encoding, newline):
    path = tmp_path / "mine.YML"
    path.write_bytes(TRIANGLE.replace("name: Triangle", "name: Réussite").replace("\n", newline).encode(encoding))
    game = patience.load(str(path))
    assert (game, game.id, game.name) == (shipped("triangle"), "mine", "Réussite")


@pytest.mark.parametrize(
    ("name", "encoding", "machine"),
    [
        *((name, page, page) for name, page in [("Пирамида", "cp1251"), ("Piramida Władysława", "cp1250")]),
        ("Πυραμίδα", "cp1253", "cp1253"),
        *((name, page, "UTF-8") for name, page in [("ピラミッド", "cp932"), ("金字塔纸牌", "gb18030")]),
        *(("Réussite à treize", "cp1252", machine) for machine in ("UTF-8", "cp1252")),
        ("Пирамида", "utf-8", "cp1251"),
    ],
)
def test_windows_code_pages(tmp_path, monkeypatch, name, encoding, machine):
    monkeypatch.setattr(locale, "getencoding", lambda: machine)
    (path := tmp_path / "mine.yaml").write_bytes(f"extends: pyramid\nname: {name}\n".encode(encoding))
    assert patience.load(path).name == name


def test_meta_keeps_the_numbers_of_json():
    meta = '{"a": 1e-3, "b": 12345678901234567890, "c": -2.5E+20, "d": 0.12345678901234567890, "e": "1e3"}'
    game = patience.loads(f'{{"extends": "pyramid", "meta": {meta}}}')
    assert game.meta == json.loads(meta)
    assert patience.Session.loads(patience.Session(game.deal(1)).dumps()).state.game.meta == game.meta
    assert patience.loads(to_yaml(variant_data(game.variant))).meta == game.meta


@pytest.mark.parametrize(
    "text",
    [
        TRIANGLE.upper(),
        TRIANGLE.title(),
        f"---\n{TRIANGLE}",
        f"{TRIANGLE}---\n",
        f"%YAML 1.2\n---\n{TRIANGLE}...\n",
        TRIANGLE.replace("  ", "\xa0\xa0"),
        *(TRIANGLE.replace("top-down  ", form) for form in ("top down ", "top_down ", "TopDown ", "'top-down' ")),
        *(TRIANGLE.replace("rows: 7", f"rows: {form}") for form in ('"7"', "7.0", "07", "+7")),
        *(TRIANGLE.replace("[K]", form) for form in ("K", "[King]", "[k]", "kings", "[13]", "[K, K]")),
        *(TRIANGLE.replace("pairs_with", form) for form in ("pairs with", "pairs-with", "pairsWith")),
        TRIANGLE.replace("[tableau]", "tableau"),
        TRIANGLE.replace("with: [", "with: &where [").replace("clear: [tableau]", "clear: *where"),
        TRIANGLE.replace("shape: pyramid", "<<: {shape: pyramid, rows: 3}"),
        TRIANGLE + "deck:\nreserve:\ngaps:\nplugins:\n",
        "extends: Inverted Pyramid",
    ],
)
def test_other_spellings_of_triangle(text):
    assert patience.loads(text) == shipped("triangle")


@pytest.mark.parametrize(
    ("typed", "meant"), [("yes", True), ("On", True), ("TRUE", True), ("no", False), ('"off"', False)]
)
def test_flags(typed, meant):
    assert patience.loads(f"extends: pyramid\nstock: {{open: {typed}}}").variant.stock.open is meant


@pytest.mark.parametrize("typed", ["[10, A]", "[T, ace]", "[t, 1]", "10 A", "'10, A'", "[Tens, Aces]"])
def test_ranks(typed):
    assert patience.loads(f"extends: pyramid\nmatch:\n  alone: {typed}").variant.match[0].alone == ("A", "T")


@pytest.mark.parametrize("name", ["No", "1.10", "2024-13-45", "010", "true", "1:30"])
def test_a_name_stays_as_typed(name):
    assert patience.loads(f"extends: pyramid\nname: {name}").name == name


def test_ranges_suit_signs_and_american_colour():
    text = "extends: thirteens\ndeck: {ranks: [A-3, J-K], suits: [♥, Spade]}\nmatch: {sum: 13, suits: same color}"
    variant = patience.loads(text).variant
    assert (variant.deck.ranks, variant.deck.suits) == (tuple("A23JQK"), ("h", "s"))
    assert variant.match[0].suits == "same-colour"


class TestExtends:
    def test_mappings_merge_and_lists_replace(self):
        variant = patience.loads("extends: tuts-tomb\nstock: {draw: 2}\nmatch: {same: rank}").variant
        assert (variant.stock.draw, variant.stock.redeals, len(variant.match)) == (2, "unlimited", 1)

    def test_a_new_shape_replaces_the_old_one_whole(self):
        game = patience.loads("extends: triangle\ntableau: {shape: grid, rows: 2, columns: 2}")
        assert [place.id for place in game.places if place.zone == "tableau"] == ["t0", "t1", "t2", "t3"]

    def test_null_removes_what_was_inherited(self):
        assert patience.loads("extends: pyramid-by-the-book\nplugins: {forced-moves: }") == shipped("pyramid")
        assert patience.loads("extends: tuts-tomb\nstock: {draw: null}").variant.stock.draw == 1

    @pytest.mark.parametrize("typed", ["{forced-moves: }", "{forced-moves: yes}", "[forced-moves]", "Forced Moves"])
    def test_naming_a_plugin_switches_it_on(self, typed):
        assert patience.loads(f"extends: pyramid\nplugins: {typed}") == shipped("pyramid-by-the-book")

    def test_names_are_not_inherited(self):
        variant = patience.loads("extends: triangle").variant
        assert (variant.name, variant.aliases, variant.description) == ("", (), "")

    def test_a_path_is_relative_to_the_file(self, tmp_path):
        (tmp_path / "base").mkdir()
        (tmp_path / "base" / "a.yaml").write_text("extends: pyramid\nstock: {redeals: 5}")
        (tmp_path / "base" / "b.yaml").write_text("extends: a.yaml")
        (tmp_path / "c.yaml").write_text("extends: base\\b.yaml")
        assert patience.load(tmp_path / "c.yaml").variant.stock.redeals == 5

    def test_text_reads_no_file(self, tmp_path):
        (tmp_path / "a.yaml").write_text("extends: pyramid")
        assert "only a file can extend a path" in problems(f"extends: {tmp_path / 'a.yaml'}")[0].message


@pytest.mark.parametrize(
    ("overrides", "same_as"),
    [
        ({"tableau.pair_with_cover": True}, "relaxed-pyramid"),
        (["Tableau.Pair With Cover=yes"], "relaxed-pyramid"),
        (["tableau[0].pair_with_cover=true"], "relaxed-pyramid"),
        ({"win.clear": None}, "pyramid-strict"),
        ({"win": None}, "pyramid-strict"),
        (["plugins.forced-moves="], "pyramid-by-the-book"),
        (["stock={draw: 3, redeals: unlimited}", "stock.opening_draw=on", "waste.pairs_with=any"], "tuts-tomb"),
    ],
)
def test_overrides(overrides, same_as):
    assert patience.load("pyramid", overrides=overrides) == shipped(same_as)


def test_an_override_reaches_into_a_list():
    assert patience.load("pyramid", overrides={"match.0.sum": 14}).variant.match[0].sum == 14


def test_games_are_equal_by_their_rules_alone():
    assert len({shipped("pyramid"), patience.loads("extends: pyramid\nname: Mine"), shipped("triangle")}) == 2
    assert shipped("elevens") != patience.load("elevens", overrides={"plugins.parking.same_suit": True})


@pytest.mark.parametrize(("text", "overrides"), [("plugins: []", ()), ("plugins: {}", ()), ("", ["plugins=[]"])])
def test_no_plugins_over_a_parents_is_answered_with_how_to_switch_them_off(text, overrides):
    game = patience.loads(f"extends: baroness\n{text}", overrides=overrides)
    assert game == patience.load("baroness")
    (warning,) = game.warnings
    assert warning.message.endswith("write `plugins: {empty-piles: null}`, or for all `plugins: null`")
    assert not patience.loads(f"extends: pyramid\n{text}", overrides=overrides).warnings


@pytest.mark.parametrize(
    ("plugins", "in_force"),
    [("[one-colour]", ["empty-piles", "last-cards", "one-colour"]), ("{empty-piles: null}", ["last-cards"]), ("", [])],
)
def test_a_list_of_plugins_adds_and_null_switches_off(plugins, in_force):
    assert sorted(patience.loads(f"extends: baroness\nplugins: {plugins}").variant.plugins) == in_force


def test_a_plugin_set_to_false_is_answered_with_null():
    with pytest.raises(patience.VariantError, match="to switch an inherited plugin off, write `null`"):
        patience.loads("extends: baroness\nplugins: {empty-piles: false}")

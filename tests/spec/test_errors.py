"""What `check` says: every problem, where it lies, and a likely fix."""

import pytest

import patience
from tests.helpers import problems


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("stock: {redeal: 1}", 9, "unknown key `redeal`: did you mean `redeals`?"),
        ("redeals: 1", 1, "it belongs under `stock`"),
        ("stock: {redeals: lots}", 18, "takes a whole number or `unlimited`, not `lots`"),
        ("stock: {redeals: -1}", 18, "must be at least 0"),
        ("stock: {redeals: true}", 18, "takes a whole number"),
        ("stock: {redeals:1}", 9, "put a space after the colon"),
        ("stock: {open: maybe}", 15, "takes `true` or `false`"),
        ("stock: 3", 8, "takes keys with values"),
        ("stock: {draw: 1, Draw: 2}", 18, "duplicate key `draw`"),
        ("extends: giza", 1, "duplicate key `extends`: it is on line 1 too"),
        ("\tstock: {draw: 1}", 1, "a tab in indentation"),
        ("stock: !!python/object:os.system x", 8, "tags"),
        ("stock: *nowhere", 8, "has no anchor"),
        ("stock: &a [*a]", 12, "cycle"),
        ("stock: {draw: 1", 8, "not closed"),
        ("tableau: {rows: 12}", 17, "12 rows need 78 cards, and the deck has 52"),
        ("tableau: {exposure: topdwn}", 21, "did you mean `top-down`?"),
        ("tableau: {shape: pyramyd}", 18, "did you mean `pyramid`?"),
        ("tableau: {shape: grid, rows: 2}", 1, "needs the key `columns`"),
        ("tableau: {shape: piles, count: 3, cards: [1, 2]}", 1, "`cards` lists 2 piles"),
        ("tableau: {shape: picture, picture: ozo}", 37, "has `z` in row 1"),
        ("tableau: {shape: picture, picture: oo}", 36, "too close"),
        ("match: [{alone: [K, Z]}]", 21, "takes ranks"),
        ("match: [{alone: 7-A}]", 17, "write `A-7`, or `[A, 7-K]`"),
        ("match: [{sum: 13, alone: K}]", 9, "in one clause"),
        ("match: []", 1, "needs `match`"),
        ("deck: {values: {J: 0}}", 20, "must be at least 1"),
        ("gaps: {steps: slide}", 15, "cannot slide"),
        ("stock: {deal_to: tableau}", 18, "a row cannot be dealt onto a pyramid"),
        ("win: {clear: waste}", 1, "won at the deal"),
        ("format: 2", 9, "upgrade"),
        ("plugins: {free-cel: }", 11, "did you mean `free-cell`? If not, install its package"),
        ("plugins: {free-cell: {cell: 2}}", 23, "did you mean `cells`?"),
        ("plugins: {free-cell: {cells: 0}}", 30, "greater than or equal to 1"),
    ],
)
def test_a_fault_is_named_where_it_lies(line, column, words):
    (problem,) = problems(f"extends: pyramid\n{line}\n")
    assert words in problem.message
    assert (problem.line, problem.column, problem.text) == (2, column, line)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("# nothing\n---\n", "empty"),
        ("```yaml\nextends: pyramid\n```", "Markdown fence"),
        ("- a\n- b", "`key: value` lines"),
        ("extends: pyramid\n---\nextends: giza", "second document"),
        ("extends: piramid", "did you mean `pyramid`?"),
        ("extends: pyramid\nstock\nname: x", "is a colon"),
        ("extends: pyramid\nname: \x07", "U+0007"),
        ("match: {sum: 13}", "needs the key `tableau`"),
        ("extends: pyramid\ntableau:\n  shape: picture\n  picture: |\n     o\n    o o", "pad on the left with `.`"),
        ("extends: monte-carlo\nstock: {deal_to: waste}", "two stock actions"),
        ("extends: thirteens\ngaps: {steps: waste}\nstock: {deal_to: none}", "a waste that this game lacks"),
    ],
)
def test_a_fault_of_the_whole_file(text, words):
    assert words in problems(text)[0].message


@pytest.mark.parametrize(
    ("lines", "line", "column", "words"),
    [
        ("tableau:\n  shape picture\n  picture: |\n    o", 3, 3, "is a colon missing?"),
        ("tableau:\n  shape pyramid  # why\n\n  # because\n  rows: 3", 3, 3, "is a colon missing?"),
        ("tableau:\n  shape pyramid\n  rows 3\n  face_down: true", 3, 3, "is a colon missing?"),
        ("tableau:\n  rows = 3\n  face_down: true", 3, 3, "is a colon missing?"),
        ("match:\n  - sum 13\n    size: 2", 3, 5, "is a colon missing?"),
        ("stock:\n  redeals:2\n  draw: 1", 3, 3, "put a space after the colon"),
        ("stock:\n  redeals:2\nname: Mine", 3, 3, "put a space after the colon"),
        ("stock:\n  draw: 1\n  redeals:2\nname: Mine", 4, 3, "is a colon, or the space after it, missing?"),
        ("match:\n  -sum: 13\n  - alone: K", 3, 3, "put a space after the dash"),
        ("match:\n  - sum: 13\n  -alone: K", 4, 3, "put a space after the dash"),
        ("description: Two\n  more words\n  rows: 3", 4, 7, "a colon cannot stand here"),
        ("tableau:\n  shape: pyramid\n    rows: 3", 4, 9, "a colon cannot stand here"),
    ],
)
def test_a_slip_is_named_on_its_own_line_though_yaml_stumbles_later(lines, line, column, words):
    (problem,) = problems(f"extends: pyramid\n{lines}\n")
    assert (problem.line, problem.column) == (line, column)
    assert words in problem.message


@pytest.mark.parametrize(
    ("picture", "places"),
    [
        ("|  # rows\n\n      ..0\n      .oo.z", [(6, 9), (7, 8), (7, 11)]),
        ("\n    - ..0\n    - '.oo'", [(5, 9), (6, 9)]),
        ("[..0, .z]", [(4, 15), (4, 19)]),
        ('"..0\\n.z"', [(4, 12), (4, 12)]),
    ],
)
def test_each_typo_in_a_picture_is_named_where_it_lies(picture, places):
    found = problems(f"extends: pyramid\ntableau:\n  shape: picture\n  picture: {picture}\nname: Mine")
    assert [(problem.line, problem.column) for problem in found] == places


@pytest.mark.parametrize(
    "picture", ["\n    .o\n    o.o", " .o\n    o.o", " >\n    .o\n    o.o", " >-\n    .o\n    o.o", ' ".o\n    o.o"']
)
def test_a_picture_whose_rows_would_be_run_together(picture):
    (problem,) = problems(f"extends: pyramid\ntableau:\n  shape: picture\n  picture:{picture}\nname: Mine")
    assert "write `picture: |`" in problem.message


@pytest.mark.parametrize("picture", ["|\n    .o\n    o.o", '".o\\no.o"', ">\n    .o\n\n    o.o", "[.o,\n    o.o]"])
def test_a_picture_whose_rows_are_kept(picture):
    game = patience.loads(f"extends: pyramid\ntableau:\n  shape: picture\n  picture: {picture}\nname: Mine")
    assert [place.row for place in game.places if place.zone == "tableau"] == [0, 1, 1]


def test_every_problem_comes_at_once_in_file_order():
    text = "extends: pyramid\ntableau: {rows: 12}\nstock: {redeal: 1, open: maybe}\nwaste: {piles: 0}\nplugins: [nope]"
    assert [problem.line for problem in problems(text)] == [2, 3, 3, 4, 5]


def test_the_message_shows_the_line_and_a_caret():
    assert str(problems("extends: pyramid\nstock: {redeal: 1}")[0]) == (
        "<text>:2:9: unknown key `redeal`: did you mean `redeals`?\n    stock: {redeal: 1}\n            ^"
    )


def test_an_inherited_problem_points_at_the_parent(tmp_path):
    (tmp_path / "parent.yaml").write_text("extends: pyramid\nstock:\n  drow: 2")
    (tmp_path / "child.yaml").write_text("extends: parent.yaml\nstock: {redeals: 1}")
    with pytest.raises(patience.VariantError, match=r"parent\.yaml:3:3: unknown key `drow`"):
        patience.load(tmp_path / "child.yaml")


def test_a_loop_of_extends_is_spelt_out(tmp_path):
    (tmp_path / "a.yaml").write_text("extends: b.yaml")
    (tmp_path / "b.yaml").write_text("extends: ./a.yaml")
    with pytest.raises(patience.VariantError, match=r"loop: .*a\.yaml -> .*b\.yaml -> .*a\.yaml"):
        patience.load(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    ("setting", "column", "words"),
    [
        ("stock.redeal=2", 1, "did you mean `redeals`?"),
        ("stock.redeals=x", 15, "takes a whole number"),
        ("stock.redeals", 1, "KEY=VALUE"),
        ("match.5.sum=3", 1, "is a list of 2"),
        ("extends=giza", 1, "cannot be overridden"),
    ],
)
def test_a_faulty_setting_is_shown(setting, column, words):
    (problem,) = problems("extends: pyramid", overrides=[setting])
    assert (problem.file, problem.column, problem.text) == ("--set", column, setting)
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: pyramid\nmatch: {sum: 13}", "kings can never leave"),
        ("extends: giza\nstock: {redeals: 1}", "there is no stock"),
        ("extends: thirteens\nwaste: {piles: 2}", "this game has no waste"),
        ("extends: thirteens\ntableau: {face_down: true}", "no card of this shape is covered"),
        ("extends: nestor\ndeck: {values: {J: 10}}", "only a `sum` uses values"),
        ("extends: nestor\nmatch: [{same: rank, wrap: true}]", "only `apart` and `run` wrap"),
        ("extends: nestor\nmatch: [{same: rank}, {sum: 99}]", "no cards that can be free together fit it"),
        ("extends: thirteens\ngaps: {steps: slide}\nstock: {deal_to: none}", "can never come out"),
        ("extends: giza\nreserve: {at: [0, 2]}", "without covering it"),
    ],
)
def test_a_pointless_option_is_a_warning(text, words):
    (warning,) = patience.loads(text).warnings
    assert warning.warning
    assert words in warning.message


@pytest.mark.parametrize("name", ["", "missing.yaml", ".", "./", "a\0b", "x" * 5000, "x" * 5000 + ".yaml", None, 7])
def test_a_name_that_leads_nowhere(name):
    with pytest.raises(patience.VariantError, match=r"unknown game|cannot read the file|is named by"):
        patience.load(name)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"deck.ranks": "7-K", "match": {"apart": 1, "wrap": True}}, "`wrap` has no effect"),
        ({"match": [{"run": 3, "wrap": True, "ranks": "A-9"}, {"alone": "T-K"}]}, "`wrap` has no effect"),
        ({"reserve": {"shape": "piles", "count": 1, "cards": 0}}, "`cards` has no effect: no card can ever get"),
    ],
)
def test_a_key_that_the_rest_of_the_game_leaves_idle(keys, words):
    game = patience.load("pyramid", overrides={"tableau.rows": 5, **keys})
    assert [words in warning.message for warning in game.warnings] == [True]
    assert not any("the king" in sentence for sentence in patience.describe(game))

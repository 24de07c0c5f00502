"""Variant files as people type them: each loads and fits the schema, or the error names its true cause."""

import json

import jsonschema
import pytest
import yaml

import patience
from patience.spec.editing import with_keys
from patience.spec.schema import json_schema
from tests.helpers import problems

SCHEMA = jsonschema.Draft202012Validator(json_schema())


def child(text):
    return patience.loads(f"extends: pyramid\n{text}\n")


@pytest.mark.parametrize(
    "text",
    [
        "extends:\tpyramid\nstock:\t{redeals:\t1}",
        "extends: pyramid\t\n\t\nstock:\t# one more pass\n\t# or two\n  redeals\t: 1\t# so\n\t",
        "extends: pyramid\r\nstock: {\r\n\tredeals: 1\r\n}\r\n",
        "\t" + json.dumps({"extends": "pyramid", "stock": {"redeals": 1}}, indent="\t"),
    ],
)
def test_tabs_part_words_as_spaces_do(text):
    assert patience.loads(text) == child("stock: {redeals: 1}")
    assert patience.loads(with_keys(text, {("stock", "redeals"): 5})) == child("stock: {redeals: 5}")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a\tb", "a\tb"),
        ('"a\tb\\\tc"', "a\tb\tc"),
        ("|\t# rows\n  a\tb\n  \tc\n  \t", "a\tb\n\tc\n\t\n"),
        ("\n  -\ta", ["a"]),
        ("[Who is next?, a ? b, ?? As]", ["Who is next?", "a ? b", "?? As"]),
        ("{? a: 1, ?b: 2}", {"a": 1, "b": 2}),
    ],
)
def test_text_keeps_its_tabs_and_question_marks(typed, read):
    assert child(f"meta: {typed}").meta == read


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("deal: {stock: As ?? Kd}", "deal: {stock: 'As ?? Kd'}"),
        ("deck: {ranks: [A, 2\u201310, J-K]}", ""),
        ("reserve: {shape: piles, cards: [10]}", "reserve: {shape: piles, count: 1, cards: 10}"),
        ("reserve: {shape: piles, count: 2, cards: [10]}", "reserve: {shape: piles, count: 2, cards: 10}"),
    ],
)
def test_two_ways_to_say_one_thing(typed, standard):
    assert child(typed) == child(standard)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("stock: {redeals\u200b: 1}", "U+200B, zero width space, hides here"),
        ("stock: {redeals: 1\u2060}", "U+2060"),
        ("plugins: free\u00adcell", "U+00AD"),
        ("tableau: {orientation: “inverted”}", 'U+201C, left double quotation mark, is not `"`'),
        ("tableau: {exposure: top\u2014down}", "U+2014, em dash, is not `-`"),
        ("match: {alone: \u041a}", "cyrillic capital letter ka, is not `K`"),
        ("tableau: {shape: picture, picture: \u043e}", "is not `o`"),
        ("stock:\n\u2003redeals: 1", "U+2003, em space, is not a plain space"),
        ("stock\uff1a1\nname: x", "U+FF1A, fullwidth colon, is not `:`"),
        ("name: “Mine: the best”", "U+201C"),
        ("stock:\n  draw: 1\n\tredeals: 1", "a tab in indentation"),
        ("stock:\t{draw: 1", "not closed"),
        ("reserve: {shape: piles, cards: 10}", "needs `count`"),
    ],
)
def test_the_true_cause_is_named(line, words):
    (problem,) = problems(f"extends: pyramid\n{line}\n")
    assert words in problem.message


@pytest.mark.parametrize("line", ["колода: 1", "stock: {open: é}", "deck: {suits: [♥\ufe0fz]}"])
def test_other_characters_are_not_blamed(line):
    assert "U+" not in problems(f"extends: pyramid\n{line}\n")[0].message


@pytest.mark.parametrize(
    ("parent", "line", "at", "words"),
    [
        ("pyramid", "waste: {piles: 500}", "500", "528 places"),
        ("pyramid", "deck: {ranks: A-5}", "A-5", "7 rows need 28 cards"),
        ("pyramid", "reserve: {shape: grid, rows: 5, columns: 5}", "5, c", "needs 53 cards"),
        ("monte-carlo", "tableau: {columns: 20}", "20", "needs 100 cards"),
        ("monte-carlo", "tableau: {shape: pyramid, rows: 3}", "tableau", "cannot slide"),
        ("monte-carlo", "stock: {deal_to: waste}", "waste", "two stock actions"),
    ],
)
def test_an_error_of_several_keys_lies_at_the_authors_own(parent, line, at, words):
    (problem,) = problems(f"extends: {parent}\n{line}\n")
    assert (problem.file, problem.line, problem.column) == ("<text>", 2, line.index(at) + 1)
    assert words in problem.message
    with pytest.raises(patience.VariantError) as caught:
        patience.load(parent, overrides=[line.replace(": ", "=", 1)])
    assert [problem.file for problem in caught.value.problems] == ["--set"]


@pytest.mark.parametrize(
    ("rows", "advice"),
    [([".o", "", "o.o"], ["blank lines"]), (["..o", "o...o"], ["one column"]), (["o.o"], [])],
)
def test_a_picture_that_covers_nothing(rows, advice):
    game = child(f"tableau: {{shape: picture, picture: {rows}}}")
    assert len(game.warnings) == len(advice)
    for warning, words in zip(game.warnings, advice, strict=True):
        assert "no card of this picture covers another" in warning.message
        assert words in warning.message
    assert "overlap" not in " ".join(patience.describe(game))


def test_a_blank_line_may_part_two_figures():
    assert not child("tableau: {shape: picture, picture: [.o, o.o, '', .o, o.o]}").warnings


@pytest.mark.parametrize(
    "line",
    [
        "waste: {pairs-with: tableau}",
        "Waste: {Pairs With: 'tableau, Beneath', bottomFree: ' Yes '}",
        "win: {clear: 'tableau, waste,t0'}",
        "stock: {redeals: infinite, draw: '3, 2'}",
        "stock: {redeals: '+2'}",
        "match: {sum: 13, suits: same-color}",
        "match: [{sum: 13}, {alone: Q K}, {group: 'red Q, black K'}, {group: J Q K}, {alone: [10h, Q♠, sixes]}]",
        "match: {same: rank, ranks: ['A - 5', 7\u20139]}",
        "plugins: {free-cell: true}",
        "plugins: [{free-cell: {cells: 2}}]",
        "deck: {ranks: 'A-9, 10 J-K', suits: h s ♣\ufe0f}",
        "tableau: {Shape: Pyramid, ROWS: 3, at: '1, 0.5', exposure: topDown}",
        "tableau: {shape: free, spots: {at: ['0', 1], angle: 15°}}",
        "tableau: {shape: piles, cards: 1 2 3}\nscoring: {rows: '5, -1'}\ngaps: {steps: 'slide, stock'}",
        "name: true",
    ],
)
def test_the_schema_takes_what_check_takes(line):
    text = f"Extends: pyramid\n{line}"
    patience.loads(text)
    SCHEMA.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "line",
    [
        "waste: {Pairs With: nothing}",
        "waste: {pairswith: tableau}",
        "win: {clear: 'tableau, the waste'}",
        "win: {clear: tableau waste}",
        "match: {alone: {Q: 1}}",
        "plugins: {free-cell: 3}",
        "tableau: {Shape: Pyramid, columns: 3}",
    ],
)
def test_the_schema_refuses_what_check_refuses(line):
    text = f"Extends: pyramid\n{line}"
    assert problems(text)
    assert not SCHEMA.is_valid(yaml.safe_load(text))


def test_the_schema_needs_a_parent_or_a_tableau():
    assert not SCHEMA.is_valid({"name": "Mine"})

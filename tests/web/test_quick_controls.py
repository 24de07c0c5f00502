import re

import pytest

import patience
from patience.catalogue.variants import shipped_files
from patience.spec.editing import own_keys, with_keys
from patience.spec.writer import commented_yaml, variant_data
from patience.web.controls import controls, turned

REDEALS = {("stock", "redeals"): 2}
PAIRS = {("waste", "pairs_with"): ["any", "beneath"]}
EXPOSURE = {("tableau", "exposure"): "top-down"}


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("stock:\n  redeals: unlimited  # often\n", REDEALS, "stock:\n  redeals: 2          # often\n"),
        ("stock: {redeals: 0, draw: 3} # x\n", REDEALS, "stock: {redeals: 2, draw: 3} # x\n"),
        ("stock: {draw: 3}\n", REDEALS, "stock: {draw: 3, redeals: 2}\n"),
        ("stock: {\n  draw: 3, # x\n}\n", REDEALS, "stock: {\n  draw: 3, redeals: 2, # x\n}\n"),
        ("stock: {}\n", REDEALS, "stock: {redeals: 2}\n"),
        ("stock: # later\nname: x\n", REDEALS, "stock: {redeals: 2} # later\nname: x\n"),
        ("stock:\n  redeals:\nname: x", REDEALS, "stock:\n  redeals: 2\nname: x"),
        (
            "stock:\n    draw: 3 # a\n\n# b\nname: x\n",
            REDEALS,
            "stock:\n    draw: 3 # a\n    redeals: 2\n\n# b\nname: x\n",
        ),
        ("extends: triangle # ♠🂡", REDEALS, "extends: triangle # ♠🂡\nstock:\n  redeals: 2"),
        ("---\nname: '#1'\n...\n", REDEALS, "---\nname: '#1'\nstock:\n  redeals: 2\n...\n"),
        ('{"extends": "triangle"}', REDEALS, '{"extends": "triangle", stock: {redeals: 2}}'),
        ("Waste:\n  Pairs With: tableau\n", PAIRS, "Waste:\n  Pairs With: [any, beneath]\n"),
        (
            "waste:\n  pairs_with: # a\n  - tableau # b\n  - '#' # c\n  piles: 2\n",
            PAIRS,
            "waste:\n  pairs_with: [any, beneath]  # a\n    # b\n    # c\n  piles: 2\n",
        ),
        (
            "tableau:\n  picture: |\n    o.o\n\n# next\nname: x\n",
            EXPOSURE,
            "tableau:\n  picture: |\n    o.o\n  exposure: top-down\n\n# next\nname: x\n",
        ),
        (
            "tableau:\n- shape: pyramid\n- {rows: 2}\n",
            {("tableau", 0, "rows"): 3, ("tableau", 1, "rows"): 4},
            "tableau:\n- shape: pyramid\n  rows: 3\n- {rows: 4}\n",
        ),
        (
            "reserve: &same {rows: 2}\ntableau: *same\n",
            EXPOSURE,
            "reserve: &same {rows: 2}\ntableau: {<<: *same, exposure: top-down}\n",
        ),
        (
            "tableau: [&same {rows: 2}, *same]\n",
            {("tableau", 0, "rows"): 3, ("tableau", 1, "rows"): 3},
            "tableau: [&same {rows: 3}, *same]\n",
        ),
    ],
)
def test_a_key_is_set_and_the_rest_stays_as_written(before, changes, after):
    assert with_keys(before, changes) == after


@pytest.mark.parametrize("text", ["stock: {redeals: &n 1, draw: *n}", "stock: &all {redeals: 1}\nother: *all"])
def test_a_value_shared_by_an_anchor_is_left_to_the_author(text):
    with pytest.raises(patience.PatienceError, match=r"`stock\.redeals` cannot be set .* by hand"):
        with_keys(text, REDEALS)


def rules_but(game, key):
    data = variant_data(game.variant)
    for section in (*data["tableau"], data["stock"], data["waste"]):
        section.pop(key, None)
    return data


def lit(game, key):
    (control,) = [control for control in controls(game) if control["key"] == key]
    return [option["label"] for option in control["options"] if option["on"]]


UNLIKE = ("triangle", "apophis", "two-pyramids", "diamond", "pharaohs", "funnel", "tuts-tomb", "baroness")
TEXTS = {file.id: file.path.read_text() for file in shipped_files() if file.id in UNLIKE}
TEXTS["new"] = commented_yaml(patience.load("triangle").variant)
TEXTS["inherited list"] = "extends: two-pyramids  # both of them\n"
TEXTS["null section"] = "extends: tuts-tomb\nstock: null  # plain again\n"


@pytest.mark.parametrize("name", TEXTS)
def test_each_control_changes_its_key_alone_and_keeps_every_comment(name):
    text = TEXTS[name]
    game = patience.loads(text)
    assert controls(game)
    for control in controls(game):
        key, label = control["key"], [option["label"] for option in control["options"] if not option["on"]][-1]
        edited = turned(text, key, label, patience.loads)
        after = patience.loads(edited)
        assert label in lit(after, key)
        assert rules_but(after, key) == rules_but(game, key)
        assert re.findall("#.*", edited) == re.findall("#.*", text)


def test_any_and_the_zones_take_each_others_place():
    text, seen = "extends: pyramid", []
    for label in ("any", "beneath", "tableau", "tableau"):
        text = turned(text, "pairs_with", label, patience.loads)
        seen.append(own_keys(text)["waste"]["pairs_with"])
    assert seen == [["any", "beneath"], ["any"], ["tableau"], []]


def test_only_controls_that_mean_something_are_offered():
    assert controls(patience.load("nestor")) == []
    assert [control["key"] for control in controls(patience.load("diamond"))] == ["exposure", "redeals", "pairs_with"]
    assert lit(patience.load("triangle", overrides={"stock.redeals": 5}), "redeals") == ["5"]
    with pytest.raises(patience.PatienceError, match="no quick control"):
        turned("extends: nestor", "orientation", "upright", patience.loads)


def test_a_key_fixed_on_the_command_line_says_so():
    with pytest.raises(patience.PatienceError, match="fixed by --set"):
        turned("extends: triangle", "redeals", "2", lambda text: patience.loads(text, overrides=["stock.redeals=1"]))


@pytest.mark.parametrize(
    ("text", "redeals"),
    [
        ("extends: pyramid\nstock: {shuffle: true, redeals: 5, open: 3, draw: [3, 1]}", ["0", "1", "2", "3", "5"]),
        ("extends: butterfly", ["0", "1", "2", "unlimited"]),
        ("extends: golf", ["0", "1", "2", "unlimited"]),
    ],
)
def test_controls_offer_only_what_the_stock_allows(text, redeals):
    offered = {c["key"]: [option["label"] for option in c["options"]] for c in controls(patience.loads(text))}
    assert offered.get("redeals") == redeals
    for key, labels in offered.items():
        for label in labels:
            patience.loads(turned(text, key, label, patience.loads))


@pytest.mark.parametrize("comment", ["  # about the tableau\n", "\n  # rows: 3\n    # or so\n", "# the end\n"])
def test_a_new_section_takes_no_comment_from_the_last_one(comment):
    text = "extends: triangle\ntableau:\n  rows: 5\n" + comment
    assert with_keys(text, {("stock", "redeals"): 2}) == text + "stock:\n  redeals: 2\n"

"""Goals, scoring, jokers, layers, shifts and fixed deals as an author meets them: errors, warnings, writing back."""

import jsonschema
import pytest
import yaml

import patience
from patience.spec.schema import json_schema
from tests.helpers import problems, run

PYRAMID = "extends: pyramid\n"
GOLF = "tableau: {shape: piles, count: 7, cards: 5}\nmatch: {apart: 1, onto: discard}\n"
PAIRS = "match: {same: rank}\n"
SCHEMA = jsonschema.Draft202012Validator(json_schema())


def whole(text):
    return text if "tableau:" in text and "match:" in text else PYRAMID + text


def free(spots):
    return PAIRS + f"tableau: {{shape: free, spots: [{spots}]}}"


def assert_one(found, text, at, words):
    """Just one problem, which points at the last `at` in the text."""
    (problem,) = found
    before = text[: text.rindex(at)].split("\n")
    assert (problem.line, problem.column) == (len(before), len(before[-1]) + 1)
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("deck: {wild: red spades}", "red", "no card is both"),
        ("deck: {wild: black Qh}", "black", "not one set"),
        ("deck: {wild: hearts joker}", "hearts", "a joker has no suit"),
        ("deck: {wild: K-2}", "K-2", "runs up from the ace"),
        ("deck: {wild: [red, black]}", "wild", "every card of the deck is wild"),
        ("deck: {cards: As, jokers: 2}", "As", "the deck has 3"),
        ("deck: {cards: joker}", "joker", "count them with `jokers`"),
        ("deck: {cards: A-9, ranks: A}", "A-9", "takes the place of `ranks`"),
        ("deck: {labels: {B: Bee}}", "B:", "not a rank, a suit"),
        ("match: {alone: blak 3}", "blak", "did you mean `black`"),
        ("deal: As As", "As As", "more often than the deck has it"),
        ("deal: As Xr", "As", "no such card"),
        ("deal: {t0: As Kd}", "As", "`t0` gets 1"),
        ("deal: {t99: As}", "As", "from t0 to t27"),
        ("win: {clear: [t99]}", "clear", "not a place"),
        ("win: {clear: []}", "win", "won at the deal"),
        ("win: {remove: {A: 4, aces: 3}}", "aces", "duplicate key"),
        ("stock: {shuffle: true, redeals: unlimited}", "true", "must be limited"),
        ("shifts: {to: [t99], cards: joker}", "to", "not a place"),
        ("shifts: {to: tableau, onto: 14}", "14", "such as `sum`"),
        ("shifts: {to: tableau, onto: {run: 3}}", "onto", "just two cards"),
        (free("{at: [0, 0], layr: 1}"), "layr", "did you mean `layer`"),
        pytest.param(free("&a {at: [0, 0]}" + ", *a" * 500), "spots", "501 spots", id="too many spots"),
        (
            "tableau: {shape: grid, rows: 2, columns: 5}\ndeck: {jokers: 32}\nmatch: {sum: 40, size: any}",
            "32",
            "these wild cards take the matches past the limit",
        ),
    ],
)
def test_an_error_names_its_cause_at_its_place(text, at, words):
    assert_one(problems(whole(text)), whole(text), at, words)


@pytest.mark.parametrize(
    ("text", "at", "words"),
    [
        ("win: {remove: {A: 5}}", "5", "the deck has 4"),
        ("match: {sum: 13}\nwin: {clear: [], remove: {Q-K: 5}}", "5", "only 4 can be removed"),
        (GOLF + "stock: {deal_to: discard}\nwin: {remove: {A-K: 36}}", "36", "only 35 can be removed"),
        ("win: {score: 53}", "53", "more than 52"),
        ("scoring: {removal: 1, streak: 1, win: 999}\nwin: {score: 1400}", "1400", "the points for the win come after"),
        ("win: {score: 0}", "score", "never falls"),
        ("win: {clear: [t0], within: 13}", "13", "28 cards that must be played take at least 14"),
        ("win: {clear: [], remove: {A: 4}, within: 1}", "1", "take at least 2"),
        ("win: {clear: [], leave: 2, remove: {A: 4}}", "leave", "nothing has to be cleared"),
        ("stock: {shuffle: true}", "shuffle", "never redealt"),
        ("stock: {draw: [3, 2, 1], redeals: 1}", "1]", "that pass never comes"),
        ("stock: {cards: 25}", "cards", "leaves only 24"),
        ("deck: {wild: 2}", "2", "jacks can never leave"),
        ("deck: {wild: joker}", "wild", "no such card"),
        ("deck: {labels: {joker: Fool}}", "joker", "`Fool` has no effect"),
        ("deck: {cards: A-Q, values: {K: 1}}\nmatch: {sum: 13}", "K", "no such rank"),
        ("deck: {jokers: 2, wild: []}\nmatch: [{sum: 13}, {alone: K}]", "match", "jokers can never leave"),
        ("match: {sum: 13}\nwin: {clear: [t0]}\ndeal: {t0: Ks}", "match", "kings can never leave"),
        ("tableau: {layer: 1}", "layer", "overlaps none"),
        (PAIRS + "tableau: {shape: picture, picture: [.x, x.o]}", "picture:", "the `x` of t1"),
        (free("{at: [0, 0]}, {at: [2, 0], face_down: true}"), "face_down", "nothing covers t1"),
        (free("{at: [0, 0]}, {at: [2, 0], layer: 1}"), "layer", "t1 overlaps no spot"),
        (free("{at: [0, 0]}, {at: [1.1, 0], angle: 45}"), "{at", "t1 lies on t0"),
        ("shifts: [{to: reserve}]", "{to", "has no reserve"),
        ("shifts: [{from: stock, to: t0}]", "{from", "no card is ever free"),
        ("shifts: [{from: t0, to: t0}]", "{from", "the same one"),
        ("shifts: [{to: t0, cards: joker}]", "{to", "none of its `cards`"),
        ("shifts: [{to: tableau, onto: {sum: 40}}]", "{to", "to go `onto`"),
        ("reserve: {shape: piles, count: 3, cards: 0}\nshifts: {to: r0}", "reserve", "get to r1 and r2"),
        ("match: [{sum: 13}, {alone: K}, {group: [Kh, Kh]}]", "{group", "no cards"),
        ("match: [{sum: 13}, {alone: K}, {alone: joker}]", "{alone", "no cards"),
        ("match: [{sum: 13}, {alone: K}, {same: rank, leaves: lower}]", "{same", "equal value"),
        ("match: [{sum: 13, cards: [red, black]}, {alone: K}]", "cards", "every card"),
        ("scoring: {shift: 1}", "shift", "no `shifts`"),
        ("scoring: {redeal: -5}", "redeal", "never redealt"),
        ("scoring: {rows: [1, 2, 3, 4, 5, 6, 7, 8]}", "8", "only 7 rows"),
        ("scoring: {cards: {joker: 5}}", "joker", "no such card"),
        ("scoring: {left_in_stock: 5}\nwin: {clear: [stock]}", "left_in", "needs the stock empty"),
    ],
)
def test_a_warning_names_its_cause_at_its_place(text, at, words):
    assert_one(patience.loads(whole(text)).warnings, whole(text), at, words)


SOUND = [
    "win: {clear: [t0], within: 14}",
    "win: {clear: [], remove: {A: 4, red J-K: 2}, within: 2}",
    "win: {score: 52}",
    "scoring: {draw: 1}\nstock: {redeals: unlimited}\nwin: {score: 9999}",
    "scoring: {}",
    "scoring: {card: 1, cards: {hearts: 2, 7: -1}, rows: [5, 10], left_in_stock: 3}\nwin: {clear: tableau}",
    "match: {sum: 13}\nwin: {clear: [t27]}",
    "match: {sum: 13}\nwin: {clear: [], remove: {A: 4}}",
    "match: {sum: 13}\nwin: {clear: tableau}\ndeal: {stock: Ks Kh Kd Kc}",
    "match: {sum: 13}\nwin: {clear: tableau}\nreserve: {shape: piles, count: 4, cards: 0}\nshifts: {to: reserve}",
    "match: [{sum: 13}, {alone: K}, {alone: qs}]\nshifts: {from: waste, to: [t0], onto: {sum: 14}, cards: red}",
    "stock: {draw: [3, 2, 1], redeals: 2, shuffle: true, open: 3, cards: 24}",
    "deck: {jokers: 3, wild: [joker, Kh], labels: {A: 1, hearts: Cups, joker: Fool, K: \"'1', x\", Q: '1.10'}}",
    "deck: {cards: [black 2-9, red 4-J], count: 2}\nmatch: {sum: 13}",
    "deal: ?? As Kd",
    "meta: {B c: [1, '-.5', tRue, 'tRue', 0.00000001, null, {at: 1}], shape: x, Gone: null}",
    GOLF + "stock: {deal_to: discard, opening_draw: true}\nwin: {clear: [tableau], within: 35}",
    PAIRS + "tableau: [{shape: grid, rows: 2, columns: 2, face_down: true},\n"
    "  {shape: grid, rows: 1, columns: 1, at: [0.5, 0.5], layer: 1}]",
    free("{at: [0, 0], face_down: true}, {at: [1, 0]}, {at: [0.5, 0.5], layer: 1, angle: -7.5}"),
]


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_variant_has_no_warning_and_is_written_back_whole(text, tmp_path):
    (file := tmp_path / "mine.yaml").write_text(whole(text))
    game = patience.load(file)
    assert not game.warnings
    shown = run("show", file, "--yaml").out
    assert run("new", tmp_path / "copy.yaml", "--from", file).status == 0
    patience.Session(game.deal(1)).save(tmp_path / "save.json")
    saved = patience.Session.load(tmp_path / "save.json").state.game
    for copy in (patience.loads(shown), patience.load(tmp_path / "copy.yaml"), saved):
        assert (copy, copy.meta) == (game, game.meta)
    for written in (whole(text), shown):
        SCHEMA.validate(yaml.safe_load(written))


def test_a_group_in_one_line_keeps_a_colour_with_its_rank():
    assert patience.loads(PYRAMID + "match: {group: 'red Q, black K'}").variant.match[0].group == (
        ("red Q",),
        ("black K",),
    )


def test_what_a_child_inherits(tmp_path):
    (tmp_path / "parent.yaml").write_text(
        PYRAMID + "deck: {ranks: A-Q}\ndeal: {t0: As}\nmeta: {world: 1}\nwin: {remove: {aces: 4, red 2: 1}}"
    )
    (child := tmp_path / "child.yaml").write_text(
        "extends: parent.yaml\ndeck: {cards: A-K}\ndeal: {t1: As}\nwin: {remove: {A: 2, '2h, 2d': null}}"
    )
    game = patience.load(child)
    assert (game.variant.deal, game.variant.win.remove, game.meta) == (
        {"t1": "As"},
        {"A": 2},
        patience.load("pyramid").meta,
    )
    assert len(game.deal(0).deal) == 52
    changed = patience.load(tmp_path / "parent.yaml", overrides=["meta.World=2", "win.remove.1=3", "deal=Qs"])
    assert changed.meta == {"world": 1, "World": 2}
    assert (changed.variant.win.remove["A"], changed.variant.deal) == (3, "Qs")

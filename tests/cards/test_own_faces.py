"""`deck.faces` and `deck.extra`."""

import json
import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import patience
from patience import Cards

WORDS = "[[dog, Hund], [cat, Katze], [owl, Eule]]"


def row(faces, match="{same: rank}", columns=6, more="", deck=""):
    shape = f"{{shape: grid, rows: 1, columns: {columns}}}"
    return patience.loads(f"deck: {{faces: {faces}{deck}}}\ntableau: {shape}\nmatch: [{match}]\n{more}")


def removals(state):
    return {frozenset(map(str, move.cards)) for move in state.moves() if move.cards}


def sets(*texts):
    return {frozenset(text.split()) for text in texts}


def test_the_faces_of_a_list_share_a_rank():
    state = row(WORDS).deal(1)
    assert removals(state) == sets("dog Hund", "cat Katze", "owl Eule")
    assert {(str(card), card.rank, card.suit) for card in state.deal} > {("Hund", "dog", "")}
    assert patience.solve(state).verdict == "win"


def test_a_seed_shuffles_the_faces_from_the_order_of_their_ranks():
    cards = ["dog", "Hund", "cat", "Katze", "owl", "Eule"]
    patience.Rng(5).shuffle(cards)
    assert [*map(str, row(WORDS).deal(5).deal)] == cards


@pytest.mark.parametrize("seed", range(30))
def test_sums_are_exact(seed):
    rng = random.Random(seed)
    pool = ["0.1", "0.2", "0.3", "0.70", "1/3", "2/3", "1/6", "1/2", "0", "-1", "-0.5", "2", "1000000", "1/97"]
    names, size = rng.sample(pool, 8), rng.choice([2, 3, "any"])
    total = sum(map(Fraction, names[: 2 if size == 2 else 3]))
    faces = [names[:2], *names[2:]] if seed % 2 else names  # two values in one rank
    state = row(json.dumps(faces).replace('"', ""), f"{{sum: {total}, size: {size}}}", 8).deal(seed)
    groups = (group for n in (range(1, 9) if size == "any" else [size]) for group in combinations(names, n))
    assert removals(state) == {frozenset(group) for group in groups if sum(map(Fraction, group)) == total}


def test_a_word_counts_what_its_rank_does_or_else_takes_no_part_in_a_sum():
    game = row("[[7, seven], 3, cat, 10, {name: x, label: 1+2, value: 3}]", "{sum: 10}")
    assert removals(game.deal(1)) == sets("7 3", "seven 3", "7 x", "seven x")


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("{apart: 1}", ["low mid", "mid high", "high top"]),
        ("{apart: 1, wrap: true}", ["low mid", "mid high", "high top", "top low"]),
        ("{apart: 5, wrap: true}, {alone: low}", ["low"]),
        ("{run: 3}", ["low mid high", "mid high top"]),
        ("{apart: 1, ranks: mid-top}", ["mid high", "high top"]),
        ("{group: [low, [high, top]]}", ["low high", "low top"]),
    ],
)
def test_ranks_run_in_the_order_of_the_list(clause, expected):
    assert removals(row("[low, mid, high, top]", clause, 4).deal(1)) == sets(*expected)


def test_card_sets_take_names_ranks_and_suits():
    faces = "[{name: a, rank: one, suit: red}, {name: b, rank: one, suit: blue}, {name: c, suit: red}, king, 10, T]"
    for cards, expected in {"one": "a b", "red": "a c", "red one": "a", "[king, 10]": "king 10", "T": "T"}.items():
        assert removals(row(faces, f"{{alone: {cards}}}").deal(1)) == sets(*expected.split())
    game = row(faces, "{alone: [king, 10, T]}", more="scoring: {cards: {king: 1, 10: 20, T: 300}}")
    assert [game.deal(1).play(name).score for name in ("king", "10", "T")] == [1, 20, 300]


def test_a_child_and_an_override_read_the_deck_that_they_inherit(tmp_path):
    (tmp_path / "parent.yaml").write_text("extends: simple-pairs\ndeck: {faces: [10, T, 0.50, 0.5], count: 4}")
    (tmp_path / "child.yaml").write_text("extends: parent.yaml\nmatch: {alone: 0.50}\nscoring: {cards: {10: 1, T: 2}}")
    game = patience.load(tmp_path / "child.yaml", overrides={"scoring.cards.10": 5})
    assert game.variant.scoring.cards == {"10": 5, "T": 2}
    assert removals(game.deal(1)) == sets("0.50")
    (tmp_path / "back.yaml").write_text("extends: parent.yaml\ndeck: {ranks: A-3}\nscoring: {cards: {aces: 1}}")
    assert patience.load(tmp_path / "back.yaml").variant.scoring.cards == {"A": 1}


def test_jokers_are_wild_in_any_deck():
    assert removals(row("[X, Y]", columns=3, deck=", jokers: 1").deal(1)) == sets("X Xr", "Y Xr")


def test_a_typed_name_is_never_a_playing_card_or_a_verb():
    state = row("[[winter, Winter], [take, d], [3/10, king], [7, -2], [café, Eule]]", columns=10).deal(1)
    for typed, meant in {
        "Winter winter": "winter Winter",
        "take d": "take d",
        "KING, 3/10": "3/10 king",
        " -2 + 7": "7 -2",
        "cafe\u0301 eule": "café Eule",
    }.items():
        assert {*map(str, state.move(typed).cards)} == {*meant.split()}
    for typed in ("WINTER winter", "K 3/10", "remove 7 -2"):
        with pytest.raises(patience.UnreadableMove):
            state.move(typed)


def test_messages_use_labels_and_the_decks_own_numbers():
    state = row("[{name: q, label: one quarter, value: 1/4}, 1/2, 3/4]", "{sum: 1}", 3).deal(1)
    with pytest.raises(patience.IllegalMove, match="one quarter and 1/2 total 3/4, not 1"):
        state.play("q 1/2")
    with pytest.raises(patience.IllegalMove, match=r"0\.1 and 0\.2 total 0\.3, not 1"):
        row("[0.1, 0.2, 0.8, 0.9]", "{sum: 1}", 4).deal(1).play("0.1 0.2")


@pytest.mark.parametrize(
    "text",
    [
        "dog Hund cat Katze 3/10 7",
        '["dog", "Hund", "cat", "Katze", "3/10", "7"]',
        "My deal\nRow 1: dog, hund, cat, Katze\nStock: 3/10 7  # two",
        "Stock: 3/10 7\nTableau: dog Hund cat Katze",
    ],
)
def test_a_deal_is_read_by_names(text):
    game = row("[[dog, Hund], [cat, Katze], [3/10, 7]]", columns=4)
    assert " ".join(map(str, game.deal(cards=text).deal)) == "dog Hund cat Katze 3/10 7"


def test_a_bad_deal_names_its_faults():
    with pytest.raises(patience.DealError, match=r"cannot read `dgo`.*missing dog and Eule; doubled: owl \(2 times\)"):
        row(WORDS).deal(cards="dgo Hund cat Katze owl owl")


def test_saves_and_pickles_keep_the_deck():
    game = row("[[0.50, null], [猫, true], {name: o, label: an owl, copies: 2}]", more="deal: {t1: 0.50}")
    session = patience.Session(game.deal(3))
    session.play("猫 true")
    again = patience.Session.from_dict(json.loads(json.dumps(session.to_dict())))
    assert again.view() == session.view()
    assert pickle.loads(pickle.dumps(session.state)) == again.state
    assert str(again.state.deal[1]) == "0.50"


def test_a_plugin_gets_the_decks_cards_and_options():
    class Keep(patience.Plugin):
        name = "keep"

        class Options(patience.PluginOptions):
            cards: Cards
            rank: patience.Rank

        @patience.hookimpl
        def patience_match(self, cards):
            return not any(card in self.options.cards or card.rank == self.options.rank for card in cards)

    text = f"deck: {{faces: {WORDS}}}\ntableau: {{shape: grid, rows: 2, columns: 3}}\nmatch: {{same: rank}}\n"
    game = patience.loads(text + "plugins: {keep: {cards: Hund, rank: Eule}}", plugins=[Keep])
    assert removals(game.deal(1)) == sets("cat Katze")
    again = patience.Session.from_dict(patience.Session(game.deal(1)).to_dict(), plugins=[Keep])
    assert again.state.game == game


def test_the_most_faces_play_in_the_core():
    faces = json.dumps([*([f"a{n}", f"b{n}"] for n in range(126)), "c"])
    game = row(faces, "{same: rank}, {alone: c}", 253)
    assert patience.solve(game.deal(1)).verdict == "win"


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("dog", "names `dog` twice"),
        ("[owl, dog]", "names `dog` twice"),
        ("ice cream", "has a space: give it as the `label`"),
        ("3+4", "moves and deals use `\\+`"),
        ("draw", "use that word"),
        ("t3", "the id of a place"),
        ("{name: stock}", "the id of a place"),
        ("я" * 32, "63 bytes"),
        ("{label: Owl}", "needs the key `name`"),
        ("{name: owl, lable: Owl}", "did you mean `label`"),
        ("{name: owl, value: 1/0}", "takes a number"),
        ("[[owl]]", "takes a word or a number"),
        ("[]", "empty list"),
        (json.dumps([f"n{n}" for n in range(253)]), "limit of 253 faces"),
    ],
)
def test_a_bad_face_gets_its_line_and_cause(item, cause):
    with pytest.raises(patience.VariantError, match=cause) as caught:
        patience.loads(f"extends: simple-pairs\ndeck:\n  faces:\n    - dog\n    - {item}\n")
    assert [problem.line for problem in caught.value.problems] == [5]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"match": "{alone: K}"}, "`K`, which names no card of this deck"),
        ({"match": "{same: rank, ranks: dgo}"}, "`dgo`, which is no rank of this deck"),
        ({"deck": ", ranks: A-5"}, "`ranks` is for playing cards"),
        ({"deck": ", extra: [Kh]"}, "names no card of this deck"),
        ({"deck": f", extra: [{'dog, ' * 450}]"}, "456 cards, which is past the limit of 448"),
        ({"columns": 7}, "7 cards"),
    ],
)
def test_keys_that_do_not_fit_the_deck_are_refused(keys, cause):
    with pytest.raises(patience.VariantError, match=cause):
        row(WORDS, **keys)


def test_extra_cards_join_the_pack_once():
    game = patience.loads("extends: pyramid\ndeck: {count: 2, extra: [Kh, kh, As]}")
    counts = Counter(map(str, game.deal(1).deal))
    assert (counts["Kh"], counts["As"], counts.total()) == (4, 3, 107)
    assert "one more ace of spades and two more" in patience.describe(game)[0]
    with pytest.raises(patience.VariantError, match="takes single cards"):
        patience.loads("extends: pyramid\ndeck: {extra: [K]}")


@pytest.mark.parametrize("cards", ["[A-K, Kh, Kh]", "[A-K, Kh]", "'A-K, Kh'"])
def test_a_card_named_again_in_a_set_points_to_extra(cards):
    (warning,) = patience.loads(f"extends: pyramid\ndeck: {{cards: {cards}}}").warnings
    assert "holds Kh only once: for more copies, write `extra: [Kh]`" in warning.message

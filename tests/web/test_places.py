"""Whatever the layout editor does, the rules still mean the same cards, or it says what was dropped."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import patience
from patience.engine.game import rules_of
from patience.spec.inherit import Source
from patience.web.layout import spots
from patience.web.layout.draft import Draft
from patience.web.layout.sight import sight

FIRST = ("tableau", 0)
SHAPES = """\
tableau:
  - {shape: %s}
  - shape: free
    spots: [{at: [0, 0], covered_by: [t1, t3]}, {at: [2, 0], name: far}]  # mine
reserve: {shape: piles, count: 2, cards: 1}
match: {sum: 13}
"""
KINDS = ["pyramid, rows: 3", "piles, cards: [2, 1, 2, 1, 1, 1]", "picture, picture: [o.o.o, .o.o.o]"]
RULES = """\
win: {clear: [t1, t4, t7, r1], homes: {K: [t2, t6]}}
shifts: [{from: [t0, t5], to: [t3, far]}]
stock: {last_cards: [t4, r0]}
plugins: {marker: {here: [t2, T7], label: t2}}
"""
TOKENS = """\
tokens:
  key: {at: [t3, t6]}
  lock: {at: [t0, t7], blocks: true, ticks: {gone: key}}
  fuse: {at: [t5, r0], ticks: {gone: [t1, t6]}, then: {remove: [t2, far]}}
"""


class Options(patience.PluginOptions):
    here: tuple[patience.PlaceId, ...] = ()
    label: str = ""


class Marker(patience.Plugin[Options]):
    name = "marker"

    @patience.hookimpl
    def patience_describe(self):
        return []


def draft(text):
    return Draft(Source(text, "<text>"), (), [Marker])


def child_of(folder, parent, text):
    (folder / "base.yaml").write_text(parent)
    file = str(folder / "child.yaml")
    return Draft(Source("extends: base.yaml\n" + text, file, file), (), [Marker])


def meanings(draft):
    """For each key that names places, the faces that the level deals to them."""
    game, data = patience.loads(draft.text, plugins=[Marker]), draft.data
    state = game.deal(1)
    ids = {
        "clear": data["win"].get("clear"),
        "homes": data["win"].get("homes", {}).get("K"),
        "last": data.get("stock", {}).get("last_cards"),
        "plugin": data["plugins"]["marker"].get("here"),
        **{way: shift[way] for shift in data.get("shifts", []) for way in ("from", "to")},
        **{name: token["at"] for name, token in data.get("tokens", {}).items()},
        "gone": data.get("tokens", {}).get("fuse", {}).get("ticks", {}).get("gone"),
        "remove": data.get("tokens", {}).get("fuse", {}).get("then", {}).get("remove"),
        "covers": next(
            (spot["covered_by"] for shape, _, spot in draft.spot_keys() if shape[1] and "covered_by" in spot), None
        ),
    }
    return {key: {str(card) for id in draft.ids(own) for card in state.cards_at(id)} for key, own in ids.items() if own}


def faces(draft, shape):
    return [card["face"] for card in sight(draft, shape)["cards"]]


GESTURES = st.tuples(
    st.sampled_from(["add", "move", "turn", "delete", "mirror"]), st.integers(0, 1), st.integers(0, 20)
)


@settings(max_examples=10, deadline=None)
@given(st.sampled_from(KINDS), st.booleans(), st.lists(GESTURES, min_size=1, max_size=4))
def test_rules_and_faces_stay_on_their_cards(kind, by_place, gestures):
    text = SHAPES % kind + RULES + TOKENS
    state = patience.loads(text, plugins=[Marker]).deal(3)
    cards = {
        place.id: " ".join(map(str, state.cards_at(place.id))) for place in state.game.places if place.id[0] in "tr"
    }
    now = draft(text + f"deal: {cards if by_place else ' '.join(map(str, state.deal))}\n")
    for action, number, card in [("free", 0, 0), *gestures]:
        before, shape = now, ("tableau", number)
        was = faces(before, shape)
        card %= len(was)
        removed = [card] if action == "delete" and was[1:] else []
        added = {"add": [(card, 3.0)], "mirror": [(card, 5.0), (-card - 1, 5.0)]}.get(action, [])
        changed = {"move": {card: {"at": (-card / 4, 1.0)}}, "turn": {card: {"angle": 30.0}}}.get(action, {})
        if action == "free":
            now, notes = spots.freed(before, shape)
        else:
            now, notes = spots.edited(before, shape, changed, removed, [{"at": at} for at in added])
        assert faces(now, shape)[: len(was) - len(removed)] == [face for n, face in enumerate(was) if n not in removed]
        for other in now.shapes.keys() - {shape}:
            assert faces(now, other) == faces(before, other)
        old, new, gone = meanings(before), meanings(now), {was[n] for n in removed}
        dropped = any("dropped" in note for note in notes)
        for key in old:
            assert new.get(key) == old[key] - gone or (key not in new and dropped), key
            assert dropped or key == "covers" or "far" in before.text or not old[key] & gone
        assert by_place or len(rules_of(now.game).named) == 52
    assert "# mine" in now.text
    assert now.data["plugins"]["marker"]["label"] == "t2"


def test_deleting_a_peak_leaves_the_goal_and_the_deal_on_their_cards():
    free, _ = spots.freed(
        draft("extends: tri-peaks\nwin: {clear: [t1, t22]}\ndeal: {t0: 2c, t1: As, t22: Kh}\n"), FIRST
    )
    after, notes = spots.edited(free, FIRST, {}, [0, 3, 4], [])
    assert (after.data["win"]["clear"], after.data["deal"]) == (["t0", "t19"], {"t0": "As", "t19": "Kh"})
    assert notes == ["2c is dropped from `deal`", "the stock now has 27 cards"]
    after, notes = spots.edited(after, FIRST, {}, [19], [])
    assert after.data["win"]["clear"] == ["t0"]
    assert "t19 is dropped from `win.clear`" in notes


def test_a_goal_that_loses_its_last_card_becomes_the_tableau():
    after, notes = spots.edited(draft(ROW + "win: {clear: [t2]}\n"), FIRST, {}, [2], [])
    assert after.data["win"]["clear"] == ["tableau"]
    assert "the goal is now to clear tableau" in notes


def test_a_lock_goes_with_its_key_and_an_inherited_rule_is_followed_too(tmp_path):
    child = child_of(tmp_path, SHAPES % KINDS[0] + TOKENS.replace("[t3, t6]", "far").replace(", far", ""), "")
    after, notes = spots.edited(child, ("tableau", 1), {}, [1], [])
    assert list(after.game.variant.tokens) == ["fuse"]
    assert notes[:2] == [
        "`tokens.key` is dropped, since it named only far",
        "t7 is dropped from `tokens.lock.at`",
    ]
    assert "`tokens.lock` is dropped, since it named only key" in notes


def test_a_plugins_places_follow_in_each_form_that_it_takes():
    options = "{ice: t1, lock: [{at: t2, key: t0}, {at: t3, key: [t0, t4]}], bomb: {at: t4, count: 3}}"
    piles = f"extends: golf\ntableau: {{count: 5, cards: [1, 2, 1, 1, 1]}}\nplugins:\n  obstacles: {options}\n"
    after, notes = spots.edited(spots.freed(draft(piles), FIRST)[0], FIRST, {}, [0], [])
    marks = [card["tokens"] for card in sight(after, FIRST)["cards"]]
    assert marks == [["ice 2"], ["ice 2"], [], ["lock"], ["bomb 3", "key"]]
    assert "t0 is dropped from `plugins.obstacles.lock`" in notes


SPOTS = ", ".join(f"{{at: [{x}, 0]}}" for x in range(7))
ROW = f"extends: golf\ntableau: {{shape: free, spots: [{SPOTS}]}}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[{obstacles: {ice: t2}}]  # cold", "[{obstacles: {ice: t1}}]  # cold"),
        ("[marker, Obstacles: {ice: [t2], bomb: t0}]", "[marker, Obstacles: {ice: [t1]}]"),
        ("[obstacles: {ice: t0}, marker]", "[obstacles: {}, marker]"),
        (
            "\n- marker: {here: t3}  # a\n# b\n- obstacles:\n    bomb: t0\n    ice: t2  # c",
            "\n- marker: {here: t2}  # a\n# b\n- obstacles:\n    ice: t1  # c",
        ),
    ],
)
def test_the_places_of_plugins_in_a_list_follow(before, after):
    edited, _ = spots.edited(draft(f"{ROW}plugins: {before}\n"), FIRST, {}, [0], [])
    assert edited.text.endswith(f"\nplugins: {after}\n")


@pytest.mark.parametrize("own", ["marker", "[obstacles, marker]", "\n- marker: {}", "[marker, obstacles: yes]"])
def test_the_places_that_a_list_of_plugins_inherits_follow(tmp_path, own):
    child = child_of(tmp_path, ROW + "plugins: {obstacles: {ice: t2}}", f"plugins: {own}  # mine\n")
    after, _ = spots.edited(child, FIRST, {}, [0], [])
    assert after.data["plugins"] == {"obstacles": {"ice": "t1"}, "marker": {}}
    assert "# mine" in after.text


@pytest.mark.parametrize("inherited", [False, True])
def test_each_lock_of_a_plugin_waits_only_for_the_keys_that_are_left(tmp_path, inherited):
    keys = {"t3": "t1, t2, t6", "t4": "t0, t1, t2", "t5": "t0, t1, t2"}
    locks = ", ".join(f"{{at: {at}, key: [{own}], count: 3}}" for at, own in keys.items())
    text = ROW + f"plugins:\n  obstacles:\n    bomb: {{at: t6, count: 3}}\n    lock: [{locks}]\n"
    after, notes = spots.edited(child_of(tmp_path, text, "") if inherited else draft(text), FIRST, {}, [0, 1], [])
    options = after.data["plugins"]["obstacles"]
    assert ([lock["count"] for lock in options["lock"]], options["bomb"]["count"]) == ([2, 1, 1], 3)
    assert "in `plugins.obstacles.lock`, the count of 3 is now 2" in notes
    assert not after.game.warnings


def test_a_counter_of_the_game_waits_only_for_the_cards_that_are_left():
    text = ROW + "tokens: {prize: {count: 3, ticks: {gone: [t0, t1, t2]}, then: {score: 5}}}\n"
    assert spots.edited(draft(text), FIRST, {}, [0], [])[0].game.deal(1).tokens() == {"prize": 2}


@pytest.mark.parametrize("rule", ["win: [t1]", "tokens: {ice: [t1]}", "tokens: [ice]", "tokens: 5", "gaps: [up]"])
def test_a_layout_is_drawn_and_edited_while_another_key_is_half_typed(rule):
    after, _ = spots.edited(draft(ROW + rule), FIRST, {}, [6], [])
    assert len(sight(after, FIRST)["cards"]) == 6


def test_a_deal_typed_in_columns_outlasts_the_freeing_of_its_piles():
    state = patience.load("golf").deal(3)
    lines = [f"Column {n + 1}: {' '.join(map(str, state.cards_at(f't{n}')))}" for n in range(7)]
    text = "extends: golf\nwin: {clear: t1}\ndeal: |\n" + "".join(f"  {line}\n" for line in lines)
    after, _ = spots.freed(draft(text), FIRST)
    assert after.game.deal(1).deal[:35] == patience.loads(text).deal(1).deal[:35]
    assert after.data["win"]["clear"] == ["t5", "t6", "t7", "t8", "t9"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("scoring: {rows: [10, 20, 30]}", "for `scoring.rows`, the row of t3, t4 and t5 has changed"),
        ("match: {sum: 13, places: same-line}", "other cards now lie in a row with t3, t4 and t5"),
        (
            "tokens: {zap: {at: t3, ticks: played, then: {remove: [Row]}}}",
            "other cards now lie in a row with t3, t4 and t5",
        ),
        ("plugins: {obstacles: {zap: t3}}", "other cards now lie in a row with t3, t4 and t5"),
        ("", None),
    ],
)
def test_a_nudge_says_which_rule_it_changes(rule, words):
    free, notes = spots.freed(draft(f"extends: pyramid\ntableau: {{rows: 3}}\n{rule}"), FIRST)
    assert notes == []
    _, notes = spots.edited(free, FIRST, {3: {"at": (0.0, 1.25)}}, [], [])
    assert notes[:1] == ([words] if words else [])


def test_a_card_of_a_face_down_shape_is_turned_up_alone():
    free, _ = spots.freed(draft("extends: tri-peaks\n"), FIRST)
    assert all(card["face_down"] for card in sight(free, FIRST)["cards"])
    after, _ = spots.edited(free, FIRST, {1: {"face_down": False}}, [], [])
    shown = [card["face"] is not None for card in patience.Session(after.game.deal(1)).view()["cards"][:18]]
    assert shown == [number == 1 for number in range(18)]


def test_of_two_shapes_only_the_dragged_card_moves_and_covers_count_across_them():
    text = "match: {sum: 13}\ntableau:\n- {shape: free, spots: [{at: [0, 0]}, {at: [1, 0]}]}\n"
    text += "- {shape: grid, rows: 1, columns: 2%s}\n"
    before = draft(text % "")
    after, _ = spots.edited(before, FIRST, {0: {"at": (-1.0, -0.5)}}, [], [])
    offsets = [
        [(round(p.x - d.game.places[1].x, 2), p.y - d.game.places[1].y) for p in d.game.places[:4]]
        for d in (before, after)
    ]
    assert offsets[1] == [(-2, -0.5), *offsets[0][1:]]
    assert [card["covered"] for card in sight(draft(text % ", layer: 1, at: [1, 0.5]"), FIRST)["cards"]] == [
        False,
        True,
    ]

"""Painting names, faces, goals and tokens on cards."""

import pytest
from playwright.sync_api import expect

import patience
from patience.web.layout import paint
from tests.web.test_layout_in_browser import click, drag, layout
from tests.web.test_places import FIRST, draft

THREE = layout("[0, 0]", "[2, 0]", "[4, 0]")


def tokens(draft):
    state = draft.game.deal(1)
    return [dict(state.tokens(card)) for card in state.deal[:3]]


def test_cards_with_another_count_get_a_token_of_their_own_and_the_same_look():
    now, _ = paint.with_token(draft(THREE), ["t0", "t1"], "bomb", None)
    now, _ = paint.with_token(now, ["t1"], "bomb", 4)
    now, _ = paint.with_token(now, ["t2"], "bomb2", None)
    assert tokens(now) == [{"bomb": 10}, {"bomb2": 4}, {"bomb2": 4}]
    assert [now.data["tokens"]["bomb2"][key] for key in ("look", "label")] == ["bomb", "bomb"]
    assert paint.without_tokens(now, ["t0", "t1", "t2"])[0].text == THREE


def test_a_lock_waits_for_every_key_and_goes_with_the_last():
    now, _ = paint.locked(draft(THREE), ["t0"], ["t1", "t2"])
    assert tokens(now) == [{"lock": 2}, {"key": 1}, {"key": 1}]
    now, notes = paint.without_tokens(now, ["t1"])
    assert (tokens(now), notes) == ([{"lock": 1}, {}, {"key": 1}], ["`tokens.lock.count` is now 1"])
    now, notes = paint.without_tokens(now, ["t2"])
    assert (now.text, notes) == (THREE, ["`tokens.lock` is dropped, since it named only key"])


def test_a_second_lock_and_its_key_are_told_apart_by_their_number():
    now, _ = paint.locked(draft(THREE), ["t0"], ["t1"])
    now, _ = paint.locked(now, ["t1"], ["t2"])
    labels = {name: token.get("label") for name, token in now.data["tokens"].items()}
    assert labels == {"key": None, "lock": None, "key2": "key 2", "lock2": "lock 2"}


def test_paint_leaves_the_tokens_of_a_plugin_on_their_cards():
    now = draft(THREE + "plugins: {obstacles: {ice: t0, lock: {at: t0, key: t1}}}\n")
    now, _ = paint.with_token(now, ["t1"], "ice", None)
    now, _ = paint.locked(now, ["t1"], ["t2"])
    assert tokens(now) == [{"ice": 2, "lock": 1}, {"key": 1, "ice2": 2, "lock2": 1}, {"key2": 1}]


def test_a_face_changes_places_in_a_level_and_an_unknown_one_is_refused():
    cards = list(map(str, patience.loads(THREE).deal(1).deal))
    level = draft(f"{THREE}deal: {' '.join(cards)}  # kept\n")
    after, notes = paint.with_faces(level, [("t0", 0)], cards[9].upper())
    assert list(map(str, after.game.deal().deal)) == [cards[9], *cards[1:9], cards[0], *cards[10:]]
    assert notes == [f"{cards[9]} comes from the stock, which gets {cards[0]}"]
    assert after.text.endswith("# kept\n")
    with pytest.raises(patience.PatienceError, match="no card `Zz`"):
        paint.with_faces(level, [("t0", 0)], "Zz")


def test_no_more_cards_get_a_face_than_the_deck_has():
    with pytest.raises(patience.PatienceError, match="only 1 of `As`"):
        paint.with_faces(draft(THREE), [("t0", 0), ("t1", 0)], "As As")


def test_rules_that_used_a_name_keep_their_cards_when_it_goes():
    now, _ = paint.named(draft(THREE), FIRST, [0, 2], "end")
    now, _ = paint.named(draft(now.text + "win: {clear: end}\ndeal: {end: As Kh}\n"), FIRST, [0, 2], "")
    assert now.text == THREE + "win: {clear: [t0, t2]}\ndeal: {t0: As, t2: Kh}\n"


def test_cards_are_painted_by_mouse_and_the_text_and_the_grade_follow(bench):
    tab = bench("~new")
    tab.write(THREE)
    tab.press("Edit layout")
    tab.press("Grade")
    expect(tab[".spot"]).to_have_count(3)
    drag(tab, (-1, -0.8), (2.7, 0.8))
    tab["#paint-face input"].fill("3S 10h")
    tab.press("Face")
    click(tab, 0, 0)
    tab.press("Goal")
    expect(tab["#grade:not(.stale) #grade-facts"]).to_contain_text("Shortest win1 move")
    tab["#paint-name input"].fill("t9")
    tab.press("Name")
    expect(tab["#layout-status"]).to_contain_text("which is a place's id")
    tab["#paint-name input"].fill("prize")
    tab.press("Name")
    tab.press("Lock")
    click(tab, 2, 0)
    tab.expect_text(
        layout("[0, 0], name: prize", "[2, 0]", "[4, 0]") + "deal: {t0: 3s, t1: Th}\nwin:\n  clear: [t0]\n"
        "tokens:\n  key: {at: [t1]}\n  lock: {at: [t0], blocks: true, ticks: {gone: key}}\n"
    )
    expect(tab['[data-spot="0"]']).to_have_accessible_name("Card 1 at 0, 0, layer 0, free, 3s, a goal, prize, lock")
    tab.settle()
    expect(tab["#grade:not(.stale) .figure"]).to_have_text(f"{patience.grade(tab.session().state).ease:.1%}")

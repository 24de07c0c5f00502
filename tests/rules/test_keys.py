"""Decks, deals, layers, clauses, shifts and the stock, key by key."""

import pickle
import random

import pytest

import patience
from patience.rules.overlap import Box, covers_by_layer
from tests.helpers import played, refusal, table, texts

PAIRS = "match: [{sum: 13}]\n"
JOKERS = "deck: {jokers: 2}\n"
GOLF = "match: [{apart: 1, onto: discard}]\nstock: {deal_to: discard, opening_draw: true}\nwin: {clear: [tableau]}\n"


def test_a_deck_is_a_card_set_and_its_jokers():
    game = patience.loads("extends: triangle\ntableau: {rows: 2}\ndeck: {cards: [black 2-3, Qh], jokers: 3}")
    assert sorted(map(str, game.deal(1).deal)) == ["2c", "2s", "3c", "3s", "Qh", "Xb", "Xr", "Xr"]


@pytest.mark.parametrize(
    ("rules", "cards", "moves"),
    [
        (JOKERS + PAIRS, "Xr 6d Kc", "Xr+6d"),
        (JOKERS + "match: [{alone: K}]", "Xr Kc", "Kc"),
        (JOKERS + "match: [{alone: joker}]", "Xr Kc", "Xr"),
        (JOKERS + "match: [{run: 3}]", "Xr 4c 6d 9d", "Xr+4c+6d"),
        (JOKERS + "match: [{same: suit, size: 3}]", "Xr Xb 6d", "Xr+Xb+6d"),
        (JOKERS + "match: [{sum: 13, cards: red}]", "Xr 6d 7h 7s", "6d+7h"),
        (JOKERS + "match: [{group: [joker, K]}]", "Xr Kc Kd 2c", "Xr+Kc Xr+Kd"),
        (JOKERS + "match: [{same: suit, leaves: lower}]", "Xr 9c 4c 5d", "4c"),
        ("deck: {wild: 2}\n" + PAIRS, "2c 6d Jd", "2c+6d"),
        ("deck: {jokers: 2, wild: []}\nmatch: [{same: rank}]", "Xr Xb 6d", "Xr+Xb"),
        ("match: [{group: [red Q, black 2-3]}]", "Qh Qs 3c 2d", "Qh+3c"),
        ("deck: {values: {A: 14}}\nmatch: [{same: suit, leaves: lower}]", "Ac 9c 4c 5d", "9c 4c"),
        ("deck: {values: {K: 12}}\nmatch: [{same: suit, leaves: lower}]", "Kc Qc", ""),
        ("match: [{apart: 1, onto: discard}]", "5c 9d", "5c 9d"),
        ("deck: {jokers: 1, wild: []}\nmatch: [{apart: 1, onto: discard}]", "Xr 9d", "Xr 9d"),
        ("match: [{apart: 1, onto: discard, cards: red}]", "5c 9d", "9d"),
        ("shifts: [{to: tableau, onto: {sum: 14}}]", "5c 9d 2c", "5c>t1 9d>t0"),
        ("shifts: [{from: t0, to: [t1, t2], onto: any}]", "5c 9d 2c", "5c>t1 5c>t2"),
        ("shifts: [{to: t2, onto: any, cards: red}]", "5c 9d 2c", "9d>t2"),
    ],
)
def test_the_moves_of_a_row(rules, cards, moves):
    assert texts(move for move in table(rules, cards).moves() if move.cards) == moves


def test_a_plugin_sees_the_face_that_a_wild_card_stands_for():
    rules = JOKERS + "match: [{sum: 13, suits: different-colour}]\n"
    assert texts(table(rules, "Xr 6d").moves()) == "Xr+6d draw"
    assert texts(table(rules + "plugins: [one-colour]", "Xr 6d").moves()) == "draw"


def test_jokers_are_typed_and_refused():
    state = table(JOKERS + PAIRS, "Xr 6d Kc")
    assert {str(state.move(text)) for text in ("xr 6d", "6d joker", "X+6")} == {"Xr+6d"}
    assert refusal(state, "Xr Kc") == "Xr and Kc do not match, whatever a wild card stands for"
    assert refusal(state, "Xb 6d") == "Xb is not showing"
    assert texts(table("deck: {jokers: 3}\n" + PAIRS, "Xr Xr").moves()) == "Xr@t0+Xr@t1 draw"


def test_cards_go_onto_the_discard():
    state = table(GOLF, "5c 6d Kc", stock="4h Qd")
    assert (texts(state.moves()), state.removed, state.score) == ("5c draw", (), 0)
    assert refusal(state, "Kc") == "Kc cannot go on 4h"
    assert refusal(state, "4h") == "4h is on the discard"
    state = played(state, "5c 6d draw Kc")
    assert texts(state.cards_at("discard")) == "4h 5c 6d Qd Kc"
    assert (texts(state.removed), state.score, state.status) == ("5c 6d Kc", 3, "won")


def test_the_discards_top_counts_towards_the_size():
    state = table(GOLF.replace("apart: 1", "sum: 15, size: 3"), "5c 6d Jc", stock="4h")
    assert texts(state.moves()) == "5c+6d draw"


def test_a_draw_to_the_discard_has_events_and_is_undone():
    session = patience.Session(table(GOLF, "5c 9d", stock="4h Qd"))
    assert session.play("draw") == [
        patience.Event("move", 3, "stock", "discard", 1),
        patience.Event("flip", 3, "discard", "discard", face="Qd"),
    ]
    assert session.undo() == [
        patience.Event("move", 3, "discard", "stock", 48),
        patience.Event("flip", 3, "stock", "stock"),
    ]


def test_the_discards_top_tells_states_apart_only_where_it_is_read():
    for rules, equal in (("match: [{same: suit, onto: discard}]", False), ("match: [{alone: clubs}]", True)):
        state = table(rules, "5c 6c 9d")
        assert (played(state, "5c 6c") == played(state, "6c 5c")) == equal


def test_only_the_lower_card_is_played():
    state = table("match: [{same: suit, leaves: lower}]", "9c 4c")
    assert refusal(state, "9c 4c") == "9c and 4c do not leave together: play just the lower one"
    assert refusal(state, "9c") == "9c cannot leave: it pairs with no free card of higher value"
    assert texts(state.play("4c").free_cards) == "9c"


def test_a_shift_needs_an_empty_place():
    state = table("match: [{alone: K}]\nshifts: [{to: tableau}]", "Kc 5d 6d").play("Kc")
    assert texts(state.moves()) == "5d>t0 6d>t0 draw"
    assert refusal(state, "5d>t2") == "5d cannot go to t2: it can go to t0"
    assert texts(state.play("5d t0").cards_at("t0")) == "5d"


def test_a_deal_names_some_cards_and_the_seed_gives_the_rest():
    game = patience.loads("extends: triangle\ndeal: 6d ?? Kc")
    deals = [game.deal(seed).deal for seed in range(6)]
    assert {texts([deal[0], deal[2]]) for deal in deals} == {"6d Kc"}
    assert len({str(deal[1]) for deal in deals}) > 1
    given = patience.load("triangle").deal(1).deal
    assert game.deal(cards=given).deal == given


@pytest.mark.parametrize("seed", range(8))
def test_fix_ups_never_move_a_named_card(seed):
    piles = "tableau: {shape: piles, count: 12, cards: 4, distinct_ranks: true}\nmatch: [{same: rank}]\n"
    state = patience.loads(piles + "plugins: [part-jacks]\ndeal: {t1: Jc Jd, stock: Js}").deal(seed)
    assert texts([*state.cards_at("t1")[:2], state.cards_at("stock")[-1]]) == "Jc Jd Js"


def test_a_short_stock_leaves_cards_out_of_the_deal():
    game = patience.loads(PAIRS + "tableau: {shape: piles, count: 2}\nstock: {cards: 1}")
    assert len(game.deal(1).deal) == 3
    state = game.deal(cards="6d 2c 7h")
    assert played(state, "draw 6d+7h").status == "lost"
    assert refusal(state, "7h") == "7h is not showing"
    assert refusal(state, "7s") == "7s is not showing"


def test_each_pass_has_its_own_draw():
    state = table(PAIRS + "stock: {cards: 3, draw: [3, 2, 1], redeals: unlimited}", "Kc")
    sizes = [len((state := state.play("draw")).cards_at("w0")) for _ in range(11)]
    assert sizes == [3, 0, 2, 3, 0, 1, 2, 3, 0, 1, 2]


def test_the_pass_tells_states_apart_only_until_the_draw_settles():
    first = table(PAIRS + "stock: {cards: 2, draw: [1, 2], redeals: unlimited}", "Kc")
    second = played(first, "draw draw draw")
    assert first != second == played(second, "draw draw")


def test_a_later_pass_may_save_the_game():
    for draw, status in (("[2, 2, 1]", "playing"), ("2", "lost")):
        rules = PAIRS + f"stock: {{cards: 2, draw: {draw}, redeals: unlimited}}"
        assert table(rules, "6d", stock="7h 2c").play("draw").status == status


def test_several_stock_cards_are_open():
    state = table(PAIRS + "stock: {open: 3}", "6d", stock="2c Jd 7h 7s")
    assert (texts(state.free_cards), texts(state.moves())) == ("6d 2c Jd 7h", "6d+7h 2c+Jd draw")
    assert texts(state.play("6d 7h").free_cards) == "2c Jd 7s"


@pytest.mark.parametrize(
    ("other", "overlaps"),
    [
        (Box(1, 0), False),
        (Box(0, 1), False),
        (Box(0.99, 0.99), True),
        (Box(1.2, 0, 90), False),
        (Box(1.19, 0, 90), True),
        (Box(0, 6 / 7, 90), False),
        (Box(1, 0, 180), False),
        (Box(1, 0, 5), True),
        (Box(1, 0.8, 45), False),
        (Box(1, 0.8, -45), True),
    ],
)
def test_turned_cards_overlap_by_their_rectangles(other, overlaps):
    assert Box(0, 0).overlaps(other) == other.overlaps(Box(0, 0)) == overlaps


def test_no_overlap_is_out_of_reach():
    rng = random.Random(0)
    for heights in ([1], [1, 2.4, 4]):
        boxes = [
            Box(rng.uniform(-6, 6), rng.uniform(-6, 6), rng.randrange(360), rng.choice(heights)) for _ in range(150)
        ]
        everywhere = [tuple(n for n in range(at + 1, 150) if box.overlaps(boxes[n])) for at, box in enumerate(boxes)]
        assert covers_by_layer(boxes, range(150)) == everywhere


def covers(rules):
    return {place.id: place.covered_by for place in patience.loads(PAIRS + rules).places if place.covered_by}


def test_higher_layers_cover_what_they_overlap():
    spots = "[{at: [0, 0]}, {at: [0.5, 0]}, {at: [1.1, 0], layer: 1}, {at: [1.1, 0], layer: 2, angle: 90}]"
    assert covers(f"tableau: {{shape: free, spots: {spots}}}") == {"t0": ("t3",), "t1": ("t2", "t3"), "t2": ("t3",)}
    shapes = "tableau: {shape: grid, rows: 1, columns: 3, at: [0, 0]}\nreserve: {shape: piles, count: 1, at: [0.5, 0]"
    assert covers(shapes + "}") == {}
    assert covers(shapes + ", layer: 1}") == {"t0": ("r0",), "t1": ("r0",)}


@pytest.mark.parametrize(
    "shape",
    [
        "{shape: picture, picture: [.x, o.o]}",
        "{shape: free, spots: [{at: [0.5, 0], face_down: true}, {at: [0, 0.5], layer: 1}, {at: [1, 0.5], layer: 1}]}",
    ],
)
def test_a_single_card_lies_face_down_until_it_is_free(shape):
    state = patience.loads(f"{PAIRS}tableau: {shape}\ndeal: Kc 6d 7h").deal(1)
    assert [state.is_face_up(card) for card in state.deal[:3]] == [False, True, True]
    assert state.play("6d 7h").is_face_up(state.deal[0])


def test_saves_and_pickles_keep_every_key():
    rules = "deck: {jokers: 3}\nstock: {cards: 5, draw: [3, 2], redeals: 2, shuffle: true}\nwin: {within: 20}\n"
    session = patience.Session(table(rules + PAIRS + "scoring: {draw: -1, card: 5}\nmeta: {World: 2}", "Xr 6d Kc"))
    for move in ("Xr 6d", "draw", "draw", "draw", "draw"):
        session.play(move)
    session.undo()
    for twin in (patience.Session.loads(session.dumps()), pickle.loads(pickle.dumps(session))):
        assert (twin.score, twin.state.moves_left, twin.state.game.meta) == (8, 16, {"World": 2})
        assert twin.state == session.state == pickle.loads(pickle.dumps(session.state))
        assert twin.redo() == pickle.loads(pickle.dumps(session)).redo()

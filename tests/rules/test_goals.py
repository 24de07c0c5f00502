"""The keys under `win` and `scoring`."""

import pytest

import patience
from tests.helpers import played, plugin, refusal, table

KINGS = "match: [{sum: 13}, {alone: K}]\n"


@pytest.mark.parametrize(
    ("win", "moves"),
    [
        ("{clear: [t1]}", "Kc Kd"),
        ("{clear: [], remove: {K: 2}}", "Kc 6d+7h Kd"),
        ("{clear: [], remove: {K: 1, red: 2}}", "6d+7h Kc"),
        ("{clear: [], score: 3}", "Kc 6d+7h"),
        ("{clear: [t0], score: 2, within: 3}", "Kc draw Kd"),
    ],
)
def test_the_last_of_these_moves_wins(win, moves):
    *first, last = moves.split()
    state = played(table(f"{KINGS}win: {win}", "Kc Kd 6d 7h 2c"), " ".join(first))
    assert (state.status, state.play(last).status) == ("playing", "won")


def test_a_wild_card_is_itself_for_goals_and_points():
    rules = KINGS + "deck: {jokers: 1}\nwin: {clear: [], remove: {7: 1}}\nscoring: {cards: {7: 10, joker: 3}}"
    state = table(rules, "Xr 6d").play("Xr 6d")
    assert (state.status, state.score) == ("playing", 3)


def test_a_drawn_card_is_not_removed():
    rules = KINGS + "stock: {deal_to: discard}\nwin: {clear: [], remove: {A: 1}}\nscoring: {card: 1, cards: {A: 5}}"
    state = table(rules, "Kc", stock="As").play("draw")
    assert (state.status, state.score, state.removed) == ("playing", 0, ())


def test_the_moves_run_out():
    session = patience.Session(table(KINGS + "stock: {opening_draw: true}\nwin: {within: 2}", "Kc Kd"))
    assert (session.state.moves_left, table(KINGS, "Kc").moves_left) == (2, None)
    session.play("draw")
    assert session.play("Kc")[-1] == patience.Event("status", None, "playing", "lost")
    assert (session.state.moves_left, session.state.moves()) == (0, ())
    assert {refusal(session.state, move) for move in ("Kd", "draw")} == {"you have used all your moves"}
    session.undo()
    assert (session.state.moves_left, session.state.status) == (1, "playing")


@pytest.mark.parametrize(
    ("scoring", "scores"),
    [
        ("{card: 2}", [2, 6, 6, 6, 6, 6, 8]),
        ("{cards: {K: 10, red: 1}}", [10, 12, 12, 12, 12, 12, 23]),
        ("{removal: 5}", [5, 10, 10, 10, 10, 10, 15]),
        ("{streak: 3}", [0, 3, 3, 3, 3, 3, 3]),
        ("{draw: -1}", [0, 0, 0, -1, -2, -2, -2]),
        ("{redeal: -7}", [0, 0, 0, 0, 0, -7, -7]),
        ("{shift: 4}", [0, 0, 4, 4, 4, 4, 4]),
        ("{rows: [50]}", [0, 0, 0, 0, 0, 0, 50]),
        ("{win: 100, left_in_stock: 5}", [0, 0, 0, 0, 0, 0, 110]),
    ],
)
def test_the_score_after_each_move(scoring, scores):
    rules = f"{KINGS}shifts: [{{to: t0}}]\nstock: {{cards: 2, redeals: 1}}\nwin: {{clear: tableau}}\nscoring: {scoring}"
    session = patience.Session(table(rules, "Kc 6d 7h Kd"))
    for move, score in zip(("Kc", "6d+7h", "Kd>t0", "draw", "draw", "draw", "Kd"), scores, strict=True):
        session.play(move)
        assert session.score == session.state.score == score


def test_rows_score_from_the_base():
    state = patience.loads("extends: pyramid\ntableau: {rows: 2}\ndeal: Kc 6d 7h\nscoring: {rows: [1, 20]}").deal(1)
    assert [played(state, moves).score for moves in ("6d+7h", "6d+7h Kc")] == [1, 21]


def test_a_session_counts_from_its_start_and_adds_a_plugins_points():
    ten = plugin(score=lambda self: 10)
    for scoring, scores in (("", (10, 20)), ("scoring: {card: 2}", (14, 26))):
        session = patience.Session(table(f"{KINGS}plugins: [mine]\n{scoring}", "Kc 6d 7h", plugins=[ten]).play("Kc"))
        session.play("6d+7h")
        assert (session.score, session.state.score) == scores


@pytest.mark.parametrize(
    ("rules", "one", "other", "equal"),
    [
        ("scoring: {draw: 1}", "draw draw", "draw draw draw draw", True),
        ("scoring: {draw: 1}\nwin: {score: 9}", "draw draw", "draw draw draw draw", False),
        ("win: {within: 9}", "draw draw", "draw draw draw draw", False),
        ("scoring: {removal: 1}", "Kc draw", "draw Kc", True),
        ("scoring: {streak: 1}", "Kc draw", "draw Kc", False),
    ],
)
def test_states_differ_only_by_what_a_rule_reads(rules, one, other, equal):
    state = table(f"{KINGS}stock: {{cards: 1, redeals: unlimited}}\n{rules}", "Kc Kd")
    assert len({played(state, one), played(state, other)}) == 2 - equal


@pytest.mark.parametrize(("points", "status"), [(1, "playing"), (0, "lost")])
def test_turning_the_stock_is_no_loss_while_it_earns_the_score(points, status):
    rules = (
        f"stock: {{cards: 1, redeals: unlimited}}\nscoring: {{card: 9, draw: {points}}}\nwin: {{clear: [], score: 9}}"
    )
    assert table(KINGS + rules, "2c", stock="3c").play("draw").status == status


def test_turning_the_stock_is_a_loss_if_the_score_is_not_all_that_is_missing():
    rules = "stock: {cards: 1, redeals: unlimited}\nscoring: {draw: 1}\nwin: {clear: [tableau], score: 9}"
    assert table(KINGS + rules, "2c", stock="3c").play("draw").status == "lost"

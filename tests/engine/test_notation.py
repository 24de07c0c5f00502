"""Moves as players type them, and why they are refused."""

import pytest

import patience
from tests.helpers import laid, played, refusal, texts

TRIANGLE = laid("triangle", "6d 7h Th 3c Kc 3d 2s 7c")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((text, "6d+7h") for text in ("6d+7h", "7H 6D", " 6 7 ", "6♦, 7♥", "6d7h", "six and seven", "t0 t1", "6-7")),
        *((text, "Th+3c") for text in ("10h 3c", "t 3c", "3c+10")),
        *((text, "Kc") for text in ("k", "King", "Kc@t4")),
        *((text, "draw") for text in ("d", "DRAW", "deal")),
    ],
)
def test_forgiving_input(typed, move):
    assert str(TRIANGLE.move(typed)) == move


def test_an_ambiguous_move_lists_its_readings():
    with pytest.raises(patience.AmbiguousMove, match=r"could mean Th\+3c or Th\+3d") as caught:
        TRIANGLE.play("10 3")
    assert texts(caught.value.readings) == "Th+3c Th+3d"


@pytest.mark.parametrize("typed", ["", "hello", "6x", "14", None, 5])
@pytest.mark.parametrize("state", [TRIANGLE, laid("elevens", "")])
def test_unreadable(state, typed):
    with pytest.raises(patience.UnreadableMove):
        state.play(typed)


@pytest.mark.parametrize(
    ("state", "typed", "reason"),
    [
        (TRIANGLE, "6d 7c", "7c is covered by 6d and 7h"),
        (TRIANGLE, "6d 3c", "6d and 3c total 9, not 13"),
        (TRIANGLE, "6d", "6d cannot leave alone: try 6d+7h"),
        (TRIANGLE, "6d 6d", "the same card is named twice"),
        (TRIANGLE, "Ks", "Ks is not showing"),
        (TRIANGLE, "6d>t3", "cards do not move from place to place in this game"),
        (TRIANGLE, "t99", "there is no place t99"),
        (TRIANGLE.play("Kc"), "Kc", "Kc has already been removed"),
        (laid("suit-elevens", "5c 6d"), "5c 6d", "5c and 6d must be of one suit"),
        (laid("quatorze", "7c Ac Ad Ah As 2c 7d"), "7c 7d", "7c and 7d are not in one row or column"),
        (laid("simple-pairs", "5c 6d"), "5c 6d", "5c and 6d do not match"),
        (laid("elevens", "Jc"), "draw", "the stock is not drawn in this game"),
        (laid("elevens", "Jc"), "Jc>t1", "Jc cannot go to t1: it can go to r0, r1 or r2"),
        (
            laid("elevens", "Jc").play("Jc r0"),
            "Jc r1",
            "Jc cannot be played from r0: it waits there until the group is complete",
        ),
    ],
)
def test_a_refusal_says_why(state, typed, reason):
    assert refusal(state, typed) == reason


@pytest.mark.parametrize("typed", ["Jc>r1", "jc r1", "J -> r1", "jack to r1", "t0 r1"])
def test_shifts(typed):
    move = laid("elevens", "Jc").move(typed)
    assert (str(move), move.kind, move.to) == ("Jc>r1", "shift", "r1")


def test_twins_are_told_apart_by_place():
    state = laid("monte-carlo-2-decks", "5c 5c 5d")
    assert texts(state.moves(including=state.deal[1])) == "5c@t0+5c@t1 5c@t1+5d@t2"
    assert str(state.move("5c 5d")) == "5c@t1+5d@t2"


def test_twins_in_one_pile_are_told_apart_by_depth():
    text = "deck: {ranks: [A, 2], suits: h, count: 3}\ntableau: {shape: grid, rows: 1, columns: 1}\nmatch: {sum: 3}\n"
    state = played(laid(text + "waste: {bottom_free: true}", "Ah 2h 2h"), "draw draw")
    assert texts(state.moves()) == "Ah@t0+2h@w0 Ah@t0+2h@w0.0 draw"
    assert state.play("Ah@t0+2h@w0.0").removed[1].index == 1


def test_including_takes_cards_and_not_their_text():
    with pytest.raises(patience.PatienceError, match="takes cards from the state"):
        TRIANGLE.moves(including=["Kc"])


def test_a_move_of_another_deal_is_refused():
    assert refusal(laid("triangle", "Kc"), TRIANGLE.move("Kc")) == "Kc is not showing"

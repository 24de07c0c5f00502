"""The players in games with goals, wild cards, a discard and shifts."""

import pytest

import patience
from patience.engine.game import inside
from patience.survey.model import GREEDY, choose
from patience.survey.plays import play_out
from tests.helpers import laid, shipped, table

PAIRS = "match: [{sum: 13}, {alone: K}]\n"
JOKERS = PAIRS + "deck: {jokers: 2}\nwin: {clear: [tableau]}\n"
GOLF = "match: [{apart: 1, onto: discard}]\nstock: {deal_to: discard, opening_draw: true}\nwin: {clear: [tableau]}\n"


def greedy(state):
    return str(choose(*inside(state), state.moves(), GREEDY, 0))


@pytest.mark.parametrize(
    ("rules", "cards", "stock", "move"),
    [
        (PAIRS + "win: {clear: [], remove: {A: 2}}", "6d 7h Ac Qc", "", "Ac+Qc"),
        (PAIRS + "win: {clear: [t2, t4]}", "6d 7h Ac Qc 2c", "", "Ac+Qc"),
        (PAIRS + "win: {clear: [], score: 50}\nscoring: {cards: {Q: 20}}", "6d 7h Ac Qc", "", "Ac+Qc"),
        (PAIRS + "win: {clear: [], remove: {A: 1}, within: 9}", "6d 7h Ac", "", "draw"),
        (JOKERS, "Xr 2c 6d 7h", "", "6d+7h"),
        (JOKERS, "Xr Xb 6d", "", "Xr+6d"),
        (JOKERS, "Xr 6d", "", "Xr+6d"),
        (GOLF, "4c 6d 7d 8d", "5h", "6d"),
        (PAIRS + "shifts: [{to: tableau, onto: any}]", "2c 3c", "", "draw"),
    ],
)
def test_the_greedy_move(rules, cards, stock, move):
    assert greedy(table(rules, cards, stock)) == move


def test_a_shift_is_made_to_free_a_card():
    rules = PAIRS + "tableau: {shape: piles, cards: [1, 2, 0]}\nshifts: [{to: tableau}]\ndeal: 6d 7h 2c"
    assert greedy(patience.loads(rules).deal(0)) == "2c>t2"


def test_a_hint_keeps_the_joker():
    assert str(patience.hint(table(JOKERS + "stock: {cards: 1}", "Xr 6d 7h 2c"))) == "6d+7h"


@pytest.mark.parametrize("player", ["greedy", "fair"])
def test_a_player_does_not_shift_for_ever(player):
    rules = "tableau: {shape: piles, cards: [2, 2]}\nshifts: [{from: tableau, to: tableau, onto: any}]\n"
    state = patience.loads(f"{PAIRS}{rules}stock: {{cards: 1, redeals: unlimited}}\ndeal: 2c 3c 4c 5c 6c").deal(0)
    assert play_out(state, player, 0)[0].moves < 30


def test_hints_lead_to_a_win_through_shifts():
    rules = "tableau: {shape: piles, cards: [2, 2, 0, 0]}\nshifts: [{to: tableau, onto: any}]\nstock: {cards: 0}\n"
    state = patience.loads(f"{PAIRS}{rules}deal: 6d 7h 5c 8c").deal(0)
    for _ in range(4):
        state = state.play(patience.hint(state))
    assert state.status == "won"


def test_greedy_frees_the_most_cards_and_draws_last():
    assert greedy(laid("triangle", "7s 2c 2d 6d 7h 2h 2s")) == "6d+7h"
    assert greedy(laid("triangle", "7s 2c 2d 3d 7h 2h 2s")) == "draw"


def test_greedy_does_not_shift_cards_to_and_fro():
    assert all(play_out(shipped("baroness").deal(seed), "greedy", 0)[0].moves < 300 for seed in range(10))

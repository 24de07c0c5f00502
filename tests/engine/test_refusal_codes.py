"""Hosts translate by these codes, so none may change."""

import pickle
import random

import pytest

import patience
from patience import Move
from tests.helpers import CODES

DECK = "deck: {ranks: [6, 7, K], suits: [hearts, spades]}"
ROW = "tableau: {shape: grid, rows: 1, columns: 6}"
SHORT = "tableau: {shape: grid, rows: 1, columns: 4}"
GRID = "tableau: {shape: grid, rows: 2, columns: 3}"
PILES = "tableau: {shape: piles, count: 1, cards: 6}"
HIDDEN = "tableau: {shape: piles, count: 1, cards: 6, face_down: true}"
TILES = f"tableau: {{shape: free, open_side: true, spots: {[{'at': [x, 0]} for x in range(6)]}}}"
CELLS = "reserve: {shape: piles, count: 2, cards: 0}"
SUM = "match: [{sum: 13}, {alone: K}]"
LOWER = "match: {same: suit, leaves: lower}"
CARDS = "6h 6s Kh Ks 7s 7h"


class Stern(patience.Plugin):
    name = "stern"

    @patience.hookimpl
    def patience_places(self):
        return [patience.Cell(matches=False)]

    @patience.hookimpl
    def patience_moves(self, state):
        return [] if state.cards_at(self.places[0]) else [Move.shift(state.free_cards[0], self.places[0])]

    @patience.hookimpl
    def patience_match(self, cards):
        return {str(card) for card in cards} != {"6s", "7s"}

    @patience.hookimpl
    def patience_allow_move(self, move):
        return "kings stay" if str(move) == "Ks" else None


class Doom(patience.Plugin):
    name = "doom"

    @patience.hookimpl
    def patience_lost(self, state):
        return bool(state.removed)


def deal(*keys):
    return patience.loads("\n".join([DECK, *keys]), plugins=[Stern, Doom]).deal(cards=CARDS)


# The code, the variant, the moves (of which the last is refused) and the cards concerned.
CASES = [
    ("won", [ROW, SUM, "win: {clear: [t2]}"], ["Kh", "Ks"], ""),
    ("no-moves-left", [ROW, SUM, "win: {within: 1}"], ["Kh", "Ks"], ""),
    ("forced", [ROW, SUM, "forced: {alone: K}"], ["6h 7h"], "6h 7h"),
    ("blocked", [TILES, SUM], ["6s 7h"], "6s 6h Kh"),
    ("lost", [ROW, SUM, "plugins: [doom]"], ["Kh", "Ks"], ""),
    ("not-showing", [HIDDEN, SUM], ["6h 7h"], ""),
    ("not-showing", [HIDDEN, SUM], [lambda state: Move.remove(state.deal[0])], ""),
    ("removed", [ROW, SUM], ["Kh", "Kh"], "Kh"),
    ("removed", [ROW, SUM], ["Kh", lambda state: Move.remove(state.deal[2])], "Kh"),
    ("named-twice", [ROW, SUM], ["6h 6h"], "6h"),
    ("named-twice", [ROW, SUM], [lambda state: Move.remove(state.deal[0], state.deal[0])], "6h"),
    ("no-cards", [ROW, SUM], [Move.remove()], ""),
    ("covered", [PILES, SUM], ["Ks"], "Ks 7h 7s"),
    ("not-playable", [ROW, SUM, "plugins: [stern]"], ["6h>r0", "6h 7h"], "6h"),
    ("no-match", [ROW, SUM], ["6h 6s"], "6h 6s"),
    ("no-match", [ROW, "match: {apart: 1, onto: discard}"], ["6h", "Kh"], "Kh 6h"),
    ("needs-partner", [ROW, SUM], ["6h"], "6h"),
    ("wrong-suits", [ROW, "match: [{sum: 13, suits: same}, {alone: K}]"], ["6h 7s"], "6h 7s"),
    ("not-touching", [ROW, "match: [{sum: 13, places: touching}, {alone: K}]"], ["6h 7h"], "6h 7h"),
    ("not-in-line", [GRID, "match: [{sum: 13, places: same-line}, {alone: K}]"], ["6h 7h"], "6h 7h"),
    ("waste-partner", [SHORT, SUM, "waste: {pairs_with: [waste]}"], ["draw", "6h 7s"], "6h 7s"),
    ("not-lower", [ROW, LOWER, "win: {clear: [t0]}"], ["Kh"], "Kh"),
    ("lower-only", [ROW, LOWER, "win: {clear: [t0]}"], ["6h Kh"], "6h Kh"),
    ("no-such-place", [ROW, SUM], ["6h>t9"], ""),
    ("no-such-place", [ROW, SUM], ["6h@t9"], ""),
    ("no-shifts", [ROW, SUM], ["6h>t1"], "6h"),
    ("wrong-place", [ROW, SUM, "shifts: {to: tableau, onto: empty}"], ["6h>t1"], "6h"),
    ("no-stock", [ROW, SUM], ["draw"], ""),
    ("no-draw", [SHORT, SUM, "stock: {deal_to: none}", "gaps: {steps: [stock]}"], ["draw"], ""),
    ("no-redeals", [SHORT, SUM], ["draw"] * 3, ""),
    ("nothing-to-redeal", [SHORT, SUM, "stock: {redeals: 1}"], ["draw", "6h 7s", "draw", "6s 7h", "draw"], ""),
    ("no-gaps", [SHORT, SUM, "stock: {deal_to: none}", "gaps: {steps: [stock], when: on-stock}"], ["draw"], ""),
    ("cannot-gather", [ROW, CELLS, "gather: {at: reserve, ranks: same}"], ["6h>r0", "Kh>r1"], "Kh 6h"),
    ("paused", [SHORT, CELLS, "gather: {at: reserve, pauses: true}"], ["6h>r0", "draw"], ""),
    ("spare-taken", [SHORT, SUM, CELLS, "stock: {spare: {at: r0, draws: 2}}"], ["draw", "draw"], ""),
    ("no-spare-draws", [SHORT, SUM, CELLS, "stock: {spare: {at: r0, draws: 1}}"], ["draw", "draw"], ""),
    ("plugin", [ROW, SUM, "plugins: [stern]"], ["Ks"], "Ks"),
    ("plugin", [ROW, SUM, "plugins: [stern]"], ["6s 7s"], "6s 7s"),
    ("no-undo", [ROW, SUM], ["undo"], ""),
    ("no-undos-left", [ROW, SUM], ["Kh", "undo", "Kh", "undo"], ""),
    ("no-redo", [ROW, SUM], ["redo"], ""),
    ("unreadable", [ROW, SUM], ["?!"], ""),
    ("ambiguous", [ROW, SUM], ["K"], "Kh Ks"),
    ("illegal", [ROW, SUM], [lambda state: Move.custom("peek", *state.deal[:2])], "6h 6s"),
]


def make(session, move):
    if move in ("undo", "redo"):
        return getattr(session, move)()
    return session.play(move(session.state) if callable(move) else move)


@pytest.mark.parametrize(("code", "keys", "moves", "cards"), CASES, ids=[case[0] for case in CASES])
def test_a_refusal_has_its_code_and_cards_and_pickles(code, keys, moves, cards):
    session = patience.Session(deal(*keys), undos=1)
    for move in moves[:-1]:
        make(session, move)
    with pytest.raises(patience.IllegalMove) as caught:
        make(session, moves[-1])
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert (error.code, " ".join(map(str, error.cards))) == (code, cards)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_every_listed_code_is_pinned():
    assert {case[0] for case in CASES} == set(CODES)


def test_an_error_made_by_a_host_is_as_it_was():
    error = patience.IllegalMove("not now")
    assert (str(error), error.args, error.code, error.cards) == ("not now", ("not now",), "illegal", ())


def test_a_refused_click_has_the_code_and_cards():
    covered = patience.Selection(deal(PILES, SUM)).click(3)
    assert (covered.code, covered.concerned) == ("covered", (3, 5, 4))
    mismatch = patience.Selection(deal(ROW, SUM)).click(0).click(1)
    assert (mismatch.code, mismatch.concerned, mismatch.cards) == ("no-match", (0, 1), (1,))
    assert mismatch.click(5).code is None
    hidden = patience.Selection(deal(HIDDEN, SUM)).click(0)
    assert (hidden.code, hidden.concerned) == ("not-showing", ())


def test_a_face_down_cover_is_left_out():
    spots = "[{at: [0, 0]}, {at: [0, 0], layer: 1, face_down: true}, {at: [0, 0], layer: 2}]"
    with pytest.raises(patience.IllegalMove, match="face-down card") as caught:
        deal(f"tableau: {{shape: free, spots: {spots}}}", SUM).play("6h")
    assert "6s" not in map(str, caught.value.cards)
    assert str(caught.value.cards[0]) == "6h"


@pytest.mark.parametrize("name", ["the-wish", "tri-peaks", "aces-up", "monte-carlo", "eiffel-tower"])
def test_any_refusal_has_a_listed_code_and_only_cards_that_show(name):
    rng, state = random.Random(0), patience.load(name).deal(0)
    for _ in range(15):
        for size in (1, 2, 3) * 5:
            move = Move.remove(*rng.sample(state.deal, size))
            for given in (move, str(move)) if move not in state.moves() else ():
                with pytest.raises(patience.IllegalMove) as caught:
                    state.move(given)
                assert caught.value.code in CODES
                assert all(map(state.is_face_up, caught.value.cards))
        state = state.play(rng.choice(state.moves())) if state.moves() else state

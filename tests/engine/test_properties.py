"""What holds in every position of every game."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import patience
from patience import Move
from tests.helpers import SHIPPED, laid, played, shipped, wander
from tests.strategies import games

seeds = st.integers(0, 2**64 - 1)
any_game = st.sampled_from(SHIPPED).map(shipped) | games(plugins=True)


def layout(state):
    return {place.id: state.cards_at(place.id) for place in state.game.places}


@settings(max_examples=60)
@given(any_game, seeds)
def test_cards_are_conserved_and_old_states_never_change(game, seed):
    seen = [(state, layout(state), state.moves(), hash(state)) for state in wander(game.deal(seed), 60, seed)]
    for state, *then in seen:
        assert [layout(state), state.moves(), hash(state)] == then
        assert sorted(card.index for cards in then[0].values() for card in cards) == list(range(len(state.deal)))


@settings(max_examples=60)
@given(any_game, seeds, st.integers(0, 20))
def test_each_listed_move_plays_and_no_other_does(game, seed, steps):
    *_, state = wander(game.deal(seed), steps, seed)
    for move in state.moves()[:30]:
        assert state.move(str(move)) is move
        assert state.move(str(move).upper().replace("+", " ")) is move
        assert state.play(move) == state.play(str(move))
    cards = list(dict.fromkeys([*state.free_cards[-5:], *state.deal[::11]]))
    others = [Move.remove(*group) for size in (1, 2) for group in combinations(cards, size)]
    others += [Move.stock(), *(Move.shift(card, place.id) for card in cards[:3] for place in game.places[-4:])]
    for move in others:
        if move not in state.moves():
            with pytest.raises(patience.IllegalMove):
                state.play(move)


@settings(max_examples=30)
@given(seeds, st.integers(2, 9), st.booleans())
def test_upright_bottom_up_mirrors_inverted_top_down(seed, rows, pair_with_cover):
    shape = {"rows": rows, "pair_with_cover": pair_with_cover}
    upright = patience.load("pyramid", overrides={"tableau": shape}).deal(seed)
    mirror = patience.load(
        "pyramid", overrides={"tableau": shape | {"orientation": "inverted", "exposure": "top-down"}}
    )
    size = rows * (rows + 1) // 2
    inverted = mirror.deal(cards=upright.deal[:size][::-1] + upright.deal[size:])
    rng = patience.Rng(seed)
    while True:
        moves = [{frozenset(str(move).split("+")) for move in state.moves()} for state in (upright, inverted)]
        assert (moves[0], upright.status) == (moves[1], inverted.status)
        if not upright.moves():
            break
        move = str(rng.choice(upright.moves()))
        upright, inverted = upright.play(move), inverted.play(move)


def test_states_are_equal_when_their_futures_are():
    state = laid("triangle", "Kc Kd")
    assert len({played(state, "Kc Kd"), played(state, "Kd Kc")}) == 1
    assert len({state, state.play("Kc"), laid("triangle", "Kd Kc"), laid("pyramid", "Kc Kd")}) == 4


def test_a_turn_of_the_stock_counts_only_if_redeals_are_limited():
    for redeals, same in (("unlimited", True), (5, False)):
        state = laid("pyramid", "", overrides={"stock.redeals": redeals})
        assert (played(state, "draw " * 25) == played(state, "draw " * 50)) is same


def test_nothing_public_can_be_assigned():
    state = shipped("triangle").deal(seed=1)
    for thing, name in [(state, "status"), (state.game, "id"), (state.moves()[0], "cards"), (state.deal[0], "rank")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, None)

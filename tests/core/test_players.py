"""The core's players make Python's moves, and neither uses a card that it has not seen."""

import json

import pytest

import patience
from patience.core.crossing import code_name, core_game, core_position, python_move
from patience.core.library import constants, ffi, library
from patience.core.scope import why_not_core
from patience.engine.game import inside, rules_of
from patience.survey import by_core
from patience.survey.model import FULL_SKILL, GREEDY, RANDOM, choose
from patience.survey.players import blindfolded, fair_move_in_python
from patience.survey.plays import model_of, play_in_python
from tests.helpers import SHIPPED, shipped, wander
from tests.solver.close_games import MAKERS, close_variant
from tests.strategies import Maker

PLAYERS = RANDOM, GREEDY, 0, 300, 500


def core_choice(state, player, luck):
    pack, at = inside(state)
    game, move = core_game(pack.rules), ffi().new("pt_move *")
    assert library().pt_choose(game.pointer, core_position(pack, at), player, luck, move) == 0
    return python_move(pack, move)


def same_choice(state, player, luck):
    """In both engines, and with other faces on the unseen cards."""
    twin = blindfolded(state, patience.Rng(luck))
    move = choose(*inside(twin), twin.moves(), player, luck)
    assert core_choice(state, player, luck) == core_choice(twin, player, luck) == move, (player, luck)
    return move


def same_plays(state, seed, turns):
    player = ("casual", "greedy", "casual:0.2", "random")[seed % 4]
    if "patience_score" not in rules_of(state.game).features:
        played = by_core.plays(*inside(state), model_of(player), seed, 1, None)
        assert played == [play_in_python(state, player, seed)], player
    for turn in range(turns):
        if not state.moves():
            break
        state = state.play(same_choice(state, PLAYERS[turn % len(PLAYERS)], seed + turn))


@pytest.mark.parametrize("id", [id for id in SHIPPED if id != "powder-keg"])  # which needs Python in play
def test_a_shipped_game(id):
    assert not why_not_core(rules_of(shipped(id)))
    same_plays(shipped(id).deal(0), 0, 5)


def random_games(seeds):
    for seed in seeds:
        small = Maker(seed).variant(small=seed % 4 > 0, plugins=seed % 3 == 0)
        text = json.dumps(close_variant(MAKERS[seed // 5 % len(MAKERS)], seed) if seed % 5 == 0 else small)
        try:
            game = patience.loads(text)
        except patience.VariantError:
            continue
        if not why_not_core(rules_of(game)):
            yield seed, game, text


@pytest.mark.parametrize("seeds", [range(100), pytest.param(range(100, 1500), marks=pytest.mark.sweep)])
def test_random_variants(seeds):
    played = 0
    for seed, game, text in random_games(seeds):
        try:
            same_plays(game.deal(seed), played := played + 1, 25)
        except AssertionError as error:
            error.add_note(f"variant {seed}: {text}")
            raise
    assert played > len(seeds) / 3


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ("{extends: golf, deck: {ranks: A-6}, tableau: {count: 4, cards: 3}}", 3),
        ("{extends: pyramid, deck: {ranks: 4-9}, tableau: {rows: 5}, stock: {redeals: 3, shuffle: true}}", 16),
        ("{extends: pyramid, deck: {ranks: 4-9}, tableau: {rows: 4}, stock: {cards: 6, redeals: 1}}", 2),
    ],
)
def test_plans(rules, steps):
    overruled = 0
    for seed in range(4):
        for state in [state for state in wander(patience.loads(rules).deal(seed), steps) if state.moves()][-2:]:
            overruled += same_choice(state, FULL_SKILL, seed) != core_choice(state, GREEDY, seed)
    assert overruled < 8


def test_more_moves_than_are_weighed_at_once():
    rules = "{deck: {count: 4}, tableau: {shape: grid, rows: 8, columns: 9}, stock: {cards: 4}, match: [same: rank]}"
    state = patience.loads(rules).deal(0)
    assert len(state.moves()) > 128
    same_plays(state, 0, 10)


@pytest.mark.parametrize("id", ["triangle", "tri-peaks", "nestor", "baroness", "pyramid-free-cell"])
def test_a_hint(id):
    for state in list(wander(shipped(id).deal(2), 12))[::4]:
        if state.status == "playing":
            assert patience.hint(state) == fair_move_in_python(blindfolded(state), 0)


def test_no_hint_without_room_or_once_the_game_is_over():
    state = patience.loads("{extends: pyramid, tableau: {rows: 1}, stock: {cards: 0}, deal: 2c}").deal(0)
    pack, at = inside(state)
    game, memory = core_game(pack.rules), ffi().new("char[]", constants().PT_HINT_MEMORY)
    codes = [library().pt_hint(game.pointer, core_position(pack, at), 0, memory, size) for size in (99, len(memory))]
    assert list(map(code_name, codes)) == ["no-room", "lost"]

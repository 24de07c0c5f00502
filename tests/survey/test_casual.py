import pytest

import patience
from patience.engine.game import inside
from patience.survey.model import GREEDY, choose
from patience.survey.players import blindfolded
from patience.survey.plays import check_player
from tests.helpers import plugin, shipped


def first(state, rng):
    return state.moves()[0]


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["pyramid-microsoft", "nestor", "tri-peaks"])
def test_it_wins_more_as_its_skill_rises(name):
    wins = [patience.win_rate(shipped(name), 2000, player=f"casual:{skill / 4}").wins for skill in range(5)]
    assert wins == sorted(set(wins))


@pytest.mark.parametrize("player", ["greedy", "casual:0", "casual", "casual:1"])
@pytest.mark.parametrize("in_python", [False, True])
def test_it_never_takes_a_loss_that_is_one_move_away(player, in_python):
    match = "[{sum: 3}, {sum: 4}, {sum: 10, size: 4}]"
    rules = f"deck: {{cards: [Ac, 2c, 3c, 4c]}}\ntableau: {{shape: grid, rows: 1, columns: 4}}\nmatch: {match}"
    if in_python:
        rules += "\nplugins: [mine]"
    game = patience.loads(f"{rules}\ndeal: Ac 2c 3c 4c", plugins=[plugin(lost=lambda self: None)])
    assert patience.win_rate(game, 40, player=player).wins == 40


@pytest.mark.parametrize("player", [GREEDY, 0, 500, 1000])
def test_it_sees_a_plugins_loss_among_hundreds_of_moves(player):
    def lost(self, state):
        return "the first card was passed over" if state.removed and state.deal[0] not in state.removed else None

    rules = "{deck: {count: 4}, tableau: {shape: grid, rows: 10, columns: 10}, match: [same: rank], plugins: [mine]}"
    state = patience.loads(rules, plugins=[plugin(lost=lost)]).deal(0)
    assert len(state.moves()) > 300
    for luck in range(1 if player == 1000 else 5):
        assert state.deal[0] in choose(*inside(state), state.moves(), player, luck, lambda: True).cards


def test_a_plugin_cannot_give_a_hidden_card_away():
    def lost(self, state):
        return "a bad omen" if state.removed and state.cards_at("stock")[0].suit in "hd" else None

    start = patience.loads("{extends: pyramid, plugins: [mine]}", plugins=[plugin(lost=lost)]).deal(1)
    twins = [blindfolded(start, patience.Rng(n)) for n in range(8)]
    assert len({twin.play(twin.moves()[0]).status for twin in twins}) == 2
    assert len({choose(*inside(twin), twin.moves(), GREEDY, 0) for twin in twins}) == 1


def test_a_function_sees_only_what_a_person_has():
    shown, game = [], patience.load("pyramid")
    patience.win_rate(game, 1, player=lambda state, rng: shown.append(state) or first(state, rng))
    assert shown[0].deal == blindfolded(game.deal(0)).deal != game.deal(0).deal


def test_a_faulty_function_is_named():
    game = patience.load("pyramid")
    for player, words in ((lambda s, r: 1 / 0, "ZeroDivisionError"), (lambda s, r: None, "must return one of")):
        with pytest.raises(patience.PatienceError, match=words):
            patience.win_rate(game, 1, player=player)


@pytest.mark.parametrize("player", ["casual:2", "casual:nan", "casual:"])
def test_a_skill_is_from_0_to_1(player):
    with pytest.raises(patience.PatienceError, match="from 0 to 1"):
        check_player(player)

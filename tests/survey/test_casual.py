import pytest

import patience
from patience.survey.casual import Casual
from patience.survey.players import blindfolded
from patience.survey.plays import check_player


def first(state, rng):
    return state.moves()[0]


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["pyramid-microsoft", "nestor", "monte-carlo", "tri-peaks"])
def test_its_rate_rises_with_skill_from_random_to_above_greedy(name):
    players = ("random", "casual:0", "casual", "greedy", "casual:1")
    random, least, usual, greedy, most = (patience.win_rate(patience.load(name), 60, player=p).rate for p in players)
    assert abs(least - random) < 0.15
    assert least < usual < most
    assert most > greedy


@pytest.mark.parametrize("name", ["pyramid-microsoft", "tri-peaks", "aces-up"])
def test_its_choice_does_not_depend_on_unseen_cards(name):
    game = patience.load(name)
    for seed in range(3):
        twins = [blindfolded(game.deal(seed), patience.Rng(n)) for n in (1, 2)]
        ends = [Casual(0.8, patience.Rng(seed)).finish(twin, 1) for twin in twins]
        assert twins[0].deal != twins[1].deal
        assert ends[0].removed == ends[1].removed


def test_a_function_sees_only_what_a_person_has():
    shown, game = [], patience.load("pyramid")
    patience.win_rate(game, 1, player=lambda state, rng: shown.append(state) or first(state, rng))
    assert shown[0].deal == blindfolded(game.deal(0)).deal != game.deal(0).deal


def test_a_faulty_function_is_named():
    game = patience.load("pyramid")
    for player, words in ((lambda s, r: 1 / 0, "ZeroDivisionError"), (lambda s, r: None, "must return one of")):
        with pytest.raises(patience.PatienceError, match=words):
            patience.win_rate(game, 1, player=player)
    with pytest.raises(patience.PatienceError, match="top level"):
        patience.win_rate(game, 1, player=lambda s, r: first(s, r), jobs=2)


@pytest.mark.parametrize("player", ["casual:2", "casual:nan", "casual:"])
def test_a_skill_is_from_0_to_1(player):
    with pytest.raises(patience.PatienceError, match="from 0 to 1"):
        check_player(player)

import pytest

import patience
from patience.survey.players import FairPlayer, blindfolded, finish
from tests.helpers import shipped, wander

HIDING = ["triangle", "pyramid-thirteen", "tuts-tomb", "the-wish", "thirteens", "baroness"]


class Watched:
    """Notes all that a player is shown."""

    def __init__(self, player):
        self.player, self.shown = player, []

    def choose(self, state):
        self.shown.append((state.deal, state))
        return self.player.choose(state)


@pytest.mark.parametrize("game", HIDING)
def test_a_blindfold_keeps_what_is_seen_and_nothing_else(game):
    for state in wander(shipped(game).deal(5), 40):
        twin = blindfolded(state, patience.Rng(1))
        assert blindfolded(twin).deal == blindfolded(state).deal
        assert patience.Session(blindfolded(state)).view() == patience.Session(state).view()


@pytest.mark.parametrize("game", ["triangle", "pyramid-thirteen"])
def test_a_player_is_shown_the_same_until_a_changed_card_turns_up(game):
    start = shipped(game).deal(5)
    cards = list(start.deal)
    cards[45], cards[50] = cards[50], cards[45]
    watched = [Watched(FairPlayer(patience.Rng(1))) for _ in range(2)]
    for state, player in zip((start, start.game.deal(cards=cards)), watched, strict=True):
        finish(state, player)
    before = [[shown for shown in player.shown if shown[1]._at.unseen >> 45 & 1] for player in watched]
    assert len(before[0]) > 10
    assert before[0] == before[1]
    assert watched[0].shown != watched[1].shown


@pytest.mark.parametrize("game", HIDING)
def test_a_hint_does_not_depend_on_unseen_cards(game):
    state = next(state for state in wander(shipped(game).deal(8), 30) if len(state.moves()) > 1)
    twin = blindfolded(state, patience.Rng(1))
    assert twin.deal != state.deal
    assert patience.hint(twin) == patience.hint(state)
    assert patience.hint(state) in state.moves()


def test_hints_win_a_winnable_game_with_nothing_hidden():
    state = patience.deal_winnable(shipped("giza"), seed=2)
    while move := patience.hint(state):
        state = state.play(move)
    assert state.status == "won"


def test_a_hint_among_thousands_of_moves_does_not_search(monkeypatch):
    rules = "{deck: {count: 8, jokers: 32}, tableau: {shape: grid, rows: 20, columns: 20}, match: [sum: 13, alone: K]}"
    state = patience.loads(rules).deal(0)
    monkeypatch.setattr("patience.survey.players.solve", lambda *_, **__: pytest.fail("it searched"))
    assert patience.hint(state) in state.moves()


@pytest.mark.sweep
def test_fair_clearly_beats_greedy_and_no_player_beats_the_solver():
    game = shipped("pyramid-microsoft")
    greedy, fair, solver = (patience.win_rate(game, 60, player=name).wins for name in ("greedy", "fair", "solver"))
    assert greedy + 8 <= fair <= solver

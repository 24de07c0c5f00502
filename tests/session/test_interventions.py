"""A host's actions, chance in play, and the limit on undo."""

import copy
import pickle

import pytest

import patience
from patience import Session
from patience.engine import status
from patience.engine.game import inside
from patience.session import events
from patience.survey.players import FairPlayer, blindfolded, finish
from patience.testing import check_game
from tests.helpers import laid, plugin, texts, triangle_with


def started(rules="", seed=3, **options):
    return Session(patience.loads(f"extends: pyramid\n{rules}").deal(seed), **options)


def hammer(edit):
    edit.remove(edit.state.free_cards[0])


def listed_stock(session):
    return next(place["cards"] for place in session.view()["places"] if place["id"] == "stock")


def test_an_action_is_one_step_and_needs_no_code_to_come_back():
    session = started("win: {within: 30}")
    start = session.view()
    made = session.intervene("boost", lambda edit: (hammer(edit), edit.shuffle("stock"), edit.add_moves(5)))
    end = session.view()
    assert [(move.kind, move.name) for move in session.history] == [("custom", "boost")]
    assert (session.score, end["moves_left"]) == (1, 35)
    for twin in (Session.loads(session.dumps()), pickle.loads(pickle.dumps(session)), copy.deepcopy(session)):
        assert (twin.state, twin.view()) == (session.state, end)
        twin.undo()
        assert twin.view() == start | {"can_redo": True}
        assert Session.loads(twin.dumps()).redo() == made
    later = Session(pickle.loads(pickle.dumps(session.state)))
    assert Session.loads(later.dumps()).state == session.state


def test_it_scores_cards_and_rows_but_spends_no_move_and_keeps_the_streak():
    rules = {"scoring": {"card": 1, "cards": {"7": 20}, "removal": 100, "streak": 1000}, "win.within": 9}
    session = Session(laid("triangle", "Kc 7h Kd", overrides=rules))
    session.play("Kc")
    session.intervene("hammer", lambda edit: edit.remove(edit.state.deal[1]))
    assert (session.score, session.state.moves_left) == (122, 8)
    session.play("Kd")
    assert session.score == 122 + 1101


def test_gaps_flips_and_the_win_follow_but_no_after_move_hook():
    session = Session(patience.load("monte-carlo", overrides={"gaps.when": "at-once"}).deal(1))
    assert len([event for event in session.intervene("hammer", hammer) if event.kind == "move"]) == 26
    session = started("tableau: {face_down: true}")
    made = session.intervene("hammer", lambda edit: edit.remove(*edit.state.free_cards[:2]))
    assert [event.kind for event in made] == ["move", "move", "flip"]
    session = Session(triangle_with(plugin(after_move=lambda self: 1 / 0)))
    assert session.intervene("bomb", lambda edit: edit.remove(*edit.state.deal))[-1].target == "won"
    with pytest.raises(patience.IllegalMove, match="already won"):
        session.intervene("points", lambda edit: edit.add_score(1))


def test_more_moves_or_a_redeal_rescue_a_lost_game():
    session = started("win: {clear: [], remove: {A: 1}, within: 1}")
    session.play("draw")
    assert session.intervene("more", lambda edit: edit.add_moves(5)) == [
        patience.Event("status", None, "lost", "playing")
    ]
    session = started("stock: {redeals: 0}")
    while session.state.cards_at("stock"):
        session.play("draw")
    before = session.state
    session.intervene("redeal", lambda edit: edit.add_redeals(1))
    assert (session.state.redeals_left, session.state != before) == (1, True)
    session.play("draw")
    assert (session.state.redeals_left, len(session.state.cards_at("stock"))) == (0, 24)


def test_what_is_taken_away_stops_at_none():
    session = started("win: {within: 30}")
    session.intervene("curse", lambda edit: (edit.add_moves(-99), edit.add_redeals(-99)))
    assert (session.state.moves_left, session.state.redeals_left, session.state.moves()) == (0, 0, ())
    thief = plugin(after_move=lambda self, edit: edit.add_moves(-99))
    game = patience.load("pyramid", overrides={"win.within": 30, "plugins": "mine"}, plugins=[thief])
    assert (game.deal(1).play("draw").moves_left, game.deal(1).play("draw").moves()) == (0, ())


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda session, edit: 1 / 0, ZeroDivisionError, "zero"),
        (lambda session, edit: edit.remove("Kc"), patience.PatienceError, "`odd` failed.*not a card of this deal"),
        (lambda session, edit: edit.shuffle("discard"), patience.PatienceError, "shuffled 'discard'"),
        (lambda session, edit: edit.flip(edit.state.deal[-1]), patience.PatienceError, "flipped a card at stock"),
        (lambda session, edit: edit.add_moves(1.5), patience.PatienceError, "whole number"),
        (lambda session, edit: edit.remember("x", 1), patience.PatienceError, "not a plugin"),
        (lambda session, edit: session.play("draw"), patience.PatienceError, "through its `edit`"),
    ],
)
def test_one_that_raises_changes_nothing(action, error, words):
    session = started()
    session.play("draw")
    session.undo()
    before = session.dumps()
    with pytest.raises(error, match=words):
        session.intervene("odd", lambda edit: (hammer(edit), action(session, edit)))
    assert session.dumps() == before


def test_a_game_without_draws_refuses_a_redeal():
    with pytest.raises(patience.PatienceError, match="no drawn cards"):
        Session(patience.load("giza").deal(1)).intervene("redeal", lambda edit: edit.add_redeals(1))


def test_a_flip_shows_a_covered_card_or_hides_it_until_it_is_free():
    session = started()
    top = session.state.deal[0]
    assert session.intervene("fog", lambda edit: edit.flip(top, False)) == [patience.Event("flip", 0, "t0", "t0")]
    assert session.intervene("peek", lambda edit: edit.flip(top))[0].face == str(top)
    assert session.intervene("fog", lambda edit: edit.flip(edit.state.free_cards[0], False)) == []


def test_a_shuffle_is_new_each_time_the_same_after_undo_and_not_shown():
    session, orders = started(), []
    for _ in range(3):
        session.intervene("shuffle", lambda edit: edit.shuffle("stock"))
        orders.append(session.state.cards_at("stock"))
        assert listed_stock(session) == sorted(card.index for card in orders[-1])
    session.undo()
    assert session.intervene("shuffle", lambda edit: edit.shuffle("stock")) == []
    assert (len(set(orders)), session.state.cards_at("stock")) == (3, orders[-1])


def test_a_shuffled_pile_keeps_its_top_card_alone_face_up():
    session = started("tableau: {shape: piles, count: 4, cards: 7, face_down: true}")
    before = session.state.cards_at("t0")
    session.intervene("shuffle", lambda edit: edit.shuffle("t0"))
    after = session.state.cards_at("t0")
    assert (after != before, set(after)) == (True, set(before))
    assert [session.state.is_face_up(card) for card in after] == [False] * 6 + [True]


def lucky(rules):
    def after_move(self, edit):
        edit.add_score(edit.rng.below(1000))
        if edit.state.free_cards and not edit.rng.below(3):
            edit.remove(edit.rng.choice(edit.state.free_cards))

    return patience.loads(f"plugins: mine\n{rules}", plugins=[plugin(after_move=after_move)])


def test_a_plugins_luck_is_known_to_the_solver_and_not_to_a_player():
    game = lucky("deck: {ranks: A-4}\ntableau: {shape: piles, count: 4, cards: 4}\nmatch: {sum: 5}")
    check_game(game, seeds=range(2))
    states = [game.deal(seed) for seed in range(12)]
    wins = [(state, line) for state in states if (line := patience.solve(state).moves)]
    for state, line in wins:
        guesses = {blindfolded(state, patience.Rng(n)).play(line[0]).score for n in range(5)}
        assert len(guesses) > 1
        assert inside(blindfolded(state))[0].secret != inside(state)[0].secret
        assert finish(state, FairPlayer(patience.Rng(0)), None).status != "playing"
        for move in line:
            state = state.play(move)
        assert state.status == "won"
    assert wins


def reshuffling(salt):
    def after_move(self, edit):
        if edit.state.redeals_made > edit.before.redeals_made:
            cards = list(edit.state.cards_at("stock"))
            (patience.Rng(salt) if salt else edit.rng).shuffle(cards)
            for card in cards:
                edit.move(card, "stock")

    overrides = {"plugins": "mine", "stock.redeals": "unlimited"}
    return patience.load("triangle", overrides=overrides, plugins=[plugin(after_move=after_move)])


def test_cards_that_a_plugin_puts_back_in_the_stock_give_no_order_away():
    shown, orders = [], set()
    for salt in (1, 2):
        session = Session(reshuffling(salt).deal(1))
        while session.state.cards_at("stock"):
            session.play("draw")
        shown.append((session.play("draw"), session.view()))
        orders.add(texts(session.state.cards_at("stock")))
        shown[-1] += (session.undo(),)
    assert (shown[0], len(orders)) == (shown[1], 2)


def test_nor_does_the_order_in_which_a_host_takes_them_from_the_waste():
    def shown(salt):
        session = started()
        for _ in range(9):
            session.play("draw")
        cards = list(session.state.cards_at("w0"))
        patience.Rng(salt).shuffle(cards)
        made = session.intervene("back", lambda edit: [edit.move(card, "stock") for card in cards])
        return made, session.view(), session.undo()

    assert shown(1) == shown(2)


def test_the_games_own_redeal_is_listed_in_its_true_order():
    session = started("stock: {redeals: 1}")
    session.intervene("shuffle", lambda edit: edit.shuffle("stock"))
    while not session.state.redeals_made:
        session.play("draw")
    assert listed_stock(session) == [card.index for card in session.state.cards_at("stock")]


def test_the_conformance_suite_catches_events_in_the_order_of_a_plugins_shuffle(monkeypatch):
    check_game(reshuffling(None), seeds=[1])
    monkeypatch.setattr(events, "_discreet", lambda trail, veiled, earlier: trail)
    with pytest.raises(AssertionError, match="order of shuffled cards"):
        check_game(reshuffling(None), seeds=[1])


def test_the_status_comes_soon_though_no_position_comes_round_again(monkeypatch):
    counter = plugin(after_move=lambda self, edit: edit.remember(self, (edit.state.memory(self) or 0) + 1))
    overrides = {"plugins": "mine", "stock.redeals": "unlimited"}
    draws, carry_out = [], status.carry_out
    monkeypatch.setattr(status, "carry_out", lambda *given: draws.append(1) or carry_out(*given))
    for game, most in ((reshuffling(1), 52), (patience.load("triangle", overrides=overrides, plugins=[counter]), 700)):
        state = game.deal(1)
        for _ in range(200):
            state = state.play(state.moves()[0])
        draws.clear()
        assert (texts(state.moves()), state.status) == ("draw", "playing")
        assert len(draws) <= most


def test_undos_run_out_and_stay_spent():
    session = started(undos=2)
    for _ in range(4):
        session.play("draw")
    session.undo()
    session.redo()
    for twin in (Session.loads(session.dumps()), pickle.loads(pickle.dumps(session)), copy.copy(session), session):
        twin.undo()
        assert (twin.undos_left, twin.can_undo, twin.view()["can_undo"]) == (0, False, False)
        with pytest.raises(patience.IllegalMove, match="no undo is left"):
            twin.undo()
    with pytest.raises(patience.PatienceError, match="`undos` must be"):
        started(undos=-1)


def test_a_past_state_keeps_no_list_of_moves():
    session = started()
    for _ in range(5):
        session.play("draw")
    session.undo()
    session.redo()
    for own in (session, Session.loads(session.dumps())):
        assert [turn.state._moves for turn in own._done[:-1]] == [None] * 4

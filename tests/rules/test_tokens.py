"""Tokens, as docs/tokens.md words them. tests/core holds the core to the same."""

import pickle

import pytest

import patience
from patience import Event, Session
from patience.survey.players import blindfolded
from tests.helpers import played, refusal, table, texts

GOLF = "match: {apart: 1, onto: discard}\nwin: {clear: [tableau]}\nstock: {deal_to: discard, opening_draw: true}\n"
PAIRS = "match: [sum: 13, alone: K]\nwin: {clear: [tableau]}\n"


def golf(tokens, cards, stock, more=""):
    return table(f"{GOLF}{more}\ntokens: {{{tokens}}}", cards, stock)


def pairs(tokens, cards, stock="", more=""):
    return table(f"{PAIRS}{more}\ntokens: {{{tokens}}}", cards, stock)


def test_a_played_card_stays_until_its_token_is_at_0_and_its_partner_leaves():
    state = pairs("ice: {at: t0, count: 2, ticks: played}", "6c 7c 7d", more="scoring: {card: 1, removal: 10}")
    state = state.play("6c 7c")
    assert (texts(state.removed), state.tokens(state.deal[0]), state.score) == ("7c", {"ice": 1}, 11)
    assert state.play("6c 7d").status == "won"


def test_a_card_that_stays_spends_the_discards_top():
    session = Session(golf("ice: {at: t0, count: 2, ticks: played}", "5c 3c", "4d 6d"))
    assert session.play("5c") == [
        Event("flip", 2, "discard", "discard"),
        Event("token", 0, "t0", "t0", token="ice", count=1),
    ]
    assert texts(session.state.moves()) == "draw"
    assert refusal(session.state, "3c") == "3c cannot go on the discard: its top card is spent"
    assert texts(session.state.play("draw").moves()) == "5c draw"


def test_a_lock_opens_when_its_keys_are_gone():
    state = pairs("key: {at: [t0, t1]}, lock: {at: t2, blocks: true, count: 2, ticks: {gone: key}}", "Kc Kd Kh")
    assert refusal(state, "Kh") == "Kh is blocked by its lock, which goes once two cards with a key have left"
    assert [texts(played(state, moves).free_cards) for moves in ("Kc", "Kc Kd")] == ["Kd", "Kh"]


def test_a_bomb_loses_the_game_unless_that_move_wins_it_and_a_host_can_rescue_it():
    state = pairs("bomb: {at: t0, count: 2, ticks: move, then: {lose: true}, label: time bomb}", "Kc Kd")
    assert played(state, "Kd Kc").status == "won"
    session = Session(played(state, "Kd draw"))
    assert (session.view()["why_lost"], session.state.moves()) == ("the time bomb went off", ())
    session.intervene("defuse", lambda edit: edit.add_token(state.deal[0], "bomb", 3))
    assert Session.loads(session.dumps()).state.play("Kc").status == "won"


def test_a_win_beats_the_games_own_bomb():
    assert pairs("clock: {ticks: move, then: {lose: true}}", "Kc").play("Kc").status == "won"


def test_a_token_sleeps_until_its_card_was_free_before_the_move():
    text = (
        PAIRS
        + "tableau: {shape: piles, cards: [2]}\ndeal: Kc Kd\ntokens: {a: {at: t0, count: 9, ticks: move, while: free}}"
    )
    state = played(patience.loads(text).deal(0), "draw Kd draw")
    assert state.tokens(state.deal[0]) == {"a": 8}


def test_a_streak_is_reset_by_a_draw_and_brings_what_the_supply_has():
    streak = "streak: {count: 2, ticks: removal, resets: draw, repeats: true, then: {add: {cards: joker, to: stock}}}"
    state = golf(streak, "2c 3c 4c 5c 6c Kc", "Ad 2d", "supply: {joker: 1}")
    assert played(state, "2c draw").tokens() == {"streak": 2}
    state = played(state, "2c 3c 4c 5c")
    assert [card.rank for card in state.cards_at("stock")[-2:]] == ["2", "X"]


def test_a_repeating_token_loses_no_tick():
    assert pairs("each: {ticks: {gone: clubs}, repeats: true, then: {score: 10}}", "6c 7c").play("6 7").score == 22


def test_removed_cards_go_under_the_top_and_tick_only_gone_and_leaves():
    tokens = """zap: {at: t0, ticks: played, then: {remove: row}}, bonus: {at: t1, ticks: leaves, then: {score: 50}},
        ice: {at: t2, count: 2, ticks: played, then: {score: 1000}}"""
    state = golf(tokens, "2c 9c Jc", "Ad").play("2c")
    assert (texts(state.cards_at("discard")), state.score, state.status) == ("Ad 9c Jc 2c", 53, "won")


def test_a_card_whose_rank_changes_matches_as_it_shows():
    session = Session(golf("up: {at: t0, ticks: move, repeats: true, then: {rank: 1}}", "Kc 3c", "9d 2d"))
    assert Event("flip", 0, "t0", "t0", face="Ac") in session.play("draw")
    state = pickle.loads(pickle.dumps(session.state))
    assert (str(state.deal[0]), session.view()["cards"][0]["face"]) == ("Kc", "Ac")
    assert texts(state.moves(state.deal[0])) == "Ac@t0"
    assert str(state.play(patience.Selection(state).click(0).move).cards_at("discard")[-1]) == "Ac"


def test_a_card_that_is_drawn_onto_the_discard_drops_its_tokens():
    state = golf("trap: {at: stock, ticks: leaves, then: {lose: true}}", "Kc", "5d 7d").play("draw")
    assert (state.status, state.tokens(state.deal[2])) == ("playing", {})


def test_turning_the_stock_is_not_in_vain_while_it_ticks_a_token():
    rules = "stock: {cards: 1, redeals: unlimited}"
    state = pairs("lock: {at: t0, blocks: true, count: 5, ticks: draw}", "Kc", "2c", rules)
    assert played(state, "draw draw").status == "playing"
    assert len(patience.solve(state, shortest=True).moves) == 6


def test_an_edit_ticks_only_gone_and_leaves_and_firings_follow():
    tokens = "meter: {count: 3, ticks: move, then: {score: 7}}, bonus: {at: t0, ticks: leaves, then: {score: 50}}"
    session = Session(pairs(tokens, "2c 3c"))
    session.intervene("hammer", lambda edit: edit.remove(edit.state.deal[0]))
    assert (session.score, session.view()["counters"]) == (51, {"meter": 3})
    assert session.intervene("fill", lambda edit: edit.add_token(None, "meter", -5)) == [
        Event("token", None, "", "", token="meter", count=0, fired=True)
    ]
    session.undo()
    session.intervene("drop", lambda edit: edit.remove_token(None, "meter"))
    assert (session.score, session.state.tokens()) == (51, {})


def test_a_token_gives_no_face_down_card_away():
    game = patience.loads(
        "extends: tri-peaks\ntokens: {fuse: {cards: K, count: 3, ticks: draw, repeats: true, then: {rank: 1}}}"
    )
    cards = list(game.deal(7).deal)
    king = next(card.index for card in cards[:18] if card.rank == "K")
    other = next(card.index for card in cards[:18] if card.rank != "K")
    swapped = [*cards]
    swapped[king], swapped[other] = cards[other], cards[king]
    one, two = Session(game.deal(cards=cards)), Session(game.deal(cards=swapped))
    assert (one.state.tokens(cards[king]), two.state.tokens(two.state.deal[king])) == ({"fuse": 3}, {})
    for _ in range(4):
        assert one.play("draw") == two.play("draw")
        assert one.view() == two.view()
        assert blindfolded(one.state) == blindfolded(two.state)
    assert patience.hint(one.state) == patience.hint(two.state)


def test_a_child_changes_or_drops_a_parents_token(tmp_path):
    (tmp_path / "base.yaml").write_text(
        "extends: golf\ntokens: {big_Ice: {at: t0, count: 2, ticks: played}, key: {at: t1}}"
    )
    (tmp_path / "child.yaml").write_text("extends: base.yaml\ntokens: {big_Ice: {count: 3}, key: null}")
    state = patience.load(tmp_path / "child.yaml").deal(0)
    assert (state.tokens(state.deal[0]), state.tokens(state.deal[5])) == ({"big_Ice": 3}, {})


@pytest.mark.parametrize(
    ("token", "message"),
    [
        ("{at: t99}", "`t99` is not a place in this game"),
        ("{at: t0, ticks: {gone: kye}}", "`kye` is not a token, a place or a card set: did you mean `key`?"),
        ("{ticks: move, then: {add: {cards: joker, to: stock}}}", "the supply has no entry `joker`"),
        ("{ticks: played}", "needs a card, and this token is the game's"),
        ("{blocks: true}", "needs a card"),
        ("{ticks: move, then: {remove: row}}", "needs a card"),
        ("{at: t0, blocks: true, repeats: true}", "would never free its card"),
        ("{at: t0, ticks: played, then: {remove: row}}", "a shape of piles has no `row`"),
        ("{at: t0, ticks: mvoe}", "did you mean `move`?"),
        ("{at: t0, tics: move}", "did you mean `ticks`?"),
        ("{at: t0, ticks: move, then: {loose: true}}", "did you mean `lose`?"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(token, message):
    with pytest.raises(patience.VariantError) as caught:
        patience.loads(f"extends: golf\ntokens:\n  key: {{at: t1}}\n  own: {token}")
    assert [(problem.line, message in problem.message) for problem in caught.value.problems] == [(4, True)]


@pytest.mark.parametrize(
    ("token", "warning"),
    [
        ("{at: t20, blocks: true}", "nothing in the rules opens `own`: it has no `ticks`"),
        ("{at: t18, blocks: true, ticks: {gone: key}}", "none can leave while it is there"),
        ("{at: t27, blocks: true, ticks: {gone: key}, count: 2}", "it waits for 2 of those cards, and 1 can leave"),
        ("{at: t27, blocks: true, ticks: {gone: key}}", None),
        ("{at: t0, count: 9, ticks: move, then: {lose: true}}", "can go off while its card lies face down at t0"),
        ("{at: t0, count: 9, ticks: move, while: face-up, then: {lose: true}}", None),
        ("{at: t20, count: 9, ticks: move, then: {lose: true}}", None),
        ("{ticks: removal, then: {moves: 1}}", "the game has no `win.within`"),
    ],
)
def test_a_lock_that_nothing_opens_and_a_bomb_that_goes_off_unseen_are_warned_of(token, warning):
    game = patience.loads(f"extends: tri-peaks\ntokens:\n  key: {{at: t0}}\n  own: {token}")
    assert [(problem.line, warning in problem.message) for problem in game.warnings] == [(4, True)] * bool(warning)

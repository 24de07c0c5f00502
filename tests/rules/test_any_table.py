"""Names, covers of a spot's own, open sides, the discard's top and its redeal, forced moves, and the supply."""

import json

import pytest

import patience
from patience.survey.players import blindfolded
from tests.helpers import played, refusal, table, texts

ROW = "deck: {count: 2, ranks: A-2, suits: clubs}\nmatch: [same: rank]\ntableau:\n  shape: free\n"
GOLF = "match: [{apart: 1, onto: discard}]\nwin: {clear: [tableau]}\nstock: {deal_to: discard, opening_draw: true%s}"
BOOSTED = "extends: tri-peaks\nsupply: {A-K: 10, joker: 3}"


def spots(*keys, shape=""):
    return ROW + shape + "  spots:\n" + "".join(f"    - {{at: [{x}, 0], {own}}}\n" for x, own in enumerate(keys))


def code(state, move):
    with pytest.raises(patience.IllegalMove) as caught:
        state.play(move)
    return caught.value.code, texts(caught.value.cards)


def test_a_name_stands_wherever_an_id_does():
    text = spots("name: [Key, end]", "", "", "name: end") + "win: {clear: [end]}\ndeal: {key: Ac, t3: Ac}"
    game = patience.loads(text)
    assert [place.names for place in game.places[:4]] == [("Key", "end"), (), (), ("end",)]
    assert game.deal(0).play("t0 t3").status == "won"


@pytest.mark.parametrize(
    ("keys", "more", "line", "message"),
    [
        (["name: t3"], "", 6, "a place's id"),
        (["name: stock"], "", 6, "a zone"),
        (["name: red"], "", 6, "a card set"),
        (["name: row"], "", 6, "a word of `remove`"),
        (["name: 'left peak'"], "", 6, "takes one word"),
        (["name: peak"], "win: {clear: [peek]}", 7, "`peek` is not a place in this game: did you mean `peak`?"),
        (["covered_by: nobody"], "", 6, "`nobody` is not a place"),
        (["covered_by: t0"], "", 6, "in a circle: t0 covers t0"),
        (["name: one, covered_by: t1", "covered_by: one"], "", 6, "in a circle: one covers t1, which covers one"),
        ([""], "supply: {K: 1}", 7, "the deck has no `K`"),
        ([""], "supply: {A: 400, 2: 400}", 7, "past the limit"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(keys, more, line, message):
    with pytest.raises(patience.VariantError) as caught:
        patience.loads(spots(*keys) + more)
    assert [(problem.line, message in problem.message) for problem in caught.value.problems] == [(line, True)]


def test_covered_by_takes_the_place_of_what_overlaps():
    text = spots("covered_by: [key], face_down: true", "covered_by: []", "name: key") + "    - {at: [1, 0.5], layer: 1}"
    state = patience.loads(text).deal(cards="2c 2c Ac Ac")
    assert [card.index for card in state.free_cards] == [1, 2, 3]
    assert state.game.places[3].z > state.game.places[1].z
    assert played(state, "Ac+Ac 2c+2c").status == "won"


def test_a_card_between_two_neighbours_is_blocked():
    game = patience.loads(spots("", "", "", "", shape="  open_side: true\n"))
    assert code(game.deal(cards="Ac 2c Ac 2c"), "t0 t2") == ("blocked", "Ac 2c 2c")
    assert patience.solve(game.deal(cards="Ac 2c Ac 2c")).verdict == "loss"
    assert played(game.deal(cards="Ac 2c 2c Ac"), "Ac+Ac 2c+2c").status == "won"


def test_a_blocked_card_turns_up_when_nothing_covers_it():
    text = spots("", "face_down: true", "", shape="  open_side: true\n") + "    - {at: [1, 0], layer: 1}"
    session = patience.Session(patience.loads(text).deal(0))
    session.intervene("hammer", lambda edit: edit.remove(session.state.deal[3]))
    assert [(card["face_up"], card["free"]) for card in session.view()["cards"]][1] == (True, False)


def test_nothing_goes_on_a_top_card_outside_the_set_but_for_a_wild_one():
    rules = "deck: {jokers: 1}\n" + GOLF.replace("onto: discard}", "onto: discard, top: A-Q}") % ""
    assert texts(table(rules, "Qc Kc Xr", "Qd").moves()) == "Kc Xr draw"
    assert texts(table(rules, "Qc Kc Xr", "Kd").moves()) == "draw"
    assert texts(table(rules, "Qc Kc", "Xr").moves()) == "Qc Kc draw"


@pytest.mark.parametrize(
    ("forced", "moves"),
    [
        ("[{}]", "Kc Qc 6c+7c"),
        ("[{alone: K}]", "Kc"),
        ("[{alone: K, before: stock}]", "Kc Qc 6c+7c 6c>r0"),
        ("[{alone: J}]", "Kc Qc 6c+7c 6c>r0 draw"),
        ("[{before: shift}]", "Kc Qc 6c+7c draw"),
        ("[{alone: Q}, {alone: K}]", "Qc"),
    ],
)
def test_forced_moves(forced, moves):
    rules = "match: [sum: 13, alone: J-K]\nreserve: {shape: piles, cards: [0]}\nshifts: {to: r0, cards: 6}"
    state = table(f"{rules}\nforced: {forced}", "Kc Qc 6c 7c")
    assert texts(state.moves()) == moves
    assert "draw" in moves or code(state, "draw") == ("forced", "")


def test_a_pile_keeps_its_cards():
    text = "tableau: {shape: piles, cards: [1, 2, 0]}\nmatch: [sum: 13]\nshifts: {to: tableau, keep: 1}\ndeal: Ac 2c 3c"
    state = patience.loads(text).deal(0)
    assert texts(state.moves()) == "3c>t2 draw"
    assert refusal(state, "Ac>t2") == "Ac cannot go to t2: its pile must keep 1 card"


def test_a_redeal_takes_back_the_drawn_cards_under_the_top():
    state = table(GOLF % ", cards: 3, redeals: 1", "5c Kc", "4d 9d 7d")
    state = played(state, "5c draw draw draw")
    assert (texts(state.cards_at("stock")), texts(state.cards_at("discard"))) == ("9d 4d", "5c 7d")
    assert (texts(state.removed), state.score, state.redeals_left) == ("5c", 1, 0)
    assert code(table(GOLF % ", cards: 1, redeals: 1", "5c Kc", "4d"), "draw")[0] == "nothing-to-redeal"


def test_a_host_may_give_a_redeal_of_the_discard():
    session = patience.Session(played(table(GOLF % ", cards: 3", "5c", "4d 9d Jd"), "draw draw"))
    assert patience.solve(session.state).verdict == "loss"
    session.intervene("again", lambda edit: edit.add_redeals(1))
    assert texts(patience.solve(session.state, shortest=True).moves) == "draw draw 5c"


def test_the_supply_follows_the_stock_and_changes_no_other_card():
    state = patience.loads(BOOSTED).deal(7)
    assert texts(state.deal[:52]) == texts(patience.load("tri-peaks").deal(7).deal)
    assert state.cards_at("supply") == state.deal[52:]
    assert [card.rank == "X" for card in state.deal[52:]] == [True] * 3 + [False] * 10
    assert {(card["place"], card["face"]) for card in patience.Session(state).view()["cards"][52:]} == {
        ("supply", None)
    }
    for cards in (state.deal, state.deal[:52]):
        assert state.game.deal(cards=cards).deal == state.deal
        assert patience.loads(f"{BOOSTED}\ndeal: {texts(cards)}").deal().deal == state.deal
    with pytest.raises(patience.DealError, match="`As` stands for one of `joker`"):
        state.game.deal(cards=[*state.deal[:52], "As", *state.deal[53:]])


def test_cards_enter_from_the_supply_and_a_save_keeps_them():
    session = patience.Session(patience.loads(BOOSTED).deal(7))
    session.intervene("wild", lambda edit: edit.add("Jokers", "discard"))
    session.intervene("more", lambda edit: edit.add("A-K", "stock", count=5))
    state = session.state
    assert (len(state.moves()), state.removed, len(state.cards_at("stock"))) == (11, (), 28)
    assert patience.Session.loads(json.dumps(session.to_dict(), sort_keys=True)).state == state
    for action, message in [
        (lambda edit: edit.add("joker", "stock", 3), "the supply has 2 left"),
        (lambda edit: edit.add("Q", "stock"), "not an entry of `supply`"),
        (lambda edit: edit.remove(state.deal[-1]), "a card of the supply"),
    ]:
        with pytest.raises(patience.PatienceError, match=message):
            session.intervene("cheat", action)


def test_the_supply_counts_for_no_goal_and_no_player_sees_it():
    game = patience.loads(spots("", "", "", "") + "supply: {A-2: 1}")
    one, other = (game.deal(cards=f"Ac Ac 2c 2c {last}") for last in ("Ac", "2c"))
    assert blindfolded(one).deal == blindfolded(other).deal
    assert played(one, "Ac+Ac 2c+2c").status == "won"


def test_the_cards_of_a_zone_change_places():
    session = patience.Session(patience.load("tri-peaks").deal(7))
    before = session.view()
    session.intervene("shuffle", lambda edit: edit.shuffle("tableau"))
    old, new = (
        {c["place"]: (c["face_up"], c["index"]) for c in view["cards"][:28]} for view in (before, session.view())
    )
    assert {place: up for place, (up, _) in old.items()} == {place: up for place, (up, _) in new.items()}
    assert sum(old[place] != new[place] for place in old) > 20


def test_keys_that_can_have_no_effect_are_warned_of():
    game = patience.loads(spots("", "", shape="  open_side: true\n") + "forced: {alone: A}")
    assert [problem.message.split(":")[0] for problem in game.warnings] == [
        "`open_side` has no effect",
        "this rule has no effect",
    ]

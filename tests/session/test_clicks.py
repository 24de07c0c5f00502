"""From points to cards, and from clicks to moves."""

import pytest
from hypothesis import given, settings

import patience
from patience import Hit, Move, Selection, hit
from tests.helpers import SHIPPED, laid, plugin, point_of, shipped, texts, triangle_with, wander
from tests.strategies import games


def clicked(state, *targets):
    selection = Selection(state)
    for target in targets:
        selection = selection.click(target)
    return selection


def reachable(state, view, move):
    """Whether clicks on visible points make the move, or bring it up as a choice."""

    def click(selection, target):
        return selection if selection.move else selection.click(hit(view, *point_of(view, target)))

    selection = Selection(state)
    for card in move.cards:
        selection = click(selection, card.index)
    if move in selection.choices:
        return True
    # Of several open stock cards, it is the top one that draws.
    stock = next((card.index for card in state.cards_at("stock")[-1:] if state.is_face_up(card)), "stock")
    selection = click(selection, move.to or stock)
    return (click(selection, stock) if move.kind == "stock" else selection).move == move


def check_every_move(game, steps):
    for state in list(wander(game.deal(seed=3), steps))[::6]:
        view = patience.Session(state).view()
        assert [move for move in state.moves()[-8:] if not reachable(state, view, move)] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_every_legal_move_can_be_clicked(name):
    check_every_move(shipped(name), 40)


def test_a_stock_with_no_cards_is_there_to_be_clicked_if_it_closes_gaps():
    game = patience.loads("{extends: monte-carlo, tableau: {rows: 4, columns: 13}}")
    state = game.deal(seed=1)
    state = state.play(state.moves()[0])
    assert str(state.moves()[-1]) == "draw"
    assert reachable(state, patience.Session(state).view(), state.moves()[-1])
    assert "Stock" in patience.to_text(state)


@settings(max_examples=50)
@given(games(plugins=True).filter(lambda game: not any("lies on" in w.message for w in game.warnings)))
def test_every_legal_move_of_a_random_variant_can_be_clicked(game):
    check_every_move(game, 25)


def test_hit_finds_the_top_card_then_the_empty_place():
    view = patience.Session(shipped("pyramid").deal(seed=1)).view()
    apex, waste = view["places"][0], view["places"][-2]
    assert hit(view, apex["x"] + 0.2, 0.2) == Hit("t0", 0)
    assert hit(view, apex["x"] + 0.2, 0.7) == Hit("t1", 1)
    assert hit(view, waste["x"] + 0.5, waste["y"] + 0.5) == Hit("w0", None)
    assert hit(view, 0.1, 0.1) is None


TRIANGLE = laid("triangle", "6d 7h 7s Kc 2c 2d 2h 7c")


def test_a_pair_takes_two_clicks_and_a_king_one():
    assert (clicked(TRIANGLE, 0).cards, clicked(TRIANGLE, 0).partners) == ((0,), {1, 2})
    assert (
        texts([clicked(TRIANGLE, 0, 2).move, clicked(TRIANGLE, 3).move, clicked(TRIANGLE, 0, 3).move]) == "6d+7s Kc Kc"
    )


def test_a_selection_is_dropped_by_a_second_click_or_the_bare_table():
    assert clicked(TRIANGLE, 0, 0) == clicked(TRIANGLE, 0, None) == Selection(TRIANGLE)


@pytest.mark.parametrize(
    ("targets", "cards", "reason"),
    [((7,), (), "7c is covered by 6d and 7h"), ((0, 4), (4,), "6d and 2c total 8, not 13")],
)
def test_a_refused_click_says_why(targets, cards, reason):
    selection = clicked(TRIANGLE, *targets)
    assert (selection.cards, selection.move, selection.reason) == (cards, None, reason)


def test_a_face_down_card_gives_nothing_away():
    assert clicked(shipped("the-wish").deal(seed=1), 0).reason == "that card is face down"


def test_a_group_grows_until_it_is_whole():
    state = laid("elevens-too", "Jc Qc Kc Kd")
    assert clicked(state, 1, 0).partners == {2, 3}
    assert str(clicked(state, 1, 0, 3).move) == "Jc+Qc+Kd"


def test_a_group_that_could_grow_waits_to_be_confirmed():
    state = laid("simple-pairs", "5c 5d 5h", overrides={"match.0.size": "any"})
    assert (clicked(state, 0, 1).move, texts(clicked(state, 0, 1).choices)) == (None, "5c+5d")
    assert texts(clicked(state, 0, 1, last).move for last in (1, "discard", 2)) == "5c+5d 5c+5d 5c+5d+5h"


def test_a_shift_is_a_card_and_then_a_place():
    state = laid("elevens", "Jc")
    assert clicked(state, 0).targets == {"r0", "r1", "r2"}
    assert str(clicked(state, 0, "r2").move) == "Jc>r2"


def test_a_click_on_a_king_that_a_plugin_holds_back_says_why():
    selection = clicked(triangle_with(plugin(allow_move=lambda self, move: len(move.cards) != 1 or "kings wait")), 0)
    assert (selection.cards, selection.code, selection.reason) == ((), "plugin", "kings wait")


def test_a_move_without_cards_is_a_choice():
    assert texts(Selection(triangle_with(plugin(moves=lambda self: [Move.custom("swap")]))).choices) == "swap"


@pytest.mark.parametrize("target", [52, -1, "t99"])
def test_a_target_that_does_not_exist(target):
    with pytest.raises(patience.PatienceError):
        clicked(TRIANGLE, target)


@pytest.mark.parametrize("card", [51, 52, -1])
def test_a_selection_cannot_be_made_of_a_card_that_is_not_showing(card):
    with pytest.raises(patience.IllegalMove, match="only face-up cards"):
        patience.Selection(patience.load("triangle").deal(seed=1), (card,))


def test_a_hit_follows_a_turned_card():
    game = patience.loads("{extends: pyramid, tableau: {shape: free, spots: [{at: [0, 0], angle: 45}]}}")
    view = patience.Session(game.deal(seed=1)).view()
    x, y = view["cards"][0]["x"] + 0.5, view["cards"][0]["y"] + 0.5
    assert [hit(view, x + across, y - 0.33) for across in (0.46, -0.46)] == [Hit("t0", 0), None]


def test_one_click_plays_a_card_onto_the_discard_or_says_why_not():
    state = patience.loads("{extends: golf, deal: {t0: 2c 2d 2h 2s 6c, t1: 3c 3d 3h 3s 9c, stock: 5c}}").deal(seed=1)
    assert clicked(state, 4).move == state.move("6c")
    assert (clicked(state, 9).cards, clicked(state, 9).reason) == ((), "9c cannot go on 5c")
    assert clicked(state, "discard") == Selection(state)


def test_a_card_that_could_leave_or_shift_waits_for_a_second_click():
    state = patience.loads("{extends: aces-up, deal: 2c 3c 9c 5h}").deal(seed=1)
    state = state.play(clicked(state, 0).move)
    assert (clicked(state, 1).targets, clicked(state, 1).choices) == ({"t0"}, (state.move("3c"),))
    assert [str(clicked(state, 1, target).move) for target in (1, "discard", "t0")] == ["3c", "3c", "3c>t0"]
    assert (clicked(state, 1, 3).cards, clicked(state, 1, 3).reason) == ((3,), None)


def test_of_several_open_stock_cards_only_the_top_one_draws():
    state = patience.loads("{extends: pyramid, stock: {open: 3}, deal: {stock: 2c 3c 4c}}").deal(seed=1)
    view = patience.Session(state).view()
    stock = next(place for place in view["places"] if place["id"] == "stock")
    assert clicked(state, hit(view, stock["x"] + 0.1, stock["y"] + 0.5)).move == state.move("draw")
    assert clicked(state, stock["cards"][-2]).cards == (stock["cards"][-2],)


def test_a_draw_is_offered_when_a_second_click_would_take_the_open_stock_card():
    text = "{extends: pyramid, stock: {open: true}, reserve: {shape: piles, cards: [0, 0]}, deal: {stock: Kh}}"
    state = patience.loads(text, overrides={"shifts": [{"from": "stock", "to": "reserve"}]}).deal(seed=1)
    top = state.cards_at("stock")[-1]
    assert clicked(state, top.index, top.index).move == Move.remove(top)
    assert texts(Selection(state).choices) == "draw"


def test_a_custom_move_is_never_made_by_picking_its_cards():
    def moves(self, state):
        first, second = state.free_cards[:2]
        return [Move.custom("burn", first), Move.custom("swap", first, second), Move.custom("stir", to="w0")]

    state = triangle_with(plugin(moves=moves))
    first, second = (card.index for card in state.free_cards[:2])
    for clicks in ([first], [first, first], [first, "discard"], [first, second], ["w0"]):
        move = clicked(state, *clicks).move
        assert move is None or move.kind != "custom"
    assert "burn" in texts(clicked(state, first).choices)
    assert "swap" in texts(clicked(state, first, second).choices)
    assert "stir" in texts(Selection(state).choices)

"""Each rule on a position made for it, with the edges where such games usually break."""

import pytest

import patience
from tests.helpers import laid, played, plugin, refusal, shipped, texts, wander

# The ace lies under the 2 and the 3. The stock is 4h 5h 6h.
SIX = "deck: {ranks: A-6, suits: h}\ntableau: {shape: pyramid, rows: 2}\nmatch: {sum: 7}\n"


def six(cards="", **overrides):
    return laid(SIX, cards, overrides={key.replace("__", "."): value for key, value in overrides.items()})


def at(state, *places):
    return [texts(state.cards_at(place)) for place in places]


class TestLayout:
    @pytest.mark.parametrize(
        ("orientation", "exposure", "free"),
        [
            ("upright", "bottom-up", range(21, 28)),
            ("upright", "top-down", [0]),
            ("inverted", "bottom-up", [27]),
            ("inverted", "top-down", range(7)),
        ],
    )
    def test_orientation_and_exposure_are_independent(self, orientation, exposure, free):
        game = patience.load("pyramid", overrides={"tableau": {"orientation": orientation, "exposure": exposure}})
        assert [card.index for card in game.deal(seed=1).free_cards] == list(free)

    def test_a_card_is_free_when_its_own_covers_are_gone(self):
        state = laid("triangle", "Kc Kd 2c 2d 2h 2s 3c Kh").play("Kc")
        assert refusal(state, "Kh") == "Kh is covered by Kd"
        assert texts(played(state, "Kd Kh").removed) == "Kc Kd Kh"

    def test_free_when_any(self):
        assert texts(played(six(tableau__free_when="any"), "draw 3h+4h").free_cards) == "Ah 2h"

    def test_a_card_pairs_only_with_its_last_cover(self):
        state = six("Ah 6h 3h", tableau__pair_with_cover=True)
        assert refusal(state, "Ah 6h") == "Ah is covered by 6h and 3h"
        assert "Ah+6h" in texts(played(state, "draw draw 3h+4h").moves())
        assert "Ah+6h" not in texts(played(six("Ah 6h 3h"), "draw draw 3h+4h").moves())

    def test_a_picture_of_a_pyramid_is_a_pyramid(self):
        drawn = six(tableau={"shape": "picture", "picture": " o\no o"})
        assert drawn.game.places == six().game.places
        assert drawn.game.places[0].covered_by == ("t1", "t2")


class TestFaceDown:
    @pytest.mark.parametrize(
        ("name", "down"), [("pyramid-thirteen", 21), ("doublets-ii", 36), ("the-wish", 24), ("patient-pairs", 39)]
    )
    def test_a_layout_card_is_face_down_just_while_it_is_covered(self, name, down):
        def in_layout(state):
            return {card for card in state.deal if state.place_of(card)[0] == "t"}

        start = shipped(name).deal(seed=1)
        assert sum(not start.is_face_up(card) for card in in_layout(start)) == down
        for state in wander(start, 40):
            assert all(state.is_face_up(card) == (card in state.free_cards) for card in in_layout(state))

    def test_a_face_down_card_cannot_pair_with_its_cover(self):
        state = played(six("Ah 6h 3h", tableau={"pair_with_cover": True, "face_down": True}), "draw draw 3h+4h")
        assert refusal(state, "Ah 6h") == "Ah is not showing"

    def test_a_pile_that_slides_stays_face_down(self):
        text = SIX.replace("pyramid, rows: 2", "piles, cards: [1, 1, 3], face_down: true") + "gaps: {steps: slide}"
        state = laid(text, "Ah 6h 2h 3h 4h").play("Ah 6h")
        assert [state.is_face_up(card) for card in state.cards_at("t0")] == [False, False, True]


class TestStock:
    def test_no_stock(self):
        state = shipped("giza").deal(seed=1)
        assert refusal(state, "draw") == "this game has no stock"
        assert {place.zone for place in state.game.places} == {"tableau", "reserve", "discard"}

    def test_the_last_card_is_drawn_and_can_be_played(self):
        state = played(six("2h Ah 3h"), "draw draw draw")
        assert (texts(state.moves()), state.status) == ("Ah+6h", "playing")
        assert refusal(state, "draw") == "the stock is empty, and this game has no redeal"

    def test_a_redeal_turns_the_waste_over_and_draws_nothing(self):
        state = played(six(stock__redeals=1), "draw " * 4)
        assert (at(state, "stock", "w0"), state.redeals_left) == (["6h 5h 4h", ""], 0)
        assert refusal(played(state, "draw " * 3), "draw") == "the stock is empty, and no redeal is left"

    def test_an_empty_waste_cannot_be_redealt(self):
        state = played(
            six(stock__redeals="unlimited", win__leave=0, match=[{"alone": "4-6"}]), "draw 4h draw 5h draw 6h"
        )
        assert (state.moves(), state.status) == ((), "lost")

    def test_a_short_last_draw(self):
        assert at(played(six(stock__draw=2), "draw draw"), "stock", "w0") == ["", "4h 5h 6h"]

    def test_an_open_stock_shows_one_card(self):
        state = six(stock__open=True)
        assert texts(state.moves()) == "3h+4h draw"
        assert [state.is_face_up(card) for card in state.cards_at("stock")] == [False, False, True]

    def test_gathering_gives_out_the_last_pile_first_and_deals(self):
        state = played(six(waste__piles=2, stock__redeals=1), "draw draw")
        assert at(state, "w0", "w1") == ["4h 6h", "5h"]
        assert at(state.play("draw"), "w0", "w1", "stock") == ["5h", "4h", "6h"]


class TestWaste:
    def test_beneath(self):
        assert "4h+3h" in texts(played(six("Ah 2h 6h 3h 4h", waste__pairs_with="beneath"), "draw draw").moves())
        assert refusal(played(six("Ah 2h 6h 3h 4h"), "draw draw"), "3h 4h") == "3h is covered by 4h"

    def test_bottom_free(self):
        assert texts(played(six(waste__bottom_free=True), "draw draw draw").free_cards) == "2h 3h 6h 4h"

    def test_pairs_with_limits_partners_but_not_going_alone(self):
        state = six(waste__pairs_with="reserve", match=[{"sum": 7}, {"alone": 4}]).play("draw")
        assert texts(state.moves()) == "4h draw"
        assert refusal(state, "3h 4h").endswith("a waste card pairs only with the reserve")


class TestStatus:
    def test_a_win_ends_the_moves(self):
        state = played(six(), "draw 3h+4h draw 2h+5h draw Ah+6h")
        assert (state.status, state.moves()) == ("won", ())
        assert refusal(state, "draw") == "the game is already won"

    @pytest.mark.parametrize("redeals", ["unlimited", 2, 1_000_000])
    @pytest.mark.parametrize("plugins", [None, "forced-moves"])
    def test_a_fruitless_stock_is_lost_once_it_has_all_been_seen(self, redeals, plugins):
        state = played(six("6h Ah 2h 3h 4h", stock__redeals=redeals, match=[{"sum": 11}], plugins=plugins), "draw draw")
        assert state.status == "playing"
        state = state.play("draw")
        assert (state.status, texts(state.moves())) == ("lost", "draw")
        assert state.play("draw").status == "lost"

    def test_a_plugin_that_waits_for_the_last_pass_is_not_lost(self):
        waits = plugin(allow_move=lambda self, state, move: move.kind == "stock" or state.redeals_left == 0)
        state = laid(SIX + "stock: {redeals: 5}\nplugins: mine", "", plugins=[waits])
        assert played(state, "draw draw draw").status == "playing"

    def test_a_stock_with_a_use_is_not_lost(self):
        state = played(six(stock__redeals=1), "draw draw draw")
        assert (texts(state.moves()), state.status) == ("draw", "playing")

    def test_leave_never_counts_undealt_cards(self):
        state = played(six(win__leave=4), "draw 3h+4h")
        assert [state.status, played(state, "draw draw").status] == ["playing", "won"]


class TestGaps:
    GRID = "deck: {ranks: A-6, suits: h}\ntableau: {shape: grid, rows: 2, columns: 2}\nmatch: {sum: 3}\n"

    @pytest.mark.parametrize(
        ("steps", "after"),
        [
            ("stock", ["5h", "3h", "4h", "6h"]),
            ("slide, stock", ["3h", "4h", "5h", "6h"]),
            ("slide-up, stock", ["4h", "3h", "5h", "6h"]),
        ],
    )
    def test_steps(self, steps, after):
        state = laid(f"{self.GRID}gaps: {{steps: [{steps}]}}", "Ah 3h 4h 2h").play("Ah 2h")
        assert at(state, "t0", "t1", "t2", "t3") == after

    def test_on_stock_is_legal_only_when_it_changes_something(self):
        state = laid(f"{self.GRID}gaps: {{steps: stock, when: on-stock}}", "")
        assert refusal(state, "draw") == "there is no gap to close or fill now"
        assert at(state.play("Ah 2h"), "t0") + at(played(state, "Ah+2h draw"), "t0") == ["", "5h"]

    def test_touching_does_not_wrap_round_an_edge(self):
        state = laid("monte-carlo", "2c 3c 4c 5c Ac Ad")
        assert refusal(state, "Ac Ad") == "Ac and Ad do not touch"

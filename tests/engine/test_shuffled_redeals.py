"""A shuffled redeal tells the player nothing, and nor does a short stock."""

import pytest

import patience
from patience.engine import sight
from patience.engine.game import inside
from patience.session import events, view
from patience.survey.players import blindfolded
from patience.testing import check_game
from tests.helpers import played, table, texts

RULES = "match: [{sum: 13}]\nstock: {shuffle: true, redeals: 2, %s}\n"
STOCK = "2c 3c 4c 5c 6c"


def redealt():
    return played(table(RULES % "cards: 5, draw: 5", "Kc", stock=STOCK), "draw draw")


def game(stock, more=""):
    return patience.loads(RULES % stock + "tableau: {shape: piles, count: 3}\n" + more)


def test_each_pass_has_a_pinned_order_and_is_listed_by_index():
    state = redealt()
    assert texts(state.cards_at("stock")) == "3c 4c 2c 6c 5c"
    assert texts(played(state, "draw draw").cards_at("stock")) == "5c 3c 6c 2c 4c"
    assert next(p["cards"] for p in patience.Session(state).view()["places"] if p["id"] == "stock") == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("stock", "more"),
    [
        ("cards: 7, draw: 2", ""),
        ("cards: 7, open: 2", ""),
        ("cards: 3, open: 3", ""),
        ("cards: 8", "waste: {piles: 3}"),
        ("cards: 3", "waste: {piles: 3}"),
        ("cards: 7, open: true", "waste: {piles: 2}\ngaps: {steps: [stock]}"),
        ("cards: 5, deal_to: tableau", ""),
        ("cards: 6", "tokens: {up: {cards: A-6, ticks: move, repeats: true, then: {rank: 1}}}"),
    ],
)
def test_shuffled_games_conform(stock, more):
    check_game(game(stock, more), seeds=range(3))


def test_the_status_does_not_foresee_a_shuffle():
    rules = RULES % "cards: 4, draw: 2" + "waste: {piles: 2}"
    others = ("2c", "3c", "4c", "5c", "8c", "9c", "Tc", "Jc")
    assert {table(rules, f"6d {card}", stock="7h Kc Kd Kh").play("draw").status for card in others} == {"playing"}


def test_a_player_is_shown_neither_the_order_nor_the_next_one():
    state = redealt()
    assert texts(blindfolded(state).cards_at("stock")) == STOCK
    samples = [blindfolded(state, patience.Rng(seed)) for seed in range(6)]
    assert len({sample.cards_at("stock") for sample in samples}) > 3
    assert len({inside(own)[0].secret for own in (state, *samples)}) == 7


def test_a_player_is_not_shown_which_cards_are_out_of_play():
    one, other = (table("match: [{sum: 13}]\nstock: {cards: 2}", "6d", stock=cards) for cards in ("7h 7s", "Kc Kd"))
    assert blindfolded(one).deal == blindfolded(other).deal


@pytest.mark.parametrize("module", [events, view])
def test_the_conformance_suite_catches_the_true_order(module, monkeypatch):
    monkeypatch.setattr(module, "listed_piles", lambda rules, at: at.piles)
    with pytest.raises(AssertionError, match=r"away|do not lead"):
        check_game(game("cards: 7"))


def test_the_conformance_suite_catches_events_that_come_in_the_true_order(monkeypatch):
    def telling(before, after, trail, backwards=False):
        stock = inside(after)[1].piles[inside(after)[0].rules.layout.stock]
        depths = sight.listed_piles(inside(after)[0].rules, inside(after)[1])[inside(after)[0].rules.layout.stock]
        idle = [patience.Event("move", card, "stock", "stock", depths.index(card)) for card in stock]
        return events.events_between(before, after, trail, backwards) + idle * (
            after.redeals_made > before.redeals_made
        )

    monkeypatch.setattr("patience.session.session.events_between", telling)
    with pytest.raises(AssertionError, match="order of a shuffled stock"):
        check_game(game("cards: 7"))

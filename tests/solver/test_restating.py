"""`check_game` holds what a plugin tells the solver against what its hooks do."""

import pytest

import patience
from patience.testing import check_game
from tests.helpers import plugin

GAME = """
deck: {ranks: A-6, suits: [h, s], count: %d}
tableau: {shape: pyramid, rows: 3}
reserve: {shape: piles, count: 1, cards: 0}
match: [{sum: 7}]
plugins: [mine]
"""
TRUTH = {"shifts": [{"from": "tableau", "to": "reserve"}]}


def game_with(tables, decks):
    def moves(self, state):
        tableau = [card for place in state.game.places if place.zone == "tableau" for card in state.cards_at(place.id)]
        cards = [card for card in state.free_cards if card in tableau and not state.cards_at("r0")]
        return [patience.Move.shift(card, "r0") for card in cards]

    return patience.loads(GAME % decks, plugins=[plugin(moves=moves, tables=lambda self: tables)])


@pytest.mark.parametrize("decks", [1, 2])
def test_true_tables_pass(decks):
    game = game_with(TRUTH, decks)
    assert patience.solve(game.deal(0)).solver == "kernel"
    check_game(game)


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize(
    "tables",
    [
        {"shifts": [{"from": "waste", "to": "reserve"}]},
        {"shifts": [{"from": ["tableau", "waste"], "to": "reserve"}]},
        {"shifts": [{"from": "tableau", "to": "reserve", "cards": "A-2"}]},
        {"shifts": [{"from": "tableau", "to": "reserve", "onto": "any"}]},
        TRUTH | {"last_cards": "reserve"},
    ],
)
def test_wrong_tables_are_caught(tables, decks):
    with pytest.raises(AssertionError, match="`patience_tables`"):
        check_game(game_with(tables, decks))

"""`gather`, `stock.spare`, `stock.last_cards` and `win.homes`, from a file and from the plugins that give them."""

import pytest
from patience._plugins.parking import Parking

import patience
from patience.engine.game import rules_of

TRAY = """
deck: {ranks: A-2}
tableau: {shape: grid, rows: 1, columns: 6}
reserve: {shape: piles, count: 3, cards: 0}
gather: {at: reserve, ranks: same, pauses: true}
deal: Ac Ad Ah 2c 2d 2h As 2s
win: {clear: [tableau, reserve]}
"""
BY_KEYS = {
    "elevens": "{extends: elevens-too, match: [sum: 11], reserve: {shape: piles, count: 3, cards: 0}, "
    "gather: {at: reserve, cards: J-K, ranks: different}}",
    "eight-cards": "{extends: eight-cards, plugins: {spare-draws: null}, "
    "reserve: {shape: piles, count: 1, cards: 0}, stock: {spare: {at: r0, draws: 2}}}",
    "baroness": "{extends: baroness, plugins: {last-cards: null}, stock: {last_cards: reserve}}",
}


def played(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def refusal(state, move):
    with pytest.raises(patience.IllegalMove) as caught:
        state.play(move)
    return caught.value.code, " ".join(map(str, caught.value.cards))


def test_gathered_cards_leave_when_the_last_place_is_filled():
    state = played(patience.loads(TRAY).deal(), "Ac>r0 Ad>r2")
    assert not state.removed
    assert refusal(state, "2c>r1") == ("cannot-gather", "2c Ac Ad")
    assert refusal(state, "Ac>r1") == ("not-playable", "Ac")
    assert refusal(state, "draw") == ("paused", "")
    state = state.play("Ah>r1")
    assert (" ".join(map(str, state.removed)), state.score) == ("Ac Ah Ad", 3)
    assert played(state, "2c>r0 2d>r1 2h>r2").status == "won"


@pytest.mark.parametrize("at", ["[r0]", "[r0, r1]", "[t0, t1]"])
def test_gather_needs_empty_reserve_places(at):
    with pytest.raises(patience.VariantError, match="two or more reserve places that are dealt no card"):
        patience.loads(TRAY, overrides=[f"gather.at={at}", "reserve.cards=[0, 1, 0]"])


def test_spare_draws_need_an_empty_place_and_run_out():
    game = patience.loads(
        "{deck: {ranks: K}, tableau: {shape: grid, rows: 1, columns: 1}, reserve: {shape: piles, count: 1, cards: 0}, "
        "match: [alone: K], stock: {spare: {at: r0, draws: 2}}, deal: Kc Kd Kh Ks}"
    )
    assert refusal(game.deal().play("draw"), "draw") == ("spare-taken", "")
    assert refusal(played(game.deal(), "draw Kd draw Kh"), "draw") == ("no-spare-draws", "")


def test_homes_are_a_second_way_to_win():
    game = patience.loads(
        "{deck: {cards: [Ac, Ad, Kc]}, tableau: {shape: grid, rows: 1, columns: 3}, match: [same: rank], "
        "shifts: [to: t0], win: {score: 99, homes: {K: t0}}, deal: Ac Ad Kc}"
    )
    assert [played(game.deal(), line).status for line in ("Ac+Ad", "Ac+Ad Kc>t0")] == ["playing", "won"]
    assert patience.solve(game.deal()).verdict == "win"


@pytest.mark.parametrize("name", BY_KEYS)
def test_a_file_says_what_a_plugin_does(name):
    for seed in range(5):
        one, other = patience.load(name).deal(seed), patience.loads(BY_KEYS[name]).deal(seed)
        rng = patience.Rng(seed)
        while one.status == "playing":
            assert list(map(str, one.moves())) == list(map(str, other.moves()))
            move = str(rng.choice(one.moves()))
            one, other = one.play(move), other.play(move)
        assert (one.status, one.removed) == (other.status, other.removed)


def test_two_of_the_plugins_together_stay_in_the_core():
    game = patience.loads("{extends: elevens, plugins: [spare-draws, last-cards]}")
    assert not rules_of(game).hooks
    assert patience.solve(game.deal(1)).solver == "kernel"


def test_the_solver_heeds_a_veto_that_a_subclass_adds():
    class Grounded(Parking):
        name = "grounded"

        @patience.hookimpl
        def patience_allow_move(self, move):
            return "Ks" not in map(str, move.cards)

    game = patience.loads("{extends: elevens, plugins: {parking: null, grounded: {}}}", plugins=[Grounded])
    found = patience.solve(game.deal(1), node_limit=2000)
    assert (found.solver, found.moves) == ("reference", ())
    assert patience.solve(patience.load("elevens").deal(1)).verdict == "win"

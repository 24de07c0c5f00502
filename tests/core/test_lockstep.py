"""The core agrees with Python, which defines a game: in deals, moves, events, refusals, scores and what is seen."""

import json
from collections import Counter

import pytest

import patience
from patience.core.scope import why_not_core
from patience.engine.game import rules_of
from tests.core.lockstep import Lockstep, keep_step
from tests.helpers import CODES, shipped
from tests.solver.close_games import MAKERS, close_variant, token_variant
from tests.strategies import Maker

IN_PYTHON = {"powder-keg"}
# These come from a session, from typed text, from Python's own moves or from a plugin that takes part in play.
NOT_THE_CORES = {"no-undo", "no-undos-left", "no-redo", "unreadable", "ambiguous", "no-cards", "illegal"}
EDITS = {
    "remove",
    "move",
    "add",
    "flip",
    "shuffle",
    "add_score",
    "add_redeals",
    "add_moves",
    "add_token",
    "remove_token",
}


@pytest.mark.parametrize("id", [game.id for game in patience.list_games() if game.origin == "shipped"])
def test_a_shipped_game(id):
    assert bool(why_not_core(rules_of(shipped(id)))) == (id in IN_PYTHON)
    if id not in IN_PYTHON:
        keep_step(shipped(id), 0, 12)
        keep_step(shipped(id), 1, 12)


def random_variants(seeds, wanted, steps):
    """What was put to the test in so many variants that load, and that the core takes."""
    met, played = Counter(), 0
    for seed in seeds:
        small = Maker(seed).variant(small=seed % 4 > 0, plugins=seed % 3 == 0)
        maker = token_variant if seed % 5 else MAKERS[seed // 5 % len(MAKERS)]
        text = json.dumps(close_variant(maker, seed) if seed % 5 < 2 else small)
        try:
            game = patience.loads(text)
        except patience.VariantError:
            continue
        if why_not_core(rules_of(game)):
            continue
        try:
            keep_step(game, 2 * seed, steps, met)
            keep_step(game, 2 * seed + 1, steps, met)
        except Exception as error:
            error.add_note(f"variant {seed}: {text}")
            raise
        if (played := played + 1) == wanted:
            return met
    raise AssertionError(f"only {played} variants were played")


@pytest.mark.parametrize("first", [0, 1000])
def test_random_variants(first):
    met = random_variants(range(first, first + 1000), 60, 20)
    assert EDITS | {"playing", "lost", "covered", "no-match", "wrong-place", "no-redeals"} <= set(met)


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(100_000, 600_000, 100_000))
def test_five_thousand_random_variants(first):
    met = random_variants(range(first, first + 100_000), 1000, 25)
    assert EDITS | {"playing", "won", "lost"} | (set(CODES) - NOT_THE_CORES) <= set(met)


@pytest.mark.parametrize(
    "text",
    [
        "{deck: {count: 5}, tableau: {shape: grid, rows: 10, columns: 25}, stock: {cards: 5}, match: [sum: 13]}",
        "{deck: {count: 5}, tableau: {shape: piles, count: 2, cards: 100}, stock: {cards: 55, draw: 30, redeals: 3, "
        "shuffle: true}, match: [same: suit]}",
    ],
    ids=["250 places", "255 cards"],
)
def test_the_largest_games(text):
    game = patience.loads(text)
    assert why_not_core(rules_of(game)) is None
    keep_step(game, 1, 6)


def test_a_card_from_the_supply_pairs_with_its_twin():
    game = patience.loads("""
        deck: {ranks: A-3, suits: c}
        tableau: {shape: piles, cards: [1, 1, 0]}
        match: [same: suit]
        supply: {A: 1}
        deal: Ac
        tokens: {twin: {ticks: move, then: {add: {cards: A, to: t2}}}}
    """)
    lockstep = Lockstep(game, 0, Counter())
    lockstep.play("draw")
    assert "Ac@t0+Ac@t2" in map(str, lockstep.session.state.moves())
    lockstep.compare()

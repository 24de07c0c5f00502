"""Each method of the core, and the reference search, against a search that tries everything."""

import json
import random
from collections import Counter
from contextlib import contextmanager
from itertools import takewhile
from unittest import mock

import pytest

import patience
from patience.core import shortcuts
from patience.core.library import constants
from patience.core.scope import method_of, why_not_core
from patience.engine.game import inside, moves_of, rules_of
from patience.solver import asking, by_core, reference
from patience.solver.budget import Budget
from patience.solver.building import built_deal
from tests.solver.close_games import MAKERS, close_variant, lower_variant, tiles_variant, tower_variant, wide_variant
from tests.solver.exhaustive import exhaust, score_of
from tests.strategies import Maker

BUDGET = Budget(nodes=15_000, memory=50_000_000)
AMPLE = BUDGET._replace(nodes=10**7)
METHODS = {"PT_IN_PLACE": "in place", "PT_ONTO_DISCARD": "onto the discard", "PT_OVER_PILES": "over piles"}
NAMES = METHODS | {"PT_BY_PAIRINGS": "by pairings", "PT_FROM_WASTE": "from the waste"}
# Games this small are decided long before the rollouts and restarts get a turn, unless turns are short.
TURNS = 4000, 1, 6


@contextmanager
def forced(method, turn):
    def ask(*given, **question):
        over_piles = {"method": constants().PT_OVER_PILES} if method == "PT_OVER_PILES" else {}
        return asking.ask(*given, **question, **over_piles, turn=turn)

    with mock.patch.object(by_core, "ask", ask), mock.patch.object(by_core, "method_of", return_value=method):
        yield


def replayed(state, line):
    for move in line:
        assert state.status != "won"
        assert str(move) in map(str, state.moves())
        state = state.play(move)
    return state


def check_wins(search, state, truth):
    for shortest in (False, True):
        found = search(*inside(state), shortest, AMPLE)
        assert found.verdict == truth.verdict, f"{shortest=}"
        assert (replayed(state, found.line()).status == "won") == (truth.verdict == "win"), f"{shortest=}"
        assert not shortest or len(found.line()) == (truth.shortest or 0)


def check_best_score(state, truth):
    found = by_core.best_line(*inside(state), AMPLE)
    assert (score_of(*inside(replayed(state, found.line()))), found.limit) == (truth.best_score, None)


def methods_of(game):
    rules = rules_of(game)
    return () if why_not_core(rules) else tuple(dict.fromkeys([method_of(rules), "PT_OVER_PILES"]))


def compare(state, most):
    """The verdict, once all have agreed on it, on the shortest win and on the best score; None if too hard."""
    truth = exhaust(*inside(state), most)
    if truth is None:
        return None
    case = "the reference search"
    try:
        check_wins(reference.search, state, truth)
        for method in methods_of(state.game):
            for turn in TURNS:
                case = f"{NAMES[method]}, in turns of {turn}"
                with forced(method, turn):
                    check_wins(by_core.search, state, truth)
                    if not rules_of(state.game).hooks.score:  # of whose points the core knows nothing
                        check_best_score(state, truth)
    except Exception as error:
        deal, moves = (" ".join(map(str, things)) for things in (state.deal, moves_of(state._line)))
        error.add_note(f"{case}\n{truth}\ndeal: {deal}\nafter: {moves}")
        raise
    return truth.verdict


def somewhere_in(game, seed):
    """The deal, a position soon after it, or one near the end of a game; always the last if the deck is large."""
    rng, states = random.Random(seed), [game.deal(seed)]
    late = len(states[0].deal) > 30 or rng.random() < 0.25
    for _ in range(150 if late else rng.choice([0, 0, 0, 2, 5, 9])):
        if states[-1].status == "playing":
            moves = states[-1].moves()
            removals = [move for move in moves if move.kind == "remove" and late]
            states.append(states[-1].play(rng.choice(removals or moves)))
    return states[max(0, len(states) - rng.randint(5, 12))] if late else states[-1]


def traits(game):
    """What a case puts to the test."""
    rules, methods = rules_of(game), methods_of(game)
    for method in methods:
        yield NAMES[method] + ", wide" * (rules.layout.card_count > 63)
        yield from (f"{NAMES[method]}, {key}" for key in GOALS_AND_JOKERS if key in rules.features)
    if methods:
        alike = shortcuts.alike(rules)
        held = {
            "alike": len({*alike}) < len(alike),
            "eager": shortcuts.eager(rules) and any(rules.matching.alone),
            **{name: getattr(shortcuts, name)(rules) for name in SHORTCUTS[2:]},
            "only_lower": shortcuts.only_lower(rules),
            "plain_rows": shortcuts.only_lower(rules) and shortcuts.plain_rows(rules),
            "removals_come_first": shortcuts.only_lower(rules) and shortcuts.removals_come_first(rules),
            "win.score": rules.goal.score is not None,
            "gather": rules.gather,
            "homes": rules.goal.homes,
            "last_cards": rules.stock.last_cards,
            "spare": rules.stock.spare,
            "discard redealt": rules.stock.redeals_discard,
            **{key: key in rules.features for key in STRICT},
        }
        yield from (name for name, holds in held.items() if holds)


STRICT = "shape.open_side", "match.top", "shifts.keep", "forced", "supply", "tokens"
GOALS_AND_JOKERS = "win.remove", "win.within", "deck.jokers"
SHORTCUTS = "alike", "eager", "top_only", "counted", "needs_partners", "keeps_columns", "fills_up", "buries_rows"
TRAITS = [
    *(name + more for name in METHODS.values() for more in ("", ", wide", *(f", {key}" for key in GOALS_AND_JOKERS))),
    *SHORTCUTS,
    *("win.score", "gather", "homes", "last_cards", "spare", "discard redealt", *STRICT),
]


def compare_many(seeds, most, makers=MAKERS):
    """How many wins and losses put each trait to the test."""
    tested = Counter()
    for seed in seeds:
        text = json.dumps(close_variant(makers[seed % len(makers)], seed))
        try:
            game = patience.loads(text)
            states = [somewhere_in(game, 3 * seed + deal) for deal in range(3)]
        except patience.VariantError:
            continue
        for state in states:
            try:
                verdict = compare(state, most) if state.status != "won" else None
            except Exception as error:
                error.add_note(f"seed {seed}: {text}")
                raise
            tested.update((trait, verdict) for trait in traits(game))
    return tested


def scarce(tested, names, least):
    return {(name, end): tested[name, end] for name in names for end in ("win", "loss") if tested[name, end] < least}


@pytest.mark.parametrize("first", range(0, 180, 60))
def test_the_searches_agree(first):
    assert not scarce(compare_many(range(first, first + 60), 400), METHODS.values(), 2)


@pytest.mark.sweep
def test_the_searches_agree_on_thousands_of_variants():
    assert not scarce(compare_many(range(1000, 7000), 1000), TRAITS, 10)


@pytest.mark.parametrize("count", [20, pytest.param(500, marks=pytest.mark.sweep)])
def test_the_searches_agree_where_the_lower_card_leaves(count):
    assert not scarce(
        compare_many(range(count), 1500, [lower_variant]), ["only_lower", "plain_rows", "removals_come_first"], 3
    )


def test_the_searches_agree_where_the_waste_is_laid_on_the_layout():
    assert not scarce(compare_many(range(20), 1500, [tower_variant]), ["from the waste"], 8)


def test_the_search_from_the_waste_agrees_with_that_over_piles_on_larger_decks():
    smaller = {"deck": {"ranks": "4-10", "count": 1}, "tableau": {"shape": "piles", "count": 9}}
    game = patience.load("eiffel-tower", overrides=smaller)
    verdicts = Counter()
    for state in map(game.deal, range(400)):
        with forced("PT_FROM_WASTE", 6):
            found = by_core.search(*inside(state), False, AMPLE)
        with forced("PT_OVER_PILES", 4000):
            theirs = by_core.search(*inside(state), False, BUDGET._replace(nodes=200_000)).verdict
        assert theirs in (found.verdict, "unknown")
        assert (replayed(state, found.line()).status == "won") == (found.verdict == "win")
        verdicts[theirs] += found.nodes > 20
    assert min(verdicts["win"], verdicts["loss"]) > 3


def test_the_searches_agree_on_tiles():
    assert not scarce(compare_many(range(15), 400, [tiles_variant]), ["by pairings"], 10)


@pytest.mark.parametrize("count", [25, pytest.param(1000, marks=pytest.mark.sweep)])
def test_the_search_by_pairings_agrees_with_that_over_piles_on_larger_tables(count):
    decided = Counter()
    for seed in range(count):
        game = patience.loads(json.dumps(tiles_variant(Maker(seed), pairs=(12, 24))))
        assert method_of(rules_of(game)) == "PT_BY_PAIRINGS"
        for state in map(game.deal, range(8)):
            found = by_core.search(*inside(state), False, AMPLE)
            assert (replayed(state, found.line()).status == "won") == (found.verdict == "win"), seed
            if found.verdict != "win":
                with forced("PT_OVER_PILES", 4000):
                    theirs = by_core.search(*inside(state), False, BUDGET._replace(nodes=100_000)).verdict
                assert (found.verdict, theirs) in (("loss", "loss"), ("loss", "unknown")), seed
            decided[found.verdict, found.nodes > 200] += 1
    assert min(decided[verdict, True] for verdict in ("win", "loss")) >= count // 10


@pytest.mark.parametrize("seeds", [(471, 547, 548), pytest.param(range(600), marks=pytest.mark.sweep)])
def test_the_search_by_pairings_loses_no_deal_that_was_built_to_be_won(seeds):
    """Under these matches, a card's mates need not match each other."""
    verdicts = Counter()
    for seed in seeds:
        variant = tiles_variant(Maker(seed), pairs=(8, 20)) | {"win": None}
        matches = {"sum": len(variant["deck"]["faces"]) + 1}, {"apart": 1}, [{"apart": 1}, {"same": "rank"}]
        game = patience.loads(json.dumps(variant | {"match": matches[seed % 3]}))
        rules = rules_of(game)
        assert method_of(rules) == "PT_BY_PAIRINGS"
        for faces in takewhile(bool, (built_deal(rules, number) for number in range(70))):
            state = game.deal(cards=[rules.deck.alphabet.names[face] for face in faces])
            verdicts[by_core.search(*inside(state), False, BUDGET._replace(nodes=3000)).verdict] += 1
    assert verdicts["loss"] == 0
    assert verdicts["win"] >= 20 * len(seeds)


def test_the_search_by_pairings_takes_cards_that_a_host_has_moved():
    verdicts = Counter()
    for seed in range(30):
        session = patience.Session(patience.loads(json.dumps(tiles_variant(Maker(seed)))).deal(seed))
        session.intervene("shuffle", lambda edit: edit.shuffle("tableau"))
        card = session.state.cards_at("t0")[0]
        session.intervene(
            "hand", lambda edit, card=card: edit.move(card, "t2") if card.index % 5 else edit.remove(card)
        )
        verdicts[compare(session.state, 400)] += 1
    assert min(verdicts["win"], verdicts["loss"]) > 3


def test_the_searches_agree_when_the_reference_changes_lines_at_every_step(monkeypatch):
    monkeypatch.setattr(reference, "FIRST_TRY", 0)
    monkeypatch.setattr(reference, "_TURN", 1)
    assert not scarce(compare_many(range(240, 296), 400), ["over piles"], 10)


def test_a_win_that_comes_too_late_is_a_loss_in_a_game_with_twins():
    game = patience.loads(
        "{deck: {ranks: A-2, count: 2}, tableau: {shape: pyramid, rows: 4}, match: [alone: A-2], win: {within: 9}}"
    )
    assert patience.solve(game.deal(0)).verdict == "loss"


def test_a_stock_that_is_drawn_onto_the_discard_may_score_from_a_plugins_places():
    game = patience.loads("""
        deck: {ranks: A-3}
        tableau: {shape: piles, cards: [1, 1, 2, 1], columns: 2, pair_with_cover: true}
        reserve: {shape: piles, cards: [0, 1, 0]}
        match: [{same: suit, onto: discard}, {same: rank, onto: discard}]
        stock: {deal_to: discard, opening_draw: true}
        win: {clear: [tableau, stock]}
        plugins: [last-cards]
    """)
    state = replayed(game.deal(cards="3d 2d Ad 2h 2c Ac 3h Ah 3s As 3c 2s"), ["3d", "2d", "2c", "2h"])
    assert state.score + patience.best_score(state).score == 8


def test_a_move_limit_decides_a_game_that_is_too_hard_without_it():
    assert compare_many([1594], 800, [wide_variant])["in place, win.within", "loss"]


def test_an_early_mistake_does_not_hold_the_reference_search_up(monkeypatch):
    state = patience.load("deck").deal(9)
    assert reference.search(*inside(state), False, BUDGET).verdict == "win"
    monkeypatch.setattr(reference, "FIRST_TRY", BUDGET.nodes)
    assert reference.search(*inside(state), False, BUDGET).verdict == "unknown"


@pytest.mark.parametrize("gaps", [["slide-up", "stock"], ["stock"]])
def test_the_searches_agree_where_pairs_must_touch(gaps):
    small = {"deck.ranks": "A-3", "tableau.rows": 2, "tableau.columns": 4, "gaps.steps": gaps}
    game = patience.load("weddings", overrides=small)
    assert {compare(game.deal(seed), 15_000) for seed in range(40)} == {"win", "loss"}


@pytest.mark.parametrize("game", ["triangle", "treize", "relaxed-pyramid", "pharaohs", "cheops", "red-and-black"])
def test_the_core_agrees_with_the_reference_search_late_in_full_games(game):
    game, decided = patience.load(game), 0
    for seed in range(12):
        state = game.deal(seed)
        for _ in range(3 * seed + 4):
            state = state.play(state.moves()[0]) if state.moves() else state
        verdict = reference.search(*inside(state), False, BUDGET._replace(nodes=3000)).verdict
        decided += verdict != "unknown"
        assert verdict in ("unknown", patience.solve(state).verdict)
    assert decided > 3

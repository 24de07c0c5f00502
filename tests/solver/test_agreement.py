"""The kernel against the reference search, and that against a search with no shortcuts."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import patience
from patience.engine.game import inside, moves_of, rules_of
from patience.solver import reference
from patience.solver.budget import Budget
from patience.solver.solving import choose
from tests.strategies import games

BUDGET = Budget(nodes=15_000, memory=350_000_000)


def compare(state, nodes=BUDGET.nodes):
    """The verdict, once every search has agreed on it and on the length of the shortest win; None if too hard."""
    plain = reference.search(*inside(state), True, BUDGET._replace(nodes=nodes), shortcuts=False)
    if plain.verdict == "unknown":
        return None
    for search in {reference.search, choose(rules_of(state.game))[2]}:
        for shortest in (False, True):
            found = search(*inside(state), shortest, BUDGET._replace(nodes=10**6))
            case = (
                search.__module__,
                shortest,
                state.game._source.key,
                " ".join(map(str, state.deal)),
                moves_of(state._line),
            )
            assert found.verdict == plain.verdict, case
            end = state
            for move in found.line():
                assert str(move) in map(str, end.moves()), case
                end = end.play(move)
            assert (end.status == "won") == (found.verdict == "win"), case
            assert not shortest or len(found.line()) == len(plain.line()), case
    return plain.verdict


def somewhere_in(game, seed):
    rng = random.Random(seed)
    state = game.deal(seed)
    for _ in range(rng.choice([0, 0, 0, 2, 5, 9])):
        state = state.play(rng.choice(state.moves())) if state.moves() else state
    return state


def compare_across_keys(variants, examples, nodes=BUDGET.nodes):
    verdicts = Counter()

    @settings(max_examples=examples)
    @given(variants, st.integers(0, 1000))
    def compare_one(game, seed):
        verdicts[compare(somewhere_in(game, seed), nodes)] += 1

    compare_one()
    assert min(verdicts["win"], verdicts["loss"]) >= examples / 20, verdicts
    assert verdicts[None] < examples / 2, verdicts


def test_the_searches_agree_across_all_keys():
    compare_across_keys(games(small=True, plugins=True), 30, nodes=1500)


def fixed_variant(rng):
    """Cards stay in place, as the kernel needs, and the matches fit the deck, so that many deals are close."""
    pick = rng.choice
    top = pick([3, 4, 4, 5, 5])
    suits, count = pick([("cdhs", 1), ("cdhs", 1), ("cdh", 1), ("hs", 2), ("hs", 1)])
    covered = {"pair_with_cover": rng.random() < 0.3, "face_down": rng.random() < 0.1}
    rows = covered | {"exposure": pick(["bottom-up", "top-down"]), "free_when": pick(["all", "all", "all", "any"])}
    shapes = [
        {"shape": "pyramid", "rows": pick([3, 3, 4]), "orientation": pick(["upright", "inverted"])} | rows,
        {"shape": "pyramid", "rows": pick([3, 4])} | rows,
        {"shape": "picture", "picture": pick(["o.o.o\n.o.o\no.o.o", "..o\n.o.o\no.o.o\n.o.o", "o.o\no.o\n.o"])} | rows,
        {"shape": "piles", "cards": [pick([1, 2, 3]) for _ in range(pick([2, 3, 4]))], "columns": 2} | covered,
        {"shape": "grid", "rows": pick([2, 3]), "columns": 3},
    ]
    thirteens = [{"sum": top}, {"alone": [top]}]
    match = pick(
        [
            *[thirteens] * 6,
            [{"sum": top + 1}],
            [{"same": "rank"}],
            [{"same": "rank"}, {"apart": 1}],
            [{"sum": top + 1}, {"alone": [1]}],
            [{"sum": top + 2, "size": "any"}, {"alone": [top]}],
            [{"run": 3, "wrap": True}, {"same": "rank"}],
            [{"same": "suit", "size": pick([2, 3, "any"])}],
            [{"group": [[1, 2], [1, 2], 3]}, *thirteens],
        ]
    )
    conditions = pick([{}] * 8 + [{"suits": s} for s in ("same", "different", "same-colour", "different-colour")])
    conditions = conditions | pick([{}] * 8 + [{"places": "touching"}, {"places": "same-line"}])
    zones = ["tableau", "reserve", "stock", "waste"]
    return {
        "deck": {"ranks": list(range(1, top + 1)), "suits": list(suits), "count": count},
        "tableau": pick(shapes),
        "reserve": pick([[], [], [], {"shape": "piles", "cards": [2, 1]}]),
        "match": [match[0] | conditions, *match[1:]],
        "stock": {
            "draw": pick([1, 1, 1, 2, 3]),
            "redeals": pick([0, 0, 1, 2, "unlimited"]),
            "open": rng.random() < 0.4,
            "opening_draw": rng.random() < 0.3,
            "deal_to": pick(["waste"] * 15 + ["none"]),
        },
        "waste": {
            "piles": pick([1] * 12 + [2]),
            "bottom_free": rng.random() < 0.2,
            "pairs_with": pick([["any"], ["tableau"], ["any", "beneath"], rng.sample([*zones, "beneath"], 3)]),
        },
        "win": {"clear": pick([zones[:1], zones[:1], zones, rng.sample(zones, 2)]), "leave": pick([0, 0, 0, 0, 1, 2])},
        "plugins": pick([{}] * 9 + [{"one-colour": {"except_ranks": [1]}}]),
    }


def compare_many(seeds):
    verdicts = Counter()
    for seed in seeds:
        try:
            game = patience.loads(json.dumps(fixed_variant(random.Random(seed))))
        except patience.VariantError:
            continue
        verdicts.update((choose(rules_of(game))[0], compare(somewhere_in(game, 4 * seed + deal))) for deal in range(4))
    assert min(verdicts["kernel", "win"], verdicts["kernel", "loss"]) > len(seeds) / 2


@pytest.mark.parametrize("first", [0, 40])
def test_the_searches_agree_where_cards_stay_in_place(first):
    compare_many(range(first, first + 40))


def test_the_searches_agree_when_the_reference_changes_lines_at_every_step(monkeypatch):
    monkeypatch.setattr(reference, "FIRST_TRY", 0)
    monkeypatch.setattr(reference, "_TURN", 1)
    compare_many(range(80, 120))


def test_an_early_mistake_does_not_hold_the_reference_search_up(monkeypatch):
    state = patience.load("deck").deal(9)
    assert reference.search(*inside(state), False, BUDGET).verdict == "win"
    monkeypatch.setattr(reference, "FIRST_TRY", BUDGET.nodes)
    assert reference.search(*inside(state), False, BUDGET).verdict == "unknown"


@pytest.mark.sweep
@pytest.mark.parametrize("first", range(1000, 5000, 500))
def test_the_searches_agree_on_thousands_of_variants(first):
    compare_many(range(first, first + 500))


@pytest.mark.sweep
def test_the_searches_agree_across_all_keys_at_length():
    compare_across_keys(games(small=True), 1500)


@pytest.mark.parametrize("gaps", [["slide-up", "stock"], ["stock"]])
def test_the_searches_agree_where_pairs_must_touch(gaps):
    small = {"deck.ranks": "A-3", "tableau.rows": 2, "tableau.columns": 4, "gaps.steps": gaps}
    game = patience.load("weddings", overrides=small)
    assert {compare(game.deal(seed)) for seed in range(40)} == {"win", "loss"}


@pytest.mark.parametrize("game", ["triangle", "treize", "relaxed-pyramid", "pharaohs", "cheops", "red-and-black"])
def test_the_kernel_agrees_with_the_reference_search_late_in_full_games(game):
    game, decided = patience.load(game), 0
    for seed in range(12):
        state = game.deal(seed)
        for _ in range(3 * seed + 4):
            state = state.play(state.moves()[0]) if state.moves() else state
        verdict = reference.search(*inside(state), False, BUDGET._replace(nodes=3000)).verdict
        decided += verdict != "unknown"
        assert verdict in ("unknown", patience.solve(state).verdict)
    assert decided > 3

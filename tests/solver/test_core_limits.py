"""At the edge of its memory and of its sizes, the core gives a true answer or none. `make sanitize` runs these too."""

import json

import pytest

import patience
from patience.engine.game import inside
from patience.solver import asking, by_core
from patience.solver.budget import Budget
from tests.helpers import shipped
from tests.solver.exhaustive import score_of
from tests.solver.test_agreement import forced, methods_of, replayed

PAIRS = {"match": [{"same": "rank"}]}
GOLF = {"match": [{"apart": 1, "wrap": True, "onto": "discard"}], "stock": {"deal_to": "discard"}}


def answers(state, budget):
    """By each method: the verdict, the length of the shortest win and the best score, where each is proved."""
    for method in methods_of(state.game):
        with forced(method, 100):
            for shortest in (False, True):
                found = by_core.search(*inside(state), shortest, budget)
                assert (replayed(state, found.line()).status == "won") == bool(found.line())
                assert (found.verdict == "unknown") == bool(found.limit)
                if not found.limit:
                    yield ("shortest", len(found.line())) if shortest else ("verdict", found.verdict)
            found = by_core.best_line(*inside(state), budget)
            end = replayed(state, found.line())
            if not found.limit:
                yield "best score", score_of(*inside(end))


@pytest.mark.parametrize("game", ["triangle", "pyramid-microsoft", "golf", "nestor", "elevens", "aces-up", "baroness"])
def test_too_little_memory_never_changes_an_answer(game):
    sizes = [1, 4096, *range(30_000, 1_100_000, 107_001), 2_000_000, 50_000_000]
    for seed in range(2):
        state = shipped(game).deal(seed)
        found = [set(answers(state, Budget(15_000, size))) for size in sizes]
        assert not found[0]
        every = set().union(*found)
        assert len(every) == len(dict(every)), every


def deck_of(cards):
    faces, count = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"], -(-cards // 52)
    return {"deck": {"cards": faces[: cards // count], "count": count, "jokers": cards % count}}


def row_of(places, cards=1):
    return {"tableau": {"shape": "piles", "count": places, "cards": cards, "columns": 16}}


SIZES = {
    **{
        f"{cards} cards, {name}": deck_of(cards) | rules
        for cards in (63, 64, 127, 128, 255, 256)
        for name, rules in {
            "in pairs": row_of(8, 2) | PAIRS | {"stock": {"redeals": "unlimited", "draw": 3}},
            "onto the discard": row_of(8, 4) | GOLF,
            "in one pile": row_of(1, cards) | {"match": [{"alone": "A-K"}]},
        }.items()
    },
    **{f"{places} places": deck_of(127) | row_of(places) | PAIRS for places in (61, 62, 63, 127)},
    **{f"{places} places": deck_of(255) | row_of(places) | PAIRS for places in (252, 253, 254)},
    "every card may go anywhere": row_of(26) | PAIRS | {"shifts": [{"to": "tableau", "onto": "any"}]},
    "52 kinds": {"deck": {"jokers": 4}, "match": [{"apart": 1, "suits": "same"}]} | row_of(20),
    "large groups": deck_of(52) | row_of(16) | {"match": [{"sum": 18, "size": "any"}]},
    "groups of 14": {"deck": {"ranks": "A-2", "count": 2}, "match": [{"sum": 20, "size": "any"}]} | row_of(15),
    "a draw of every card": row_of(4) | PAIRS | {"stock": {"draw": 52, "redeals": 3}},
    "many redeals": row_of(4, 3) | PAIRS | {"stock": {"redeals": 99, "draw": 2}},
    "32 shuffles": row_of(4, 3) | PAIRS | {"stock": {"redeals": 32, "shuffle": True}},
    "32 shifts": row_of(32) | PAIRS | {"shifts": [{"to": f"t{number}"} for number in range(32)]},
    "8 goals": row_of(8) | PAIRS | {"win": {"clear": [], "remove": dict.fromkeys("A2345678", 2)}},
    "many points": row_of(8) | PAIRS | {"scoring": dict.fromkeys(("card", "streak", "win"), 1_000_000)},
}


@pytest.mark.parametrize("name", SIZES)
def test_a_game_at_the_limits_of_size_gets_a_true_answer_or_none(name):
    state = patience.loads(json.dumps(SIZES[name])).deal(1)
    found = set(answers(state, Budget(10_000, 20_000_000)))
    assert len(found) == len(dict(found)), found
    solution = patience.solve(state, node_limit=200)
    assert solution.solver == ("kernel" if methods_of(state.game) else "reference")
    assert solution.verdict == "unknown" or dict(found).get("verdict", solution.verdict) == solution.verdict


@pytest.mark.parametrize("game", ["triangle", "golf", "deck"])
def test_where_memory_is_charged_at_once_a_search_begins_in_less_and_gives_the_same_answer(game, monkeypatch):
    def answers():
        found = [patience.solve(shipped(game).deal(seed), node_limit=300_000) for seed in range(6)]
        return [(one.verdict, one.nodes, one.moves) for one in found]

    usual = answers()
    monkeypatch.setattr(asking, "SMALL_FIRST", True)
    monkeypatch.setattr(asking, "_spare", [])
    assert answers() == usual
    assert {space.size for space in asking._spare} <= {48_000_000}

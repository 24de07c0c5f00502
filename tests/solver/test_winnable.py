import json
from itertools import islice

import pytest

import patience
from patience.core.crossing import core_game
from patience.core.library import constants, ffi, library
from patience.engine.game import rules_of
from patience.solver import solving, winnable
from tests.helpers import shipped

# A game, the seed asked for, and the seed of the deal that it gives.
KNOWN = [("giza", 0, 658607535), ("nestor", 1, 200822465), ("tens", 7, 891077985)]


def test_a_series_is_the_seed_and_then_seeds_drawn_from_it():
    assert list(islice(winnable.series(1), 2)) == [1, 200822465]
    assert len(list(winnable.series(1))) == 1000


@pytest.mark.parametrize("name", ["triangle", "pyramid", "golf", "elevens", "monte-carlo", "crispy"])
@pytest.mark.parametrize("seed", range(3))
def test_a_winnable_deal_is_the_first_of_its_series_that_can_be_won(name, seed):
    game = shipped(name)
    deals = map(game.deal, winnable.series(seed))
    assert patience.deal_winnable(game, seed) == next(deal for deal in deals if patience.solve(deal).verdict != "loss")


@pytest.mark.parametrize(("name", "seed", "found"), KNOWN)
def test_both_searches_give_the_same_deal(name, seed, found, monkeypatch):
    game = shipped(name)
    assert patience.deal_winnable(game, seed) == game.deal(found)
    monkeypatch.setattr(solving, "why_not_core", lambda rules: "there is no core")
    assert patience.deal_winnable(game, seed) == game.deal(found)


def test_a_deal_that_is_undecided_at_the_limit_is_passed_over(monkeypatch):
    game = shipped("two-pyramids")
    needs = {seed: patience.solve(game.deal(seed), node_limit=50_000).nodes for seed in islice(winnable.series(5), 8)}
    easiest = min(needs, key=needs.get)
    monkeypatch.setattr(winnable, "LIMIT", needs[easiest] + 1)
    assert easiest != 5
    assert patience.deal_winnable(game, 5) == game.deal(easiest)


def test_without_a_seed_the_deal_can_be_won():
    assert patience.solve(patience.deal_winnable(shipped("triangle"))).verdict == "win"


def test_a_game_that_is_never_won_is_given_up():
    game = patience.load("triangle", overrides={"match": {"sum": 13}, "win": None})
    with pytest.raises(patience.DealError, match="gave up after 1,000 deals: Triangle is never won, or"):
        patience.deal_winnable(game, seed=1)
    with pytest.raises(patience.DealError, match="cancelled"):
        patience.deal_winnable(game, cancel=lambda: True)


def test_a_game_that_is_too_hard_is_given_up_sooner(monkeypatch):
    monkeypatch.setattr(winnable, "LIMIT", 10)
    with pytest.raises(patience.DealError, match="gave up after 50 deals"):
        patience.deal_winnable(patience.load("two-pyramids", overrides={"win.within": 500}), seed=1)


def heap(spots, **keys):
    faces = {"faces": list(range(len(spots) // 2)), "count": 2}
    return {
        "deck": faces,
        "tableau": {"shape": "free", "open_side": True, "spots": spots},
        "match": [{"same": "rank"}],
    } | keys


ROWS = [{"at": [n % 10, n // 10 % 2], "layer": n // 20} for n in range(60)]
TOWER = [{"at": [0, 0], "layer": n} for n in range(14)] + [{"at": [2 * n, 2]} for n in range(16)]
NEVER_BY_CHANCE = {
    "rows": heap(ROWS),
    "a tower": heap(TOWER, supply={"3": 2}, deck={"faces": list(range(60)), "count": 2}, stock={"cards": 0}),
    "a stock": {
        "extends": "pyramid",
        "deck": {"count": 2},
        "tableau": {"shape": "piles", "count": 3, "cards": 33},
        "stock": {"redeals": 0},
    },
}


def faces_found_by_the_core(game, seed):
    core, pointer = library(), core_game(rules_of(game)).pointer
    memory, position = ffi().new("char[]", 20_000_000), ffi().new("pt_position *")
    assert not core.pt_find_winnable(pointer, seed, memory, len(memory))
    while (code := core.pt_find_winnable_on(memory, position)) == constants().PT_BUSY:
        pass
    assert not code
    return [
        ffi().string(core.pt_face_name(pointer, face)).decode()
        for face in position.faces[0 : core.pt_card_count(pointer)]
    ]


@pytest.mark.parametrize("name", NEVER_BY_CHANCE)
def test_a_deal_is_built_where_chance_never_wins(name):
    game = patience.loads(json.dumps(NEVER_BY_CHANCE[name]))
    deals = [patience.deal_winnable(game, seed) for seed in range(2)]
    assert deals[0] != deals[1]
    for seed, state in enumerate(deals):
        assert state not in map(game.deal, winnable.series(seed))
        assert patience.solve(state).verdict == "win"
        assert faces_found_by_the_core(game, seed) == [str(card) for card in state.deal]


def test_the_same_deal_is_built_with_no_core(monkeypatch):
    game = patience.loads(json.dumps(heap(ROWS)))
    state = patience.deal_winnable(game, 3)
    monkeypatch.setattr(solving, "why_not_core", lambda rules: "there is no core")
    assert patience.deal_winnable(game, 3) == state


def test_a_layout_that_no_order_clears_is_given_up():
    game = patience.loads(json.dumps(heap(TOWER[:16])))
    with pytest.raises(patience.DealError, match="gave up after 100 deals"):
        patience.deal_winnable(game, 1)


@pytest.mark.parametrize(
    ("seed", "limit", "why"), [(1, winnable.LIMIT, "it cannot be won"), (7, 1, "the solver found no win within")]
)
def test_a_level_with_no_win_says_that_it_has_no_other_deal(seed, limit, why, monkeypatch):
    cards = " ".join(map(str, shipped("pyramid-microsoft").deal(seed).deal))
    monkeypatch.setattr(winnable, "LIMIT", limit)
    with pytest.raises(patience.DealError, match=f"has only the one deal that its `deal` gives, and {why}"):
        patience.deal_winnable(patience.load("pyramid-microsoft", overrides={"deal": cards}))

"""Level design over HTTP."""

import itertools
import json
import re

import pytest

import patience
from patience.levels.finding import deal_near

SMALL = """\
name: Small
deck: {ranks: 1-6, suits: [hearts, spades]}
tableau: {shape: pyramid, rows: 3, face_down: true}
match: {sum: 7}
"""


def thrown_away():
    """A seed, and a first move that loses a deal that could be won."""
    game = patience.loads(SMALL)
    deals = ((seed, game.deal(seed)) for seed in range(200))
    return next(
        (seed, str(move))
        for seed, state in deals
        if patience.solve(state).verdict == "win"
        for move in state.moves()
        if patience.solve(state.play(move)).verdict == "loss"
    )


def names_a_card(answer):
    return re.search(r"\b[A2-6][hs]\b", json.dumps(answer))


def test_a_grade_is_of_the_deal_and_names_no_card(server):
    seed, move = thrown_away()
    id = server.deal(yaml=SMALL, seed=seed)["id"]
    server.post(f"/api/games/{id}/moves", move=move)
    answer = server.post(f"/api/games/{id}/grade", skill=0.2, plays=30)
    grade = patience.grade(patience.loads(SMALL).deal(seed), player="casual:0.2", plays=30)
    assert answer == json.loads(json.dumps({key: getattr(grade, key) for key in answer}))
    assert answer["verdict"] == "win"
    assert not names_a_card(answer)
    assert "`skill` cannot be" in server.post(f"/api/games/{id}/grade", 422, skill=2)["error"]


def test_a_review_blames_the_move_and_gives_no_line(server):
    seed, move = thrown_away()
    id = server.deal(yaml=SMALL, seed=seed)["id"]
    before = server.post(f"/api/games/{id}/review")
    assert before["verdict"] == "winnable"
    assert not names_a_card(before)
    server.post(f"/api/games/{id}/moves", move=move)
    answer = server.post(f"/api/games/{id}/review")
    assert (answer["verdict"], answer["losing_move"], answer["played"]) == ("thrown-away", 0, move)
    assert patience.solve(patience.loads(SMALL).deal(seed).play(answer["better"])).verdict == "win"


def test_a_deal_of_an_ease_is_saved_as_a_level(server):
    found = server.post("/api/deals", 201, yaml=SMALL, ease=1, seed=3)
    assert found["ease"] > 0.9
    assert "seed" not in found
    level = server.http.post(f"/api/games/{found['id']}/level").json()
    game = patience.loads(level["yaml"])
    assert list(map(str, game.deal().deal)) == list(map(str, server.session(found["id"]).state.deal))
    assert (game.name, game.meta["ease"]) == ("Small Level", pytest.approx(level["grade"]["ease"]))
    assert game.meta["ease"] > 0.8


def test_a_search_that_is_stopped_gives_the_nearest_so_far():
    game, asked = patience.loads(SMALL), itertools.count()
    found = deal_near(game, 0.7, plays=1_000_000, cancel=lambda: next(asked) > 5000)
    assert patience.grade(game.deal(found.seed), plays=50).ease == pytest.approx(0.7, abs=0.3)
    with pytest.raises(patience.DealError, match="cancelled"):
        deal_near(game, 0.7, cancel=lambda: True)


def test_a_win_rate_for_the_casual_player(server):
    answer = server.post("/api/win-rate", yaml=SMALL, deals=60, player="casual", skill=0.1)
    assert answer["wins"] == patience.win_rate(patience.loads(SMALL), 60, player="casual:0.1").wins

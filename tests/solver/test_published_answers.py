"""Against answers from other solvers."""

import csv
import json

import pytest

import patience
from tests.helpers import microsoft, played, run, shipped, texts

AMPLE = 200_000_000
SOLVED = ("triangle", "pyramid", "pyramid-strict", "relaxed-pyramid", "giza", "tuts-tomb", "pyramid-microsoft")


def test_all_the_microsoft_verdicts(data):
    ran = run("solve", "pyramid-microsoft", "--deal", data / "microsoft" / "deals.txt", "--json", "--jobs", 1)
    verdicts = [json.loads(line)["verdict"] for line in ran.out.splitlines()]
    assert verdicts == ["win" if moves else "loss" for _, moves in microsoft(data)]


@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.sweep)])
def test_the_microsoft_shortest_wins(data, count):
    for deal, moves in microsoft(data)[:count]:
        length = len(moves.split())
        state = shipped("pyramid-microsoft").deal(cards=deal)
        found = patience.solve(state, shortest=True)
        assert (found.verdict, len(found.moves)) == (("win", length) if length else ("loss", 0))
        assert (played(state, texts(found.moves)).status == "won") == bool(length)


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def a_sample_and_all(sample):
    return pytest.mark.parametrize("count", [sample, pytest.param(None, marks=pytest.mark.sweep, id="all")])


@pytest.mark.parametrize("game", [*SOLVED, "funnel", "pyramid-three-pass"])
def test_all_the_verdicts_of_another_solver(data, game):
    rows = rows_of(data / "verdicts.tsv")
    assert len(rows) == 400
    assert [patience.solve(shipped(game).deal(cards=row["deal"])).verdict for row in rows] == [r[game] for r in rows]


@a_sample_and_all(15)
@pytest.mark.parametrize("game", ["golf", "putt-putt", "black-hole", "all-in-a-row", "tri-peaks"])
def test_the_verdicts_of_the_discard_games(data, game, count):
    rows = [row for row in rows_of(data / "discard-games.tsv") if row["game"] == game]
    assert len(rows) >= 200
    for row in rows[:count]:
        state = shipped(game).deal(cards=row["deal"])
        found = patience.solve(state, node_limit=AMPLE)
        assert found.verdict == row["verdict"], row
        assert (played(state, texts(found.moves)).status == "won") == (row["verdict"] == "win"), row


@a_sample_and_all(15)
def test_the_shortest_wins_of_tri_peaks(data, count):
    rows = [row for row in rows_of(data / "discard-games.tsv") if row["shortest"].isdigit()]
    assert len(rows) > 400
    for row in rows[:count]:
        state = shipped(row["game"]).deal(cards=row["deal"])
        moves = patience.solve(state, shortest=True, node_limit=AMPLE).moves
        assert (len(moves), played(state, texts(moves)).status) == (int(row["shortest"]), "won"), row


@a_sample_and_all(6)
def test_the_microsoft_best_scores(data, count):
    rows = rows_of(data / "challenges.tsv")
    assert len(rows) == 60
    for row in rows[:count]:
        session = patience.Session(shipped("pyramid-microsoft").deal(cards=row["deal"]))
        best = patience.best_score(session.state, node_limit=AMPLE)
        for move in best.moves:
            session.play(move)
        assert (best.score, session.score, best.proved) == (int(row["best_score"]), best.score, True), row


@a_sample_and_all(6)
def test_the_fewest_moves_that_remove_four_aces(data, count):
    game = patience.load("pyramid-microsoft", overrides={"win": {"clear": [], "remove": {"A": 4}}})
    rows = [row for row in rows_of(data / "challenges.tsv") if row["four_aces"]]
    assert len(rows) == 30
    for row in rows[:count]:
        state = game.deal(cards=row["deal"])
        found = patience.solve(state, shortest=True, node_limit=AMPLE)
        theirs = ("loss", 0) if row["four_aces"] == "-" else ("win", int(row["four_aces"]))
        if (found.verdict, len(found.moves)) != theirs:
            # The other solver stops once the pyramid is gone, so only a line that plays on from there may do better.
            assert found.verdict == "win", row
            assert theirs[0] == "loss" or len(found.moves) < theirs[1], row
            before = played(state, texts(found.moves[:-1]))
            assert not any(before.cards_at(place.id) for place in game.places if place.zone == "tableau"), row
        assert (played(state, texts(found.moves)).status == "won") == bool(found.moves), row


@pytest.mark.parametrize(("name", "verdict"), [("winnable", "win"), ("unwinnable", "loss"), ("long-run", "loss")])
def test_single_deals_typed_in_rows(data, name, verdict):
    ran = run("solve", "pyramid-microsoft", "--deal", data / "microsoft" / f"pyramid-{name}.txt", "--json")
    assert json.loads(ran.out)["verdict"] == verdict


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "published"), [("pyramid", 0.6687), ("relaxed-pyramid", 0.8315)])
def test_published_rates_with_unlimited_redeals(game, published):
    found = patience.win_rate(patience.load(game, overrides={"stock.redeals": "unlimited"}), 100_000, jobs=2)
    assert found.unknown == 0
    assert found.rate == pytest.approx(published, abs=0.005)


def three_errors(rate, deals):
    return 3 * (rate * (1 - rate) / deals) ** 0.5


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "published"), [("black-hole", 0.8694), ("all-in-a-row", 0.671)])
def test_published_rates_of_the_discard_games(game, published):
    found = [patience.solve(shipped(game).deal(n), node_limit=AMPLE, memory_limit=3000).verdict for n in range(3000)]
    assert "unknown" not in found
    assert found.count("win") / 3000 == pytest.approx(published, abs=three_errors(published, 3000))


@pytest.mark.sweep
def test_aces_up_reaches_its_published_floor():
    # Unknown deals count as losses, so a low limit can only make this harder to pass.
    assert patience.win_rate(shipped("aces-up"), 1000, jobs=2, node_limit=50_000).low >= 0.1157


def tiles_on(spots):
    tableau = {"shape": "free", "open_side": True, "spots": [{"at": [x, y], "layer": z} for x, y, z in spots]}
    deck = {"faces": list(range(1, 37)), "count": 4}
    return patience.loads(json.dumps({"deck": deck, "tableau": tableau, "match": [{"same": "rank"}]}))


@pytest.mark.parametrize("layout", ["Turtle", "Four Bridges", "Red Dragon", "The Ziggurat"])
def test_all_the_mahjong_verdicts(data, layout):
    game = tiles_on(json.loads((data / "mahjong" / "spots.json").read_text())[layout])
    rows = [row for row in rows_of(data / "mahjong" / "verdicts.tsv") if row["layout"] == layout]
    states = [game.deal(cards=row["groups"]) for row in rows]
    found = list(map(patience.solve, states))
    assert [own.verdict for own in found] == [row["verdict"] for row in rows]
    wins = [(state, own) for state, own in zip(states, found, strict=True) if own.verdict == "win"]
    assert {played(state, texts(own.moves)).status for state, own in wins[:4]} == {"won"}


def test_all_the_verdicts_of_strict_aces_up(data):
    rows = rows_of(data / "aces-up.tsv")
    assert len(rows) == 600
    for row in rows:
        state = shipped("aces-up-strict").deal(cards=row["deal"])
        found = patience.solve(state)
        assert found.verdict == row["verdict"], row
        assert (played(state, texts(found.moves)).status == "won") == (row["verdict"] == "win"), row


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "published"), [("mahjong", 1 - 0.0295), ("aces-up-strict", 0.23688)])
def test_the_published_rates_of_the_turtle_and_of_strict_aces_up(game, published):
    found = patience.win_rate(shipped(game), 20_000, jobs=2)
    assert found.low <= published <= found.high
    assert found.unknown <= 20

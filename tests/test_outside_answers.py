"""Games recorded by other programs."""

import pytest

import patience
from tests.helpers import microsoft, played, run, run_python, shipped, texts


def published_wins(data):
    return [(deal, moves) for deal, moves in microsoft(data) if moves]


def test_every_published_win_replays(data):
    game = shipped("pyramid-microsoft")
    assert [played(game.deal(cards=deal), moves).status for deal, moves in published_wins(data)] == ["won"] * 998


def test_a_published_win_can_be_piped_in(data, tmp_path):
    deal, moves = published_wins(data)[0]
    (tmp_path / "deal.txt").write_text(deal)
    done = run("play", "pyramid-microsoft", "--deal", tmp_path / "deal.txt", input=moves.replace(" ", "\n"))
    assert (done.status, done.err) == (0, "")
    assert "You won" in done.out


@pytest.mark.parametrize(
    ("name", "words"),
    [("malformed-deck", "no suit for `J`"), ("missing-cards", "missing"), ("too-many-cards", "doubled")],
)
def test_faulty_deal_files(data, name, words):
    with pytest.raises(patience.DealError, match=words):
        shipped("pyramid").deal(cards=(data / "microsoft" / f"{name}.txt").read_text())


@pytest.mark.sweep
def test_every_recorded_game_agrees_move_for_move(data):
    assert run_python(data.parent / "replay_playouts.py").stdout == "58 of 58 games agree\n"


@pytest.mark.parametrize("name", ["golf", "putt-putt", "black-hole", "all-in-a-row", "tri-peaks"])
def test_the_search_agrees_on_the_discard_games(data, name):
    rows = [line.split("\t") for line in (data / "discard-games.tsv").read_text().splitlines()]
    asked = [(deal, verdict) for game, deal, verdict, _ in rows if game == name][:30]
    found = [
        (patience.solve(shipped(name).deal(cards=deal), node_limit=20_000).verdict, theirs) for deal, theirs in asked
    ]
    decided = [pair for pair in found if pair[0] != "unknown"]
    assert decided
    assert [ours for ours, _ in decided] == [theirs for _, theirs in decided]


@pytest.mark.parametrize("step", [21, pytest.param(1, marks=pytest.mark.sweep)])
def test_the_core_gives_each_verdict_and_shortest_length_with_tokens(data, step):
    rows = [line.split("\t") for line in (data / "tokens" / "answers.tsv").read_text().splitlines()[1:]]
    for level, verdict, shortest, deal in rows[::step]:
        state = shipped(data / "tokens" / f"{level}.yaml").deal(cards=deal)
        found = patience.solve(state, shortest=True)
        assert (found.solver, found.verdict) == ("kernel", verdict), deal
        if verdict == "win":
            assert (len(found.moves), played(state, texts(found.moves)).status) == (int(shortest), "won"), deal


def case(data, name, more=""):
    return patience.loads((data / "cases" / f"{name}.yaml").read_text() + more).deal()


def test_the_cases_that_the_format_could_not_say(data):
    sides = patience.load(data / "cases" / "mahjong-sides.yaml", overrides={"tableau.open_side": True}).deal()
    hits = case(data, "two-hits", "tokens: {ice: {at: t0, count: 2, ticks: played}}")
    lock = case(data, "group-lock", "tokens: {lock: {at: t2, blocks: true, count: 2, ticks: {gone: [t0, t1]}}}")
    states = sides, hits, lock, case(data, "discard-redeal")
    assert [patience.solve(state).verdict for state in states] == ["loss", "loss", "loss", "win"]
    peaks = """tokens:
      peak: {at: tableau, ticks: leaves, then: {score: 15}}
      last: {count: 3, ticks: {gone: peak}, then: {score: 15}}"""
    best = patience.best_score(case(data, "peak-bonus", peaks))
    assert (best.score, best.proved) == (66, True)


def test_a_king_stops_the_run_in_strict_golf(data):
    cards = (data / "cases" / "golf-king-stops.txt").read_text()
    assert [patience.solve(shipped(name).deal(cards=cards)).verdict for name in ("golf", "golf-strict")] == [
        "win",
        "loss",
    ]

"""Games recorded by other programs."""

import pytest

import patience
from tests.helpers import microsoft, played, run, run_python, shipped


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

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
    ("name", "words"), [("malformed-deck", "cannot read"), ("missing-cards", "missing"), ("too-many-cards", "doubled")]
)
def test_faulty_deal_files(data, name, words):
    with pytest.raises(patience.DealError, match=words):
        shipped("pyramid").deal(cards=(data / "microsoft" / f"{name}.txt").read_text())


def test_every_recorded_game_agrees_move_for_move(data):
    assert run_python(data.parent / "replay_playouts.py").stdout == "58 of 58 games agree\n"

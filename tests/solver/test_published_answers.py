"""Against answers from other solvers."""

import csv
import json

import pytest

import patience
from tests.helpers import microsoft, played, run, shipped, texts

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


@pytest.mark.parametrize("game", [*SOLVED, "funnel", "pyramid-three-pass"])
def test_all_the_verdicts_of_another_solver(data, game):
    rows = list(csv.DictReader((data / "verdicts.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 400
    assert [patience.solve(shipped(game).deal(cards=row["deal"])).verdict for row in rows] == [r[game] for r in rows]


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

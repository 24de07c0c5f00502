import json

import pytest
from typer.testing import CliRunner

import patience
from patience.cli import app

SMALL = ["pyramid-microsoft", "-n", "20", "--jobs", "1"]


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def test_the_race_drops_the_hopeless_and_skips_what_does_not_load():
    tuning = patience.tune("pyramid-microsoft", 1, {"tableau.rows": [8, 2, 30]}, deals=60, seed=3)
    best, other = tuning.trials
    assert (best.settings, best.deals, best.dropped) == ({"tableau.rows": 2}, 60, False)
    assert (other.deals, other.dropped) == (50, True)
    assert best.rate == patience.win_rate(best.game, 60, seed=3, player="casual").rate
    assert [settings for settings, _ in tuning.skipped] == [{"tableau.rows": 30}]


@pytest.mark.parametrize(
    ("target", "vary", "words"),
    [
        (35, {"stock.redeals": [1]}, "from 0 to 1"),
        (0.3, {}, "nothing to tune"),
        (0.3, {"stock.redeals": 2}, "list of values"),
        (0.3, {"stock.redeels": [1]}, "no setting loads"),
        (0.3, {"stock.redeals": range(2000)}, "past the limit"),
        (0.3, {"win.within": [2]}, "won none of 200|no setting loads"),
    ],
)
def test_what_cannot_be_tuned_is_refused(target, vary, words):
    with pytest.raises(patience.PatienceError, match=words):
        patience.tune("pyramid", target, vary)


def test_the_command_writes_the_winner_and_never_over_a_file_unasked(tmp_path):
    out = tmp_path / "tuned.yaml"
    words = ["tune", *SMALL, "--target", 1, "--vary", "tableau.rows=3..4,7", "--json", "--out", out]
    lines = list(map(json.loads, run(*words).stdout.splitlines()))
    assert sorted(line["settings"]["tableau.rows"] for line in lines) == [3, 4, 7]
    assert patience.load(out) == patience.load("pyramid-microsoft", overrides=lines[0]["settings"])
    out.write_text("mine")
    assert "already exists" in str(run(*words).exception)
    assert out.read_text() == "mine"
    assert run(*words, "--overwrite").exit_code == 0
    assert out.read_text() != "mine"


def test_winrate_takes_ranges_and_a_player_from_a_file(tmp_path):
    (tmp_path / "Mine.py").write_text("def first(state, rng):\n    return state.moves()[0]\n")
    player = f"{tmp_path / 'Mine.py'}:first"
    result = run("winrate", *SMALL, "--vary", "stock.redeals=0..1", "--player", player, "--json")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert [(line["variant"][-9:], line["player"]) for line in lines] == [("redeals=0", player), ("redeals=1", player)]


def test_unknown_deals_count_against_a_setting_and_are_shown():
    """With four cards to leave, few deals are decided, so their floor says little."""
    words = ["tune", "aces-up", "--player", "solver", "--vary", "win.leave=4,30", "-n", 10, "--node-limit", 300]
    known, floor = map(json.loads, run(*words, "--target", 0.55, "--json", "--jobs", 1).stdout.splitlines())
    assert (known["settings"], known["unknown"], floor["unknown"] > 5) == ({"win.leave": 30}, 0, True)
    assert "unknown" in run(*words, "--target", 0.5, "--jobs", 1).stdout.splitlines()[1]


def test_the_winner_keeps_what_the_author_wrote():
    own = {"description": "Mine", "meta": {"world": 2, "stars": [1, 2]}}
    tuned = patience.loads(patience.tune("giza", 0, {"win.leave": [1]}, deals=1, overrides=own).best.to_yaml())
    assert (tuned.variant.description, tuned.meta["world"], list(tuned.meta["stars"])) == ("Mine", 2, [1, 2])

import json

import pytest

import patience
from patience.survey import workers
from tests.helpers import played, run, shipped, texts


def deals_file(folder, seeds, game="giza"):
    path = folder / "deals.txt"
    path.write_text("# some deals\n" + "".join(f"{texts(shipped(game).deal(seed).deal)}\n" for seed in seeds))
    return path


def test_json_names_the_solver_and_its_line_replays():
    answer = json.loads(run("solve", "giza", "--seed", 3, "--json").out)
    assert (answer["verdict"], answer["solver"], answer["seed"]) == ("win", "kernel", 3)
    assert "stay in place" in answer["why"]
    assert played(shipped("giza").deal(3), " ".join(answer["moves"])).status == "won"


@pytest.mark.parametrize("name", ["triangle", "number-bonds"])
def test_winnable_solves_the_deal_that_play_gives(name):
    answer = json.loads(run("solve", name, "--seed", 3, "--winnable", "--json").out)
    assert played(patience.deal_winnable(shipped(name), 3), " ".join(answer["moves"])).status == "won"


def test_a_loss_is_a_success_and_gives_its_cause():
    ran = run("solve", "triangle", "--seed", 3)
    assert ran == (0, "Triangle, solved by seeing every card\ndeal 3: loss: As lies on or under all four queens\n", "")


def test_unknown_names_the_limit_to_raise():
    command = ("solve", "double-pyramid", "--seed", 3, "--node-limit", 50)
    nodes = json.loads(run(*command, "--json").out)["nodes"]
    assert f"unknown after {nodes} positions: raise --node-limit" in run(*command).out


def test_the_best_win_so_far_is_shown_as_perhaps_not_the_shortest():
    command = ("solve", "pyramid", "--set", "tableau.rows=5", "--set", "stock.redeals=1", "--seed", 9005, "--shortest")
    answer = json.loads(run(*command, "--node-limit", 3000, "--json").out)
    assert (answer["verdict"], answer["moves"]) == ("unknown", [])
    line = f"perhaps not the shortest, is in {len(answer['best'])} moves: {' '.join(answer['best'])}"
    assert line in run(*command, "--node-limit", 3000).out


def test_best_score_gives_its_line_and_says_whether_it_is_proved():
    command = ("solve", "triangle", "--seed", 3, "--best-score")
    answer = json.loads(run(*command, "--json").out)
    assert (answer["proved"], answer["won"]) == (True, False)
    assert played(shipped("triangle").deal(3), " ".join(answer["moves"])).score == answer["score"] > 0
    assert f"best score {answer['score']} points, without a win" in run(*command).out
    assert "Not proved the best" in run(*command, "--node-limit", 1).out
    assert "cannot be used together" in run(*command, "--shortest").err


def test_many_deals_come_out_in_order_for_any_jobs(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    path = deals_file(tmp_path, range(30))
    alone, together = (run("solve", "giza", "--deal", path, "--json", "--jobs", jobs).out for jobs in (1, 2))
    assert alone == together
    expected = [patience.solve(shipped("giza").deal(seed)).verdict for seed in range(30)]
    assert [json.loads(line)["verdict"] for line in alone.splitlines()] == expected


def test_every_bad_line_is_named_before_any_is_solved(tmp_path):
    path = deals_file(tmp_path, range(3))
    path.write_text(path.read_text().replace("Kc", "Kx", 1) + "Ac 2c\n")
    ran = run("solve", "giza", "--deal", path)
    assert (ran.status, ran.out) == (1, "")
    assert f"{path}:2: bad deal: cannot read `Kx`" in ran.err
    assert f"{path}:5: bad deal: missing" in ran.err


def test_play_can_deal_a_winnable_game_and_say_how_to_win_it():
    out = run("play", "giza", "--seed", 0, "--winnable", input="solve\n").out
    assert "deal 0 with --winnable, which can be won" in out
    line = out.partition("Seeing every card, yes, with:")[2].split()
    assert "You won" in run("play", "giza", "--seed", 0, "--winnable", input="\n".join(line)).out


def test_play_gives_a_hint_and_a_verdict():
    out = run("play", "triangle", "--seed", 3, input="hint\nsolve\n").out
    assert f"Hint: {patience.hint(shipped('triangle').deal(3))}" in out
    assert "Seeing every card, no: As lies on or under all four queens." in " ".join(out.split())


def test_winnable_gives_up_on_a_game_that_is_never_won():
    ran = run("play", "giza", "--set", "match={sum: 13}", "--winnable")
    assert ran.status == 1
    assert "Giza is never won" in ran.err

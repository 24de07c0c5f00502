import dataclasses
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time

import pytest

import patience
from patience.solver import solving
from patience.survey import tally, workers
from patience.survey.rates import batches
from tests.helpers import SAMPLES, install_package, run, run_python, shipped

NO_KINGS = ("--plugin", SAMPLES / "no_kings.py", "--set", "plugins.no-kings=", "--set", "win.leave=4")


def rates(*arguments):
    ran = run("winrate", *arguments, "--json")
    assert ran.status == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def counted(path):
    runs = json.loads(path.read_text())["runs"].values() if path.exists() else []
    return sum(run["wins"] + run["losses"] + run["unknown"] for run in runs)


def wait_for(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def wait_for_more(checkpoint):
    before = counted(checkpoint)
    wait_for(lambda: counted(checkpoint) > before)


@pytest.fixture
def start():
    """Starts a Python module, which is ended with the test."""
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen([sys.executable, "-m", *map(str, arguments)], text=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize(
    ("counts", "low", "high"),
    [((81, 182, 0), 0.2553, 0.3662), ((0, 20, 0), 0, 0.1611), ((29, 0, 0), 0.8830, 1), ((15, 67, 66), 0.0624, 0.6253)],
)
def test_the_interval_is_wilsons_with_unknown_deals_against_both_ends(counts, low, high):
    rate = patience.WinRate("game", "solver", *counts)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_a_rate_counts_the_solvers_verdicts_and_adds_up():
    game = shipped("giza")
    whole = patience.win_rate(game, 50)
    assert whole.wins == sum(patience.solve(game.deal(seed)).verdict == "win" for seed in range(50)) > 0
    assert patience.win_rate(game, 20) + patience.win_rate(game, 30, start=20) == whole
    assert patience.win_rate(game, 300, seed=1) != patience.win_rate(game, 300, seed=2)


def test_only_rates_of_one_game_and_player_add_up():
    def rate(name="pyramid", player="greedy", **overrides):
        return patience.win_rate(patience.load(name, overrides=overrides), 2, player=player)

    one, empty = rate(), patience.WinRate("pyramid", "greedy")
    assert (empty + one + rate() + patience.WinRate(**dataclasses.asdict(one))).deals == 6
    assert list(dataclasses.asdict(one)) == ["variant", "player", "wins", "losses", "unknown"]
    for other, cause in [
        (rate("giza"), "different games do not add up: `pyramid` and `giza`"),
        (rate(player="random"), "different players do not add up: `greedy` and `random`"),
        (pickle.loads(pickle.dumps(rate(stock={"redeals": 2}))), "`pyramid` under different rules"),
    ]:
        with pytest.raises(patience.PatienceError, match=cause):
            empty + one + other


def test_a_limit_gives_unknown_deals():
    [rate] = rates("giza", "-n", 50, "--node-limit", 5)
    assert rate["unknown"] > 10
    assert rate["high"] > (rate["wins"] + rate["unknown"]) / 50


def test_cancel_keeps_only_finished_deals():
    calls = iter(range(10**6))
    part = patience.win_rate(shipped("thirteens"), 1000, player="greedy", cancel=lambda: next(calls) > 300)
    assert 0 < part.deals < 1000
    assert part == patience.win_rate(shipped("thirteens"), part.deals, player="greedy")


def test_the_counts_are_the_same_for_any_jobs(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    arguments = ("giza", "-n", 120, "--seed", 4, "--player", "solver,random", *NO_KINGS)
    assert rates(*arguments, "--jobs", 1) == rates(*arguments, "--jobs", 3)


SCRIPT = """
import functools, os, threading, patience
from patience.survey import workers
workers._ALONE_SECONDS = -1
class Options(patience.PluginOptions):
    allow: bool = True
    cards: patience.Cards = patience.Cards("Qs")
class Mine(patience.Plugin[Options]):
    name = "mine"
    @patience.hookimpl
    def patience_match(self): return self.options.allow
lock, first, parent = threading.Lock(), functools.cache(lambda: 0), os.getpid()
game = patience.loads("{extends: thirteens, plugins: mine}", plugins=[Mine])
choose = lambda state, rng: state.moves()[INDEX]
print(patience.win_rate(game, 12, player=choose, jobs=2).wins, patience.win_rate(game, 12, player=PLAIN).wins)
""".replace("PLAIN", "lambda state, rng: state.moves()[0]")


@pytest.mark.parametrize(
    ("index", "alone"), [("999 * (os.getpid() == parent)", False), ("lock.locked()", True), ("first()", True)]
)
def test_a_plain_script_with_its_own_plugin_and_player_gets_its_counts_from_several_jobs(index, alone):
    ran = run_python("-c", SCRIPT.replace("INDEX", index))
    several, one = ran.stdout.split()
    assert several == one != "0"
    assert "going on in one process" in ran.stderr if alone else not ran.stderr


def die(game, batch, cancel):
    os._exit(1)


def test_a_dead_worker_is_an_error(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", -1)
    with workers.Workers(2) as pool, pytest.raises(patience.PatienceError, match="a worker process died"):
        list(pool.run(die, shipped("giza"), range(50)))


def test_varied_values_are_compared_on_the_same_deals(tmp_path):
    chart = tmp_path / "rates.svg"
    found = rates("triangle", "--vary", "stock.redeals=0,1,2", "-n", 60, "--plot", chart)
    assert [rate["variant"] for rate in found] == [f"triangle stock.redeals={n}" for n in range(3)]
    assert found[0]["wins"] < found[1]["wins"] <= found[2]["wins"]
    assert found[0] | {"variant": "triangle"} == rates("triangle", "-n", 60)[0]
    assert "triangle stock.redeals=2" in chart.read_text()


def test_a_varied_value_may_be_a_list():
    found = rates("triangle", "--vary", "waste.pairs_with=tableau,[tableau, beneath]", "-n", 1)
    assert found[1]["variant"] == "triangle waste.pairs_with=[tableau, beneath]"


def test_the_table_names_what_was_set():
    assert run("winrate", "triangle", "-n", 1, "--set", "stock.redeals=2").out.startswith("With stock.redeals=2:\n")


def test_the_table_keeps_a_long_label_whole_and_as_text():
    label = f"description='[/b] :smile: {'long ' * 20}end'"
    head, row = run("winrate", "giza", "-n", 1, "--player", "random", "--vary", label).out.splitlines()[1:]
    assert row.startswith(f"  giza {label}  ")
    assert len(head) == len(row)


def test_the_two_questions_are_kept_apart():
    out = run("winrate", "giza", "-n", 5, "--player", "solver", "--player", "greedy").out
    assert out.index("can be won, seeing every card") < out.index("greedy player, who cannot see hidden cards")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("--player", "lucky"), 2, "no player `lucky`"),
        (("--vary", "stock.redeals"), 2, "KEY=A,B"),
        (("--vary", "stock.redeal=0,1"), 1, "did you mean `redeals`"),
        (("--set", "stock.draw=1", "--vary", "stock.redeals=0,lots"), 1, "--vary:1:15: `redeals` takes"),
        (("--vary", "stock.redeals=,"), 2, "KEY=A,B"),
        (("--vary", "stock.redeals=0,1", "--vary", "stock.redeals=2"), 2, "twice"),
        (("--plot", "rates.doc"), 1, "must end in .png"),
        (("--jobs", 2, "--cluster", "127.0.0.1:1"), 2, "cannot be used together"),
        (("--seed", -1), 1, "a seed is a whole number"),
        (("-n", 0), 2, "--count"),
    ],
)
def test_bad_options_are_refused_before_the_run(arguments, status, message):
    ran = run("winrate", "triangle", *arguments)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_goes_on_after_ctrl_c_or_a_crash(stop, tmp_path, start):
    kept = tmp_path / "run.json"
    arguments = ("thirteens", "--player", "random", "--jobs", 2)
    process = start("patience", "winrate", *arguments, "-n", 10**8, "--checkpoint", kept, stderr=subprocess.PIPE)
    # The first second is counted without workers. Wait for theirs, so that there are some to leave behind.
    for _ in range(3):
        wait_for_more(kept)
    process.send_signal(stop)
    # This returns only when the workers, which share the pipe, have ended too.
    assert "Traceback" not in process.stderr.read()
    assert process.wait() == (130 if stop == signal.SIGINT else -stop)
    count = counted(kept) + 100
    assert rates(*arguments, "-n", count, "--checkpoint", kept) == rates(*arguments, "-n", count)


def test_a_checkpoint_of_format_1_opens_and_counts_only_for_its_own_run(tmp_path):
    kept = tmp_path / "run.json"
    shutil.copy(SAMPLES / "checkpoint-format-1.json", kept)
    ran = run("winrate", "giza", "-n", 60, "--checkpoint", kept, "--json")
    assert "Going on from 50 deals" in ran.err
    assert [json.loads(ran.out)] == rates("giza", "-n", 60)
    assert "not counted" in run("winrate", "giza", "-n", 10, "--seed", 1, "--checkpoint", kept).err
    assert counted(kept) == 70
    assert "already holds 60 deals" in run("winrate", "giza", "-n", 10, "--checkpoint", kept).err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("my notes", "not a checkpoint"),
        ('{"type": "patience-checkpoint", "format": 2}', "newer format"),
        ('{"type": "patience-checkpoint", "format": 1, "runs": {"a": {"wins": -1}}}', "damaged"),
    ],
)
def test_another_file_is_never_replaced_by_a_checkpoint(text, message, tmp_path):
    (tmp_path / "file").write_text(text)
    ran = run("winrate", "giza", "-n", 5, "--checkpoint", tmp_path / "file")
    assert ran.status == 1
    assert message in ran.err
    assert (tmp_path / "file").read_text() == text


@pytest.mark.sweep
def test_a_cluster_that_loses_a_worker_counts_as_a_local_run_does(tmp_path, start):
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    found_at, kept = tmp_path / "scheduler.json", tmp_path / "run.json"
    start("distributed.cli.dask_scheduler", *local, "--port", 0, "--scheduler-file", found_at, **quiet)
    wait_for(lambda: found_at.exists() and found_at.read_text().endswith("}"))
    address = json.loads(found_at.read_text())["address"]
    pair = [start("distributed.cli.dask_worker", address, *local, "--no-nanny", "--nthreads", 1, **quiet) for _ in "ab"]

    import distributed

    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=200)
    arguments = ("giza", "-n", 6000, "--player", "random", *NO_KINGS, "--set", "win.leave=30")
    command = start("patience", "winrate", *arguments, "--json", "--cluster", address, "--checkpoint", kept, stdout=-1)
    wait_for(lambda: counted(kept))
    pair[0].kill()
    assert counted(kept) < 6000
    spread = json.loads(command.communicate(timeout=200)[0])
    assert [spread] == rates(*arguments)
    assert spread["wins"] > 0


def test_what_another_solver_or_release_proved_is_kept(tmp_path, monkeypatch):
    command = ("winrate", "pyramid", "--node-limit", 200, "--jobs", 1, "--checkpoint", tmp_path / "c.json")
    with monkeypatch.context() as patch:
        patch.setattr(solving, "why_not_core", lambda rules: "there is no core")
        patch.setattr(tally, "VERSION", "0.0.1")
        run(*command, "-n", 5)
    assert "Going on from 5 deals" in run(*command, "-n", 12).err
    assert counted(tmp_path / "c.json") == 12


@pytest.mark.parametrize("player", ["casual", "greedy", "random"])
def test_a_players_counts_from_another_release_are_not_added(player, tmp_path, monkeypatch):
    command = ("winrate", "thirteens", "--player", player, "--jobs", 1, "--checkpoint", tmp_path / "c.json")
    with monkeypatch.context() as patch:
        patch.setattr(tally, "VERSION", "0.0.1")
        run(*command, "-n", 5)
    assert "not counted" in run(*command, "-n", 7).err
    assert counted(tmp_path / "c.json") == 5 + 7


INSTALLED = """
import patience
from vetoes import limits
class Veto(patience.Plugin):
    name = "veto"
    version = 1
    @patience.hookimpl
    def patience_allow_move(self): return limits.ALLOW and True
"""


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("__init__", "and True", "and False"), ("limits", "True", "False"), ("__init__", "= 1", "= 2")],
)
def test_the_counts_of_an_installed_plugin_that_has_changed_are_not_added(file, old, new, tmp_path, monkeypatch):
    def winrate():
        for name in ("vetoes", "vetoes.limits"):
            monkeypatch.delitem(sys.modules, name, raising=False)
        words = ("thirteens", "--set", "plugins.veto=", "-n", 3, "--node-limit", 50, "--jobs", 1)
        return run("winrate", *words, "--checkpoint", tmp_path / "c.json").err

    files = {"vetoes/__init__.py": INSTALLED, "vetoes/limits.py": "ALLOW = True"}
    install_package(tmp_path, monkeypatch, "vetoes", "[patience.plugins]\nveto = vetoes:Veto", files)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert (winrate(), winrate()[:15]) == ("", "Going on from 3")
    path = tmp_path / "vetoes" / "vetoes" / f"{file}.py"
    path.write_text(path.read_text().replace(old, new))
    assert "not counted" in winrate()
    assert counted(tmp_path / "c.json") == 3 + 3


def test_a_player_whose_helper_has_changed_is_counted_afresh(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("from my_choice import AT\ndef play(state, rng): return state.moves()[AT]")
    command = ("winrate", "giza", "-n", 2, "--player", f"{tmp_path}/mine.py:play", "--checkpoint", tmp_path / "c.json")
    for choice, total in ((0, 2), (0, 2), (-1, 4)):
        (tmp_path / "my_choice.py").write_text(f"AT = {choice}")
        assert (run(*command).status, counted(tmp_path / "c.json")) == (0, total)


@pytest.mark.parametrize("order", [1, -1])
def test_games_of_one_id_each_get_a_row(order, tmp_path):
    (mine := tmp_path / "giza.yaml").write_text("extends: thirteens")
    expected = [(str(mine), rates("thirteens", "-n", 9)[0]["wins"]), ("giza", rates("giza", "-n", 9)[0]["wins"])]
    found = rates(*[mine, "giza"][::order], "-n", 9)
    assert [(rate["variant"], rate["wins"]) for rate in found] == expected[::order]


@pytest.mark.parametrize(
    ("game", "id"), [("pyramid", "549ae7e98259672af32747a9"), ("butterfly", "8f05d2741948b85278f19670")]
)
def test_a_released_checkpoint_goes_on_under_its_id(game, id, tmp_path):
    path = tmp_path / "c.json"
    runs = {id: {"variant": game, "player": "solver", "wins": 5, "losses": 0, "unknown": 0}}
    path.write_text(json.dumps({"type": "patience-checkpoint", "format": 1, "runs": runs}))
    ran = run("winrate", game, "-n", 6, "--checkpoint", path, "--json")
    assert json.loads(ran.out)["wins"] >= 5
    assert json.loads(path.read_text())["runs"].keys() == runs.keys()


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(solving, "why_not_core", lambda rules: "there is no core"), (tally, "VERSION", "9.9")],
)
def test_a_worker_with_another_solver_or_release_is_refused(module, name, value, monkeypatch):
    counts = batches(workers.Workers(), shipped("pyramid"), "solver", 0, range(5), None)
    monkeypatch.setattr(module, name, value)
    with pytest.raises(patience.PatienceError, match=r"a worker has .* and this run needs the core"):
        next(counts)


def test_the_default_limit_goes_by_the_solver(monkeypatch):
    limits = []
    monkeypatch.setattr(tally, "solve", lambda state, node_limit, cancel: limits.append(node_limit) or lost)
    lost = patience.solve(shipped("triangle").deal(3))
    for game in ("triangle", "monte-carlo", "powder-keg"):
        patience.win_rate(shipped(game), 1)
    assert limits == [None, 2_000_000, 10_000]

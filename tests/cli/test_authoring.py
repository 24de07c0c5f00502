"""`list`, `show`, `check`, `new` and `new-plugin`."""

import json
import shlex
from pathlib import Path

import pytest

import patience
from tests.helpers import SAMPLES, SHIPPED, install_project, run, run_python, shipped


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_list():
    assert run("list", "quilt").out.split() == ["Grids", "monte-carlo", "Monte", "Carlo", "(also", "Quilt)"]
    assert {game["id"] for game in json.loads(run("list", "--json").out)} == set(SHIPPED)


def test_show_words_and_draws():
    out = run("show", "Reverse Pyramid", "--seed", 1, "--set", "stock.redeals=1").out
    assert "new one, once." in " ".join(out.split())
    assert "[5s]  [3c]" in out


def test_show_as_yaml_and_svg():
    done = run("show", "up-and-down", "--yaml", "--svg", "table.svg")
    assert patience.loads(done.out) == shipped("up-and-down")
    assert Path("table.svg").read_text().startswith("<svg")


def test_check_goes_through_every_file():
    Path("bad.yaml").write_text("extends: pyramid\nstock: {redeal: 1}")
    Path("odd.yaml").write_text("extends: giza\nstock: {redeals: 1}")
    done = run("check", "bad.yaml", "none.yaml", "odd.yaml", "triangle")
    assert done.status == 1
    assert [line.split(": ")[:2] for line in done.out.splitlines() if line[0] != " "] == [
        ["bad.yaml:2:9", "unknown key `redeal`"],
        ["none.yaml:1:1", "cannot read the file"],
        ["odd.yaml:2:9", "warning"],
        ["odd.yaml", "playable, with 1 warning"],
        ["triangle", "ok"],
    ]
    assert run("check", "odd.yaml").status == 0


def test_new_writes_a_file_that_plays_and_never_replaces_one():
    assert run("new", "My Game").status == 0
    assert run("check", "my-game.yaml").out == "my-game.yaml: ok\n"
    assert "My Game, deal 3" in run("play", "my-game.yaml", "--seed", 3).out
    assert "already exists" in run("new", "my-game").err


@pytest.mark.parametrize("name", ["hourglass", "crispy", "hurricane", "southern-cross", "eighteens", "the-wish"])
def test_new_copies_a_game(name):
    run("new", "copy", "--from", name)
    assert patience.load("copy.yaml") == shipped(name)


def test_the_commands_that_new_suggests_work_as_pasted():
    done = run("new", "my game.yaml", "--plugin", SAMPLES / "no_kings.py", "--set", "plugins=no-kings")
    assert [run(*shlex.split(line)[1:]).status for line in done.out.splitlines()[1:]] == [0, 0]


@pytest.mark.parametrize("command", ["show", "play", "solve --seed 1", "winrate -n 1 --vary stock.draw=1,2"])
def test_every_command_gives_a_warning_once(command):
    done = run(*command.split(), "giza", "--set", "stock.redeals=1")
    assert (done.status, done.err.count("warning: `redeals`")) == (0, 1)


def test_new_plugin_writes_a_package_whose_tests_pass(tmp_path, monkeypatch):
    assert run("new-plugin", "No Twins").status == 0
    install_project(tmp_path / "no-twins", tmp_path, monkeypatch)
    assert "3 passed" in run_python("-m", "pytest", cwd="no-twins").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("show pyramyd", 1, "did you mean `pyramid`?"),
        ("show pyramid --set stock.redeals=[/x]", 1, "stock.redeals=[/x]"),
        ("show pyramid --seed -1", 1, "a seed is"),
        ("show pyramid --svg none/table.svg", 1, "cannot write"),
        ("show pyramid --svg table.png", 1, "must end in .svg"),
        ("show pyramid --plugin free-cell", 1, "the path of a .py file"),
        ("show pyramid --plugin none.py", 1, "cannot read"),
        ("play pyramid --deal none.txt", 1, "none.txt: cannot read"),
        ("play --resume none.json", 1, "none.json: cannot read"),
        ("new-plugin 9lives", 1, "cannot name a plugin"),
        ("new none/mine.yaml", 1, "cannot write"),
        ("play", 2, "VARIANT"),
        ("play pyramid --seed 1 --deal x", 2, "cannot be used together"),
        ("shuffle", 2, "No such command"),
    ],
)
def test_bad_input_and_bad_usage(arguments, status, words):
    done = run(*arguments.split())
    assert (done.status, done.out) == (status, "")
    assert words in done.err

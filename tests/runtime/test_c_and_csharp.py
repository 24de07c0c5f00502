"""The two C files compile by themselves, and the examples in C and C# play a level as Python does."""

import json
import shutil
import subprocess
from functools import reduce
from pathlib import Path

import pytest

import patience
from patience.runtime.header import structs
from tests.helpers import ROOT, obstacles, run, shipped

STRICT = "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"
GAMES = "pyramid", "tri-peaks", "double-fourteen", "monte-carlo"


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name}")


def output(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("native")
    assert run("runtime", folder, "--for", "csharp").status == 0
    assert run("export", *GAMES, "--seed", 1, "--winnable", "--jobs", 1, "--out", folder).status == 0
    (folder / "python.json").write_text(json.dumps(patience.export(shipped("powder-keg").deal(1), node_limit=1)))
    (folder / "cut.json").write_text((folder / "pyramid.json").read_text()[:3000])
    return folder


@pytest.fixture(scope="module")
def library(folder):
    output(folder, program("gcc"), *STRICT, "-shared", "-fPIC", "patience.c", "-o", "libpatience.so")


def check_plays(folder, *command):
    for id in GAMES:
        level = json.loads((folder / f"{id}.json").read_text())
        lines = output(folder, *command, f"{id}.json")
        assert [line for line in lines[:-2] if line[0] != " "] == level["line"]
        end = reduce(patience.State.play, level["line"], shipped(id).deal(cards=level["runtime"]["deal"]))
        assert lines[-2:] == [f"Won with {end.score} points", "After an undo: playing"]
    for file, code in ("python.json", "needs-python"), ("cut.json", "not-rules"):
        assert code in subprocess.run([*command, file], cwd=folder, capture_output=True, text=True).stderr


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", ["-O0", pytest.param("-O2", marks=pytest.mark.sweep)])
def test_the_c_example(folder, compiler, level):
    output(folder, program(compiler), *STRICT, level, "-I.", ROOT / "examples/c/play.c", "patience.c", "-o", "play")
    check_plays(folder, "./play")


def test_the_header_is_also_cpp(folder):
    assert (
        output(
            folder,
            program("clang"),
            "-x",
            "c++",
            "-Wall",
            "-Werror",
            "-fsyntax-only",
            "-include",
            "patience.h",
            "/dev/null",
        )
        == []
    )


def test_every_name_that_is_linked_has_the_prefix(folder, library):
    names = [line.split()[-1] for line in output(folder, program("nm"), "-D", "--defined-only", "libpatience.so")]
    assert "pt_open" in names
    assert [name for name in names if not name.startswith("pt_")] == []


def test_the_csharp_example(folder, library):
    output(folder, program("mcs"), "-warnaserror", ROOT / "examples/csharp/Play.cs", "Patience.cs", "-out:Play.exe")
    check_plays(folder, "mono", "Play.exe")


def test_each_call_of_csharp_and_its_structs(folder, library):
    (folder / "rules").write_text(json.loads((folder / "pyramid.json").read_text())["runtime"]["rules"])
    (folder / "tokens").write_text(patience.export(obstacles().deal(0), node_limit=1)["runtime"]["rules"])
    output(folder, program("mcs"), Path(__file__).with_name("Calls.cs"), "Patience.cs", "-out:Calls.exe")
    lines, state = output(folder, "mono", "Calls.exe", "rules", "tokens"), shipped("pyramid").deal(7)
    assert lines[:11] == [
        " ".join(map(str, state.moves())),
        str(patience.hint(state)),
        " ".join(map(str, patience.deal_winnable(state.game, 7).deal[:28])),
        *("covered 0 1 2", "21 t21 discard", "21 discard t21", "no-undo", "damaged", "needs-python"),
        "bomb:13:6 ice:18:2 ice:27:2 key:9:1 lock:0:1 lock:1:1 lock:2:1 streak:255:5",
        "bomb 0 1 bomb",
    ]
    assert {line.split()[0]: [*map(int, line.split()[1:])] for line in lines[11:]} == {
        name: [struct["size"], *(field["offset"] for field in struct["fields"].values())]
        for name, struct in structs().items()
    }

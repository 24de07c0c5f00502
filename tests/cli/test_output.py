"""Commands that write to odd paths, full disks and pipes."""

import subprocess
import sys
from pathlib import Path

import pytest

import patience
from tests.helpers import run, run_python, shipped

LONG = "x" * 300
PLAY = [sys.executable, "-m", "patience", "play"]


@pytest.mark.parametrize(
    "command",
    ["show giza --svg kept", "show giza --svg kept.svg", "winrate giza -n 1 --plot kept.png"],
)
def test_a_picture_replaces_only_a_picture(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file, session = Path(command.split()[-1]), patience.Session(shipped("pyramid").deal(1))
    assert [run(*command.split()).status for _ in range(2)] == [0, 0]
    session.save(file, overwrite=True)
    ran = run(*command.split())
    assert (ran.status, ran.out, file.read_text()) == (1, "", session.dumps())
    assert "is not a picture" in ran.err


@pytest.mark.parametrize(
    "command",
    [
        f"winrate pyramid -n 1 --checkpoint {LONG}",
        f"winrate pyramid -n 1 --plot {LONG}/x.png",
        f"play pyramid --save {LONG}",
        "play pyramid --save loop",
        "play --resume loop",
        "play pyramid --plugin loop",
        "winrate pyramid -n 1 --checkpoint loop",
        "winrate pyramid -n 1 --player loop.py:mine",
    ],
    ids=lambda command: command.replace(LONG, "LONG"),
)
def test_an_impossible_path_gets_a_message(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("loop", "loop.py"):
        Path(name).symlink_to(name)
    ran = run(*command.split())
    assert ran.status in (1, 2)
    assert "too long" in ran.err or "symbolic links" in ran.err
    assert Path("loop").is_symlink()


@pytest.mark.parametrize("limit", ["node_limit", "time_limit"])
def test_a_limit_too_large_for_a_float_is_no_limit(limit):
    assert patience.solve(shipped("triangle").deal(3), **{limit: 10**400}).verdict == "loss"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PLAY[:-1], "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "cannot go on: no space left on device\n")


def test_redirected_output_is_utf_8_in_any_locale(tmp_path):
    (tmp_path / "ru.yaml").write_text("{extends: pyramid, name: Пирамида}", encoding="utf-8")
    done = run_python("-m", "patience", "show", tmp_path / "ru.yaml", "--yaml", env={"PYTHONIOENCODING": "cp1252"})
    assert patience.loads(done.stdout).name == "Пирамида"

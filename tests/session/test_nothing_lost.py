"""Saves under two writers, kills and full disks."""

import contextlib
import copy
import errno
import json
import os
import pickle
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

import filelock
import pytest

import patience
from patience.common.writing import write_file
from patience.session.locks import only_writer
from tests.helpers import run, shipped

PLAY = [sys.executable, "-m", "patience", "play"]


@pytest.mark.parametrize(
    "command", ["play --resume", "play pyramid --overwrite --save", "winrate giza -n 2 --jobs 1 --checkpoint"]
)
def test_a_second_writer_is_refused_under_any_name_of_the_file(command, tmp_path):
    file, link = tmp_path / "kept.json", tmp_path / "link.json"
    first = "winrate pyramid -n 2 --checkpoint" if "winrate" in command else "play pyramid --save"
    assert run(*first.split(), file).status == 0
    link.symlink_to(file)
    before = file.read_bytes()
    with only_writer(file):
        ran = run(*command.split(), link, input="draw\n")
    assert (ran.status, file.read_bytes()) == (1, before)
    assert "in use by another `patience`" in ran.err
    assert run(*command.split(), link, input="draw\n").status == 0
    assert sorted(path.name for path in tmp_path.glob("*json*")) == ["kept.json", "link.json"]


def test_a_program_cannot_save_over_a_game_that_is_being_played(tmp_path):
    file, session = tmp_path / "s.json", patience.Session(shipped("giza").deal(1))
    with only_writer(file), pytest.raises(patience.SaveError, match="in use by another"):
        session.save(file)
    (tmp_path / ".s.json.lock").touch()  # as a kill leaves it
    session.save(file)
    assert [path.name for path in tmp_path.glob("*s.json*")] == ["s.json"]


@pytest.mark.parametrize("twin", [patience.Session.load, copy.copy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_save_that_has_changed_is_replaced_only_when_asked(twin, tmp_path):
    file, link, one = tmp_path / "s.json", tmp_path / "link", patience.Session(shipped("pyramid").deal(1))
    link.symlink_to(file)
    one.save(file)
    other = twin(file if twin == patience.Session.load else one)
    for _ in range(5):
        one.play("draw")
        one.save(file)
    for name in (file, link):
        with pytest.raises(patience.SaveError, match="has changed since"):
            other.save(name)
    assert len(patience.Session.load(file).history) == 5
    other.save(file, overwrite=True)
    assert patience.Session.load(file).history == ()
    patience.Session(shipped("giza").deal(1)).save(file)
    assert patience.Session.load(file).state.game.id == "giza"


@pytest.mark.parametrize("text", ["extends: pyramid", "[1]", json.dumps({"gold": 9, "in": {"type": "patience-save"}})])
def test_a_save_replaces_no_other_file_unasked(text, tmp_path):
    (file := tmp_path / "mine").write_text(text)
    session = patience.Session(shipped("pyramid").deal(1))
    with pytest.raises(patience.SaveError, match="is not a save"):
        session.save(file)
    assert (run("play", "pyramid", "--save", file, "--overwrite").status, file.read_text()) == (1, text)
    session.save(file, overwrite=True)
    assert file.read_text() == session.dumps()


@pytest.mark.parametrize(
    ("owner", "call", "code"),
    [
        (filelock.FileLock, "_acquire", errno.ENOLCK),
        (filelock.FileLock, "_acquire", errno.ENOTSUP),
        (Path, "chmod", errno.EPERM),
        (os, "fsync", errno.EINVAL),
    ],
)
def test_a_game_is_saved_on_a_mount_without_locks_modes_or_syncing(owner, call, code, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    (file := tmp_path / "s.json").touch(0o600)
    monkeypatch.setattr(owner, call, refuse)
    assert run("play", "pyramid", "--seed", 1, "--save", file, input="draw\ndraw\n").status == 0
    patience.Session.load(file).save(file)
    assert (len(patience.Session.load(file).history), file.stat().st_mode & 0o777) == (2, 0o600)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("stem", ["ピ" * 81, "x" * 249, "🂡" * 62], ids=len)
def test_the_longest_names_are_saved_and_locked_apart(stem, tmp_path):
    file = tmp_path / f"{stem}.json"
    with only_writer(tmp_path / f"{stem}.jsonl"):
        assert run("play", "pyramid", "--seed", 1, "--save", file, input="draw\n").status == 0
    with only_writer(file):
        assert "in use" in run("play", "--resume", file).err
    assert (len(patience.Session.load(file).history), list(tmp_path.iterdir())) == (1, [file])


def test_the_next_save_clears_away_what_a_kill_left(tmp_path):
    names = [".s[1].json.0539e02f.tmp", ".s[1].json.mine.tmp", ".other.json.0539e02f.tmp"]
    for name in names:
        (tmp_path / name).write_text("half")
    patience.Session(shipped("pyramid").deal(1)).save(tmp_path / "s[1].json")
    assert {path.name for path in tmp_path.glob(".*.tmp")} == set(names[1:])


def test_a_save_survives_another_that_clears_away_its_temporary_file(tmp_path, monkeypatch):
    session, sync = patience.Session(shipped("pyramid").deal(1)), os.fsync

    def save_meanwhile(descriptor):
        monkeypatch.setattr(os, "fsync", sync)
        write_file(tmp_path / "s.json", "other")

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    session.save(tmp_path / "s.json")
    assert patience.Session.load(tmp_path / "s.json").state.game.name == "Pyramid"


@pytest.mark.parametrize(("room_at_last", "status", "moves"), [(False, 1, 2), (True, 0, 3)])
def test_a_full_disk_keeps_the_last_save_and_says_so(room_at_last, status, moves, tmp_path, monkeypatch):
    file = tmp_path / "s.json"
    assert run("play", "pyramid", "--seed", 1, "--save", file, input="draw\n").status == 0
    room = iter([True, True, False, room_at_last])

    def sync(descriptor):
        if not next(room, False):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    ran = run("play", "--resume", file, input="draw\ndraw\n")
    assert ran.err.count("this move is not saved") == 1
    assert (ran.status, "Saved" in ran.out) == (status, room_at_last)
    assert len(patience.Session.load(file).history) == moves
    assert [path.name for path in tmp_path.glob("*s.json*")] == ["s.json"]


def feed(process):
    with contextlib.suppress(OSError):
        process.stdin.write(b"draw\n" * 5000)


@pytest.mark.sweep
def test_a_hundred_kills_lose_no_acknowledged_move(tmp_path):
    file, rng = tmp_path / "s.json", random.Random(0)
    patience.Session(shipped("tuts-tomb").deal(1)).save(file)
    for _ in range(100):
        with subprocess.Popen(
            [*PLAY, "--resume", file], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as game:
            threading.Thread(target=feed, args=[game]).start()
            shown = game.stdout.readline()
            time.sleep(rng.uniform(0.02, 0.1))
            game.kill()
            shown += game.stdout.read()
        told = [int(count.split()[0]) for count in shown.decode().split("Moves ")[1:] if count.strip()]
        assert len(patience.Session.load(file).history) >= max(told, default=0)
    assert len(patience.Session.load(file).history) > 100
    assert run("play", "--resume", file).status == 0
    assert [path.name for path in tmp_path.glob("*s.json*")] == ["s.json"]

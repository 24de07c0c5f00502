"""`patience play`, from a pipe and at a terminal."""

import contextlib
import os
import pty
import signal
import subprocess
import sys

import pytest

import patience
from tests.helpers import laid, run, texts

TINY = ["--set", "deck={ranks: [6, 7, K], suits: h}", "--set", "tableau.rows=1", "--deal", "deal.txt"]


@pytest.fixture(autouse=True)
def deal_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.txt").write_text("6h 7h Kh")


def play(moves, *options):
    return run("play", "triangle", *TINY, *options, input=moves)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_win_is_announced(encoding):
    done = play("D\r\n\r\n6 7♥  # the pair".encode(encoding))
    assert (done.status, done.err) == (0, "")
    assert done.out.endswith("You won, in 2 moves, with a score of 2!\n")
    assert done.out.isascii()


def test_a_loss_is_announced_and_can_be_undone():
    done = play("draw\ndraw\nk\n6 7\n", "--set", "match={alone: K}")
    assert (done.status, done.out.count("You lost")) == (0, 1)
    assert "You won" in play("draw\ndraw\nundo\nu\nredo\n6 7").out


def test_a_refusal_says_why_and_play_goes_on():
    done = play("6h\nundoo\nundo\ndraw\nmoves")
    assert done.err.splitlines()[::2] == ["6h cannot leave alone", "there is no move to undo"]
    assert "did you mean `undo`?" in done.err
    assert done.out.endswith("6h+7h or draw\n")


def test_help_rules_and_quit():
    out = play("help\nrules\nquit\ndraw\n6 7").out
    assert ("take a move back" in out, "A free king leaves alone" in out, "You won" in out) == (True, True, False)


def test_a_hint_and_the_solvers_answer():
    out = " ".join(play("hint\nsolve").out.split())
    assert out.endswith("Hint: draw Can you still win? Seeing every card, yes, with: draw 6h+7h")


def test_q_is_a_queen_when_one_can_leave(tmp_path):
    (tmp_path / "deal.txt").write_text(texts(laid("eight-cards", "Qh").deal))
    assert "Removed 1" in run("play", "eight-cards", "--deal", "deal.txt", input="q").out


def test_save_and_resume():
    play("draw\ndraw\nundo", "--save", "save.json")
    assert "You won" in run("play", "--resume", "save.json", input="redo\nundo\n6 7").out
    assert patience.Session.load("save.json").state.status == "won"


def test_a_save_is_never_replaced_unasked(tmp_path):
    play("draw", "--save", "save.json")
    before = (tmp_path / "save.json").read_text()
    assert play("", "--save", "save.json").status == 1
    assert (tmp_path / "save.json").read_text() == before
    assert play("", "--save", "save.json", "--overwrite").status == 0
    assert patience.Session.load("save.json").history == ()


@contextlib.contextmanager
def at_a_terminal(*options, **env):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "patience", "play", "triangle", *TINY, *options]
    env = {name: value for name, value in os.environ.items() if "COLOR" not in name} | {"TERM": "xterm"} | env
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)

        def screen(keys=b""):
            os.write(ours, keys)
            shown = b""
            while not shown.endswith(b"> "):
                shown += os.read(ours, 4096)
            return shown.decode()

        try:
            yield process, screen
        finally:
            process.kill()
            os.close(ours)


def test_a_terminal_gets_colour_and_every_move_is_saved_before_ctrl_c():
    with at_a_terminal("--save", "save.json", LC_ALL="C.UTF-8") as (process, screen):
        assert "m[6♥]\x1b[0m" in screen()
        screen(b"draw\n")
        assert texts(patience.Session.load("save.json").history) == "draw"
        # Python's readline misses a signal that comes just as it prints the prompt, so press again.
        for _ in range(5):
            process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)
        assert process.returncode == 130


def test_a_terminal_in_the_c_locale_gets_ascii():
    with at_a_terminal(LC_ALL="C") as (_, screen):
        shown = screen()
    assert "[6h]" in shown
    assert shown.isascii()

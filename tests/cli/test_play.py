"""`patience play`, from a pipe and at a terminal."""

import contextlib
import os
import pty
import shlex
import signal
import subprocess
import sys

import pytest

import patience
from tests.helpers import SAMPLES, laid, run, texts

TINY = ["--set", "deck={ranks: [6, 7, K], suits: h}", "--set", "tableau.rows=1", "--deal", "deal.txt"]


@pytest.fixture(autouse=True)
def deal_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.txt").write_text("6h 7h Kh")


def play(moves, *options):
    return run("play", "triangle", *TINY, *options, input=moves)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_win_is_announced(encoding):
    done = play("D\r\n\r\n6 7♥  # the pair".encode(encoding))
    assert (done.status, done.err) == (0, "")
    assert done.out.endswith("You won, in 2 moves, with a score of 2!\n")
    assert done.out.isascii()


@pytest.mark.parametrize(
    "typed",
    [
        *("d\n6♥ 7♥\n".encode(encoding) for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be")),
        "d # défausse\n6 7\n".encode("cp1252"),
        ("# plain\n" * 2000 + "d\n6♥ 7♥").encode(),
    ],
    ids=["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "a late suit"],
)
def test_short_piped_moves_are_read(typed):
    done = play(typed)
    assert (done.err, "You won" in done.out) == ("", True)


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


def test_overwrite_replaces_only_a_save(tmp_path):
    done = play("", "--save", "deal.txt", "--overwrite")
    assert (done.status, done.err) == (1, "deal.txt already exists, and is not a save: choose another name\n")
    assert (tmp_path / "deal.txt").read_text() == "6h 7h Kh"


def test_an_empty_file_may_be_saved_to(tmp_path):
    (tmp_path / "save.json").touch()
    play("draw", "--save", "save.json")
    assert texts(patience.Session.load("save.json").history) == "draw"


def test_a_save_is_not_a_variant():
    play("", "--save", "save.json")
    assert run("play", "save.json").err.splitlines() == [
        "save.json:1:1: this is a saved game, not a variant: open it with `patience play --resume`"
    ]


def test_the_command_to_go_on_with_works_as_pasted():
    done = play("draw", "--save", "my save.json", "--plugin", SAMPLES / "no_kings.py", "--set", "plugins=no-kings")
    again = run(*shlex.split(done.out.partition("Go on with: patience")[2]))
    assert (again.status, "Moves 1" in again.out) == (0, True)


OWN_MOVE = """
import patience

class Leave(patience.Plugin):
    name = "leave"

    @patience.hookimpl
    def patience_moves(self, state):
        return [patience.Move.custom("exit")]

    @patience.hookimpl
    def patience_apply(self, edit, move):
        edit.remove(*edit.state.free_cards)
        return True
"""


def test_a_games_own_move_is_in_the_help_and_keeps_its_name(tmp_path):
    (tmp_path / "leave.py").write_text(OWN_MOVE)
    out = play("help\nexit", "--plugin", "leave.py", "--set", "plugins=leave").out
    assert ("moves of its own, such as `exit`" in out, "You won" in out) == (True, True)


@contextlib.contextmanager
def at_a_terminal(*options, **env):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "patience", "play", "triangle", *TINY, *options]
    env = {name: value for name, value in os.environ.items() if "COLOR" not in name} | {"TERM": "xterm"} | env
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)

        def screen(keys=b"", until=b"> "):
            if keys:
                os.write(ours, keys)
            shown = b""
            while not shown.endswith(until):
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
        assert "patience play --resume save.json" in screen(until=b".json\r\n")


ENDLESS = """
import time
import patience

class Endless(patience.Plugin):
    name = "endless"

    @patience.hookimpl
    def patience_after_move(self, edit, move):
        while move.cards:
            time.sleep(0.01)
"""


def test_ctrl_c_stops_a_search_and_not_the_game(tmp_path):
    (tmp_path / "endless.py").write_text(ENDLESS)
    with at_a_terminal("--plugin", "endless.py", "--set", "plugins=endless") as (process, screen):
        screen()
        screen(b"solve\n", until=b"Ctrl-C stops the search.\r\n")
        process.send_signal(signal.SIGINT)
        assert "the game goes on" in screen()
        assert "Moves 1" in screen(b"draw\n")


def test_a_terminal_in_the_c_locale_gets_ascii():
    with at_a_terminal(LC_ALL="C") as (_, screen):
        shown = screen()
    assert "[6h]" in shown
    assert shown.isascii()


def test_the_goal_is_shown_and_a_loss_says_that_the_moves_ran_out():
    said = play("draw\n", "--set", "win.within=1").out
    assert "Moves 0   Goal: clear the tableau 0/1   Moves left 1" in said
    assert "You lost: you have used all your moves." in said

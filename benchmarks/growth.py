"""Measures how time and memory grow when a job is ten times its usual size."""

import argparse
import contextlib
import json
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import patience
from patience.cli import app

Job = Callable[[], object]


def solve_command(deals: int, folder: Path) -> list[str]:
    game, file = patience.load("triangle"), folder / "deals.csv"
    with file.open("w") as lines:
        lines.writelines(f"{seed},{','.join(map(str, game.deal(seed).deal))}\n" for seed in range(deals))
    return ["solve", "triangle", "--deal", str(file), "--jobs", "1", "--node-limit", "100"]


def solve_a_file(deals: int, folder: Path) -> Job:
    command = solve_command(deals, folder)

    def job() -> None:
        with Path(os.devnull).open("w") as nowhere, contextlib.redirect_stdout(nowhere):
            app(command, standalone_mode=False)

    return job


def load_and_save(moves: int, folder: Path) -> Job:
    session = patience.Session(patience.load("tuts-tomb").deal(1))
    for _ in range(moves):
        session.play("draw")
    save = session.dumps()
    return lambda: patience.Session.loads(save).dumps()


def load_and_show(spots: int, folder: Path) -> Job:
    """Three layers, each turned a little and half a card aside from the one below."""
    cards = [
        {"at": [n // 3 % 16 * 1.2 + n % 3 / 2, n // 48 * 1.2], "layer": n % 3, "angle": n % 3 * 5} for n in range(spots)
    ]
    text = json.dumps({"extends": "pyramid", "deck": {"count": 8}, "tableau": {"shape": "free", "spots": cards}})
    return lambda: patience.Session(patience.loads(text).deal(1)).view()


def cost(job: Job) -> tuple[float, float]:
    """The least CPU seconds of three runs, and the most megabytes that Python held in a fourth."""
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 1e6


def ten_times(folder: Path) -> None:
    print(f"{'job':18}{'size':>8}{'seconds':>9}{'MB':>7}   at ten times the size")
    for name, make, size in (
        ("deals in a file", solve_a_file, 1_000),
        ("moves in a save", load_and_save, 1_000),
        ("spots in a layout", load_and_show, 40),
    ):
        (seconds, held), (more_seconds, more_held) = (cost(make(times * size, folder)) for times in (1, 10))
        grown = f"time x {more_seconds / seconds:.1f}, memory x {more_held / held:.1f}"
        print(f"{name:18}{size:8,}{seconds:9.3f}{held:7.1f}   {grown}")


def a_million(folder: Path) -> None:
    for deals in (10_000, 100_000, 1_000_000):
        command = [sys.executable, "-m", "patience", *solve_command(deals, folder)]
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        _, status, used = os.wait4(os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet), 0)
        if status:
            sys.exit("`patience solve` failed")
        print(f"{deals:9,} deals: {used.ru_utime + used.ru_stime:.1f} s, at most {used.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--million", action="store_true", help="solve files of up to a million deals (Linux; minutes)")
    with tempfile.TemporaryDirectory() as temporary:
        (a_million if parser.parse_args().million else ten_times)(Path(temporary))

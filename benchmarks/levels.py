"""Times level design, and measures how closely a campaign follows its line. The figures are in docs/levels.md.

    python benchmarks/levels.py [--jobs N]                     # the commands, as a designer runs them
    python benchmarks/levels.py --accuracy [GAME ...] [-n 20]  # a campaign, measured again with another seed

CPU time counts every process. On a busy machine it says more than the clock does.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import patience
from patience.survey.workers import all_cores

GAME = "pyramid-microsoft"
GAMES = (GAME, "tri-peaks", "butterfly")
SETTINGS = ("--vary", "stock.redeals=0..3", "--vary", "tableau.rows=5..7", "--vary", "stock.open=true,false")


@contextlib.contextmanager
def timed(what: str, times: int = 1) -> Iterator[None]:
    clock, cpu = time.perf_counter(), sum(os.times()[:4])
    yield
    clock, cpu = time.perf_counter() - clock, sum(os.times()[:4]) - cpu
    print(f"{what}: {clock / times:.2f} s on the clock, {cpu / times:.2f} s of CPU", flush=True)


def speed(jobs: int) -> None:
    game = patience.load(GAME)
    deals = [patience.deal_winnable(game, seed) for seed in range(10)]
    with timed("grade(), mean of 10 winnable deals", len(deals)):
        for deal in deals:
            patience.grade(deal)
    with tempfile.TemporaryDirectory() as folder:
        for what, name, *words in (
            ("patience grade", "grade", "--seed", "3"),
            ("patience levels, 50 levels", "levels", "-n", "50", "--out", folder),
            ("patience tune, 24 settings", "tune", "--target", "0.35", *SETTINGS),
        ):
            with timed(what):
                command = [sys.executable, "-m", "patience", name, GAME, *words, "--jobs", str(jobs)]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def accuracy(name: str, count: int, jobs: int) -> None:
    eases = [0.9 - 0.7 * number / max(1, count - 1) for number in range(count)]
    with timed(f"{name}, {count} levels"):
        campaign = patience.campaign(patience.load(name), eases, jobs=jobs)
    again = [patience.grade(patience.loads(level.text).deal(), seed=1, jobs=jobs).ease for level in campaign.levels]
    miss = statistics.mean(abs(ease - asked) for ease, asked in zip(again, eases, strict=True))
    reached = sum(level.reached for level in campaign.levels)
    print(f"  {reached} reached; mean miss {campaign.miss:.3f} as written, {miss:.3f} with another seed", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--accuracy", nargs="*", metavar="GAME")
    parser.add_argument("-n", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=all_cores())
    asked = parser.parse_args()
    if asked.accuracy is None:
        speed(asked.jobs)
    else:
        for name in asked.accuracy or GAMES:
            accuracy(name, asked.n, asked.jobs)

"""Times level design, and measures how closely a campaign follows its line. The figures are in docs/levels.md.

    python benchmarks/levels.py [--jobs N]                     # the commands, as a designer runs them
    python benchmarks/levels.py --accuracy [GAME ...] [-n 30]  # one campaign of these, judged by 1,000 other plays
    python benchmarks/levels.py --against FOLDER               # players and a campaign, beside another checkout

CPU time counts every process. On a busy machine it says more than the clock does.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import patience
from patience.survey.workers import all_cores

GAME = "pyramid-microsoft"
MIXED = ("triangle", GAME, "tri-peaks")
PLAYED = (GAME, "tri-peaks", "monte-carlo", "butterfly")
HERE = Path(__file__).resolve().parents[1]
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


def line(count: int, last: float) -> list[float]:
    return [0.9 - (0.9 - last) * number / max(1, count - 1) for number in range(count)]


def accuracy(names: list[str], count: int, jobs: int) -> None:
    eases = line(count, 0.1)
    with timed(f"{', '.join(names)}, {count} levels"):
        campaign = patience.campaign(list(map(patience.load, names)), eases, jobs=jobs)
    deals = [patience.loads(level.text).deal() for level in campaign.levels]
    again = [patience.grade(deal, plays=1000, seed=1, node_limit=1000, jobs=jobs).ease for deal in deals]
    miss = statistics.mean(abs(ease - asked) for ease, asked in zip(again, eases, strict=True))
    reached = sum(level.reached for level in campaign.levels)
    print(f"  {reached} reached; mean miss {campaign.miss:.3f} as written, {miss:.3f} in other plays", flush=True)


def costs(seed: int) -> dict[str, float]:
    """CPU seconds for each piece of work, by calls that every release has."""
    found = {}
    for name in PLAYED:
        game, deals = patience.load(name), 0
        patience.win_rate(game, 1, player="casual")
        start = time.process_time()
        while (spent := time.process_time() - start) < 0.7:
            deals += patience.win_rate(game, max(100, deals), start=deals, player="casual").deals
        found[f"a play of {name} by casual"] = spent / deals
    game, start = patience.load(GAME), time.process_time()
    patience.campaign(game, line(10, 0.2), seed=seed)
    return found | {f"ten levels of {GAME}": time.process_time() - start}


def costs_in(checkout: Path, seed: int) -> dict[str, float]:
    command = [sys.executable, "-B", __file__, "--costs", str(seed)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)}))


def compare(other: Path) -> None:
    """The two take turns, with a new campaign in each round."""
    rounds = [(costs_in(HERE, seed), costs_in(other, seed)) for seed in range(3)]
    for work in rounds[0][0]:
        ours, theirs = (statistics.mean(pair[side][work] for pair in rounds) for side in (0, 1))
        print(f"{work:40}{1000 * ours:10,.3f} ms against {1000 * theirs:10,.3f}: {theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--accuracy", nargs="*", metavar="GAME")
    parser.add_argument("--against", type=Path, metavar="FOLDER")
    parser.add_argument("--costs", type=int, help=argparse.SUPPRESS)
    parser.add_argument("-n", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=all_cores())
    asked = parser.parse_args()
    if asked.costs is not None:
        print(json.dumps(costs(asked.costs)))
    elif asked.against:
        compare(asked.against.resolve())
    elif asked.accuracy is not None:
        accuracy(asked.accuracy or list(MIXED), asked.n, asked.jobs)
    else:
        speed(asked.jobs)

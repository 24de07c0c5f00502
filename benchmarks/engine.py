"""Measures the engine through its public API. Times are CPU time, so other work on the machine matters less."""

import argparse
import functools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import patience

HERE = Path(__file__).resolve().parents[1]
START_UP = (
    "import time; t = time.process_time(); import patience; patience.load('triangle'); print(time.process_time() - t)"
)


def steps_a_second(game: patience.Game, seconds: float = 0, deals: int = 0) -> float:
    """Over at least so long and so many deals. A step is `moves()` and `play()` of a random one; dealing is untimed."""
    rng, steps, spent, seed = random.Random(0), 0, 0.0, 0
    while spent <= seconds or seed < deals or not steps:
        state, seed = game.deal(seed), seed + 1
        start = time.process_time()
        for _ in range(300):
            if not (moves := state.moves()):
                break
            state = state.play(moves[int(rng.random() * len(moves))])
            steps += 1
        spent += time.process_time() - start
    return steps / spent


def start_up(*checkouts: Path) -> list[float]:
    """For each checkout, the median of fresh processes, with bytecode cached as it is after an install."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", START_UP]
        runs = [
            [float(subprocess.check_output(command, env=env | {"PYTHONPATH": str(at)}, cwd=at)) for at in checkouts]
            for _ in range(10)
        ]
    return [statistics.median(times) for times in zip(*runs[1:], strict=True)]


def load_time(name: str) -> float:
    start = time.process_time()
    patience.load(name)
    return time.process_time() - start


class Checkout:
    """A process that runs this file's timing on the `patience` of one folder."""

    def __init__(self, folder: Path) -> None:
        command, env = [sys.executable, __file__, "--answer"], os.environ | {"PYTHONPATH": str(folder)}
        self.process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        source = self.process.stdout.readline().strip()
        self.games = set(self.process.stdout.readline().split())
        if Path(source) != folder / "patience" / "__init__.py":
            sys.exit(f"cannot import patience from {folder}: give the top folder of a checkout")

    def speed(self, name: str, deals: int) -> float:
        print(name, deals, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def answer() -> None:
    print(patience.__file__)
    print(*(info.id for info in patience.list_games()), flush=True)
    load = functools.cache(patience.load)
    for name, deals in map(str.split, sys.stdin):
        print(steps_a_second(load(name), deals=int(deals)), flush=True)


def time_ratio(ours: Checkout, theirs: Checkout, name: str, rounds: int) -> float:
    """Our time a step over theirs, on the same deals: the median of rounds in which each goes first in turn."""
    deals = max(2, round(theirs.speed(name, 2) / 2000))
    ours.speed(name, 2)  # both have now warmed up
    ratios = []
    for number in range(rounds):
        speeds = {side: side.speed(name, deals) for side in ((ours, theirs) if number % 2 else (theirs, ours))}
        ratios.append(speeds[theirs] / speeds[ours])
    return statistics.median(ratios)


def compare(folder: Path) -> None:
    theirs, ours = Checkout(folder), Checkout(HERE)
    with ours.process, theirs.process:
        print(f"Time here over time in {folder}: under 1 is faster.")
        print(f"triangle: {time_ratio(ours, theirs, 'triangle', 40):.2f}")
        here, there = start_up(HERE, folder)
        print(f"import and load: {here / there:.2f} ({here:.2f} s against {there:.2f} s)")
        ratios = {name: time_ratio(ours, theirs, name, 6) for name in sorted(ours.games & theirs.games)}
    print(f"geometric mean of {len(ratios)} games: {statistics.geometric_mean(ratios.values()):.2f}")
    print("worst:", ", ".join(f"{name} {ratios[name]:.2f}" for name in sorted(ratios, key=ratios.get)[:-4:-1]))


def measure() -> None:
    triangle = patience.load("triangle")
    print(f"triangle: {statistics.median(steps_a_second(triangle, 0.4) for _ in range(5)):,.0f} steps a second")
    print(f"import and load: {start_up(HERE)[0]:.2f} s")
    print(f"\n{'game':26}{'steps/s':>9}{'x triangle':>12}{'load, ms':>10}")
    rows = []
    for info in patience.list_games():
        loading = load_time(info.id)
        speed = steps_a_second(patience.load(info.id), 0.1)
        # Triangle is timed again beside each game, as a machine's speed drifts.
        rows.append((steps_a_second(triangle, 0.05) / speed, speed, loading, info.id))
    for ratio, speed, loading, name in sorted(rows, reverse=True):
        print(f"{name:26}{speed:9,.0f}{ratio:12.1f}{loading * 1000:10.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="compare with a checkout of another release")
    parser.add_argument("--answer", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.answer:
        answer()
    elif options.against:
        compare(options.against.resolve())
    else:
        measure()


if __name__ == "__main__":
    main()

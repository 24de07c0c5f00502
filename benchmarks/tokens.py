"""Times verdicts and grades of levels with their tokens and without. The figures are in docs/tokens.md.

    python benchmarks/tokens.py FOLDER

The folder holds variants, and `answers.tsv` with the columns `level` and `deal`. Times are CPU time in one process.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

import patience

WORK = {"verdict": patience.solve, "grade": patience.grade}


def costs(folder: Path, level: str, deals: list[str]) -> Counter[tuple[str, bool]]:
    """Seconds, by kind of work and by whether there were tokens. The two games take turns."""
    path, spent = folder / f"{level}.yaml", Counter[tuple[str, bool]]()
    games = {True: patience.load(path), False: patience.load(path, overrides={"tokens": None})}
    for game in games.values():
        patience.solve(game.deal(0), node_limit=1)  # which compiles its rules
    for cards in deals:
        for name, work in WORK.items():
            for tokens, game in games.items():
                start = time.process_time()
                work(game.deal(cards=cards))
                spent[name, tokens] += time.process_time() - start  # type: ignore[assignment]
    return spent


def report(name: str, spent: Counter[tuple[str, bool]], deals: int) -> None:
    each = (
        f"{work} {1000 * spent[work, True] / deals:6.1f} ms, {spent[work, True] / spent[work, False]:4.1f} times"
        for work in WORK
    )
    print(f"{name:16}", *each, sep="    ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder, total = parser.parse_args().folder, Counter[tuple[str, bool]]()
    rows = list(csv.DictReader((folder / "answers.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    for level in dict.fromkeys(row["level"] for row in rows):
        deals = [row["deal"] for row in rows if row["level"] == level]
        report(level, spent := costs(folder, level, deals), len(deals))
        total += spent
    report("all", total, len(rows))

"""Deals decided a second on one core, and the same beside another solver.

    python benchmarks/solver.py [--deals FILE] [--peer COMMAND] [--sample 200]

FILE holds one deal a line; without it, the deals are those of seeds 0 to 1,499. The peer is any command that reads
such lines on standard input and prints, for each, the number of moves in a shortest `pyramid-microsoft` win, or `-`.
Its start-up, measured on no input, is taken off. Ours, which is loading the cached kernel, is left out likewise.
"""

import argparse
import shlex
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import patience

GAMES = ("pyramid-microsoft", "triangle", "giza", "pyramid", "tuts-tomb")


class Answer(NamedTuple):
    verdict: str
    nodes: int
    moves: int


def ours(game: patience.Game, deals: list[str], shortest: bool = False) -> tuple[float, list[Answer]]:
    """Seconds from deal text to verdict."""
    patience.solve(game.deal(cards=deals[0]))
    start = time.perf_counter()
    solutions = (patience.solve(game.deal(cards=deal), shortest=shortest) for deal in deals)
    found = [Answer(own.verdict, own.nodes, len(own.moves) if shortest else 0) for own in solutions]
    return time.perf_counter() - start, found


def peers(command: str, deals: list[str]) -> tuple[float, list[str]]:
    start = time.perf_counter()
    lines = "".join(f"{deal}\n" for deal in deals)
    done = subprocess.run(shlex.split(command), input=lines, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout.split()


def compare(command: str, deals: list[str]) -> None:
    game = patience.load("pyramid-microsoft")
    start_up, _ = peers(command, [])
    total, answers = peers(command, deals)
    verdicts, _ = ours(game, deals)
    lines, found = ours(game, deals, shortest=True)
    agreeing = sum(answer == str(own.moves or "-") for answer, own in zip(answers, found, strict=True))
    print(f"\nBeside the peer, on the first {len(deals)} deals; {agreeing} shortest lengths agree")
    for name, seconds in (("peer", total - start_up), ("verdicts", verdicts), ("shortest lines", lines)):
        print(f"  {name:16}{1000 * seconds / len(deals):10.2f} ms a deal{(total - start_up) / seconds:10,.0f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=Path, metavar="FILE")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--sample", type=int, default=200)
    arguments = parser.parse_args()
    dealer = patience.load(GAMES[0])
    if arguments.deals:
        deals = arguments.deals.read_text().splitlines()
    else:
        deals = [" ".join(map(str, dealer.deal(seed).deal)) for seed in range(1500)]
    print(f"{len(deals):,} deals, the best of three runs, with the {patience.solve(dealer.deal(0)).solver} solver")
    for name in GAMES:
        seconds, found = min((ours(patience.load(name), deals) for _ in range(3)), key=lambda run: run[0])
        nodes, unknown = sum(own.nodes for own in found), sum(own.verdict == "unknown" for own in found)
        pace = f"{len(deals) / seconds:8,.0f} a second{nodes / len(deals):9,.0f} positions each"
        print(f"  {name:18}{pace}, {unknown} unknown")
    if arguments.peer:
        compare(arguments.peer, deals[: arguments.sample])


if __name__ == "__main__":
    main()

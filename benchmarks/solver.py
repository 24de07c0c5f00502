"""The solver beside its peers: the same work on the same deals in one run, in CPU time, with the answers compared.

    python benchmarks/solver.py [ROW ...] [--against FOLDER] [--peer ROW=COMMAND ...] [--deals FOLDER]

Row        Work                                           Beside     The peer prints
verdicts   verdicts of five pyramid games                 --against
shortest   shortest wins                                  either     the number of moves, or -
score      best scores                                    either     the score
discards   verdicts of games played onto a discard        either     win or loss
tiles      verdicts of Mahjong                            either     win or loss
aces       verdicts of strict Aces Up                     either     win or loss
hard       verdicts of two-deck games, up to a limit      --against
positions  positions a second in games whose cards move   --against

A peer's command is given the game's name as its last argument and one deal a line on standard input, and prints one
answer a line. Its start-up, measured on no input, is taken off. Ours and the other checkout's are timed after a first
deal has been solved, from a deal's text to its answer; `positions` times the search alone. A row with no peer is
measured by itself. The exit status is 1 if any answers differ. To keep all on one core, run under `taskset -c 0`.
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import patience

HERE = Path(__file__).resolve().parents[1]
# Each row's games, with as many deals as keep the whole run, peers and all, under four minutes.
ROWS = {
    "verdicts": dict.fromkeys(("pyramid-microsoft", "triangle", "pyramid", "giza", "tuts-tomb"), 1000),
    "shortest": {"pyramid-microsoft": 30, "tri-peaks": 30},
    "score": {"pyramid-microsoft": 3},
    "discards": dict.fromkeys(("golf", "black-hole", "all-in-a-row"), 40),
    "tiles": {"mahjong": 400},
    "aces": {"aces-up-strict": 600},
    "hard": dict.fromkeys(("double-pyramid", "double-nestor", "two-pyramids", "eighteens"), 10),
    "positions": dict.fromkeys(("aces-square", "apophis", "baroness", "eight-cards", "monte-carlo", "weddings"), 10),
}
WITH_PEERS = ("shortest", "score", "discards", "tiles", "aces")
POSITIONS_A_DEAL = {"positions": 100_000, "hard": 300_000}
REPEAT_WITHIN = 1.5  # seconds: a run shorter than this is noisy, so the best of three counts


class Run(NamedTuple):
    seconds: float
    answers: list[str]
    nodes: int = 0


def answer(row: str, state: patience.State) -> tuple[str, int]:
    """As a peer would print it, and the positions met where the row counts them."""
    if row == "score":
        best = patience.best_score(state)
        return str(best.score) if best.proved else "unknown", 0
    found = patience.solve(state, shortest=row == "shortest", node_limit=POSITIONS_A_DEAL.get(row))
    if row == "shortest" and found.verdict != "unknown":
        return str(len(found.moves) or "-"), found.nodes
    return found.verdict, found.nodes


def timed(row: str, game: patience.Game, deals: list[str]) -> Run:
    states = (game.deal(cards=deal) for deal in deals)
    dealt = list(states) if row == "positions" else states
    start = time.process_time()
    found = [answer(row, state) for state in dealt]
    return Run(time.process_time() - start, [word for word, _ in found], sum(nodes for _, nodes in found))


def work(row: str, name: str, deals: list[str]) -> Run:
    """Runs in a process of its own, under either checkout."""
    game = patience.load(name)
    patience.solve(game.deal(cards=deals[0]), node_limit=1000)
    first = timed(row, game, deals)
    return min([first, *(timed(row, game, deals) for _ in range(2 if first.seconds < REPEAT_WITHIN else 0))])


def by_checkout(checkout: Path, row: str, name: str, deals: list[str]) -> Run:
    command = [sys.executable, str(Path(__file__).resolve()), "--work"]
    env = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    return Run(*json.loads(subprocess.check_output(command, input=json.dumps([row, name, deals]), env=env, text=True)))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def by_command(command: str, name: str, deals: list[str]) -> Run:
    def run(lines: list[str]) -> Run:
        start, text = children_seconds(), "".join(f"{line}\n" for line in lines)
        answers = subprocess.check_output([*shlex.split(command), name], input=text, text=True).split()
        return Run(children_seconds() - start, answers)

    start_up, whole = min(run([]).seconds for _ in range(2)), run(deals)
    if len(whole.answers) != len(deals):
        sys.exit(f"`{command} {name}` gave {len(whole.answers)} answers to {len(deals)} deals")
    return Run(whole.seconds - start_up, whole.answers)


def deals_of(name: str, count: int, folder: Path | None) -> list[str]:
    if folder and (file := folder / f"{name}.txt").exists():
        return file.read_text(encoding="utf-8").splitlines()[:count]
    game = patience.load(name)
    return [" ".join(map(str, game.deal(seed).deal)) for seed in range(count)]


def differences(ours: Run, theirs: Run) -> list[str]:
    return [
        f"deal {number}: ours {own}, the peer's {other}"
        for number, (own, other) in enumerate(zip(ours.answers, theirs.answers, strict=True), 1)
        if own != other and "unknown" not in (own, other)
    ]


def cells(row: str, ours: Run, theirs: Run | None) -> str:
    def figure(run: Run) -> float:
        return run.nodes / run.seconds if row == "positions" else 1000 * run.seconds / len(run.answers)

    digits, unknown = 0 if row == "positions" else 3, ours.answers.count("unknown")
    line = f"{len(ours.answers):7,}{figure(ours):13,.{digits}f}"
    if theirs is None:
        return f"{line}{'':30}{unknown:9}"
    times = figure(ours) / figure(theirs) if row == "positions" else figure(theirs) / figure(ours)
    agreeing = sum(own == other != "unknown" for own, other in zip(ours.answers, theirs.answers, strict=True))
    return (
        f"{line}{figure(theirs):13,.{digits}f}{times:10,.2f}{agreeing:7,}{unknown:9}, {theirs.answers.count('unknown')}"
    )


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="by default, all")
    parser.add_argument("--games", nargs="+", metavar="GAME", help="only these of the rows' games")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="a checkout of another release")
    parser.add_argument("--peer", action="append", default=[], metavar="ROW=COMMAND")
    parser.add_argument("--deals", type=Path, metavar="FOLDER", help="holds GAME.txt; other games use seeds 0, 1, 2...")
    parser.add_argument("--sample", type=int, metavar="N", help="deals a game, in place of each row's own number")
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    arguments.rows = arguments.rows or list(ROWS)
    arguments.peer = {row: command for row, _, command in (peer.partition("=") for peer in arguments.peer)}
    if strays := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {min(strays)}: choose from {', '.join(ROWS)}")
    if strays := set(arguments.games or ()).difference(*(ROWS[row] for row in arguments.rows)):
        parser.error(f"no chosen row has the game {min(strays)}")
    if any(row not in WITH_PEERS or not command for row, command in arguments.peer.items()):
        parser.error(f"--peer takes ROW=COMMAND, for the rows {', '.join(WITH_PEERS)}")
    if arguments.against and not (arguments.against / "patience").is_dir():
        parser.error(f"{arguments.against} is not a checkout")  # else the installed package would stand in for it
    if arguments.deals and not arguments.deals.is_dir():
        parser.error(f"{arguments.deals} is not a folder")
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be 1 or more")
    return arguments


def compare(row: str, name: str, arguments: argparse.Namespace) -> bool:
    """Prints a game's line, and says whether the answers agree."""
    deals = deals_of(name, arguments.sample or ROWS[row][name], arguments.deals)
    ours, theirs = by_checkout(HERE, row, name, deals), None
    if row in arguments.peer:
        theirs = by_command(arguments.peer[row], name, deals)
    elif arguments.against:
        theirs = by_checkout(arguments.against, row, name, deals)
    differing = differences(ours, theirs) if theirs else []
    print(f"  {name:30}{cells(row, ours, theirs)}", *differing, sep="\n    DIFFERS on ", flush=True)
    return not differing


def main() -> None:
    arguments = read_arguments()
    if arguments.work:
        print(json.dumps(work(*json.load(sys.stdin))))
        return
    agreed = []
    for row in arguments.rows:
        if names := [name for name in ROWS[row] if name in (arguments.games or ROWS[row])]:
            title = "positions a second" if row == "positions" else f"{row}, ms a deal"
            print(f"{title:32}{'deals':>7}{'ours':>13}{'peer':>13}{'times':>10}{'agree':>7}  unknown (ours, peer's)")
            agreed += [compare(row, name, arguments) for name in names]
    if not all(agreed):
        sys.exit("Some answers differ.")


if __name__ == "__main__":
    main()

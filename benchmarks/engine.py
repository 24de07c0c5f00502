"""Measures the engine through its public API. Times are CPU time, so other work on the machine matters less."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc

import patience

START_UP = (
    "import time; t = time.process_time(); import patience; patience.load('triangle'); print(time.process_time() - t)"
)


def steps_a_second(game: patience.Game, seconds: float) -> float:
    """A step is `moves()` and then `play()` of a random one. Dealing is not timed."""
    rng, steps, spent, seed = random.Random(0), 0, 0.0, 0
    while spent < seconds:
        state, seed = game.deal(seed), seed + 1
        start = time.process_time()
        for _ in range(300):
            if not (moves := state.moves()):
                break
            state = state.play(moves[int(rng.random() * len(moves))])
            steps += 1
        spent += time.process_time() - start
    return steps / spent


def start_up() -> float:
    """The median of fresh processes, with bytecode cached as it is after an install."""
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [float(subprocess.check_output([sys.executable, "-c", START_UP], env=env)) for _ in range(10)]
    return statistics.median(runs[1:])


def load_time(name: str) -> float:
    start = time.process_time()
    patience.load(name)
    return time.process_time() - start


def long_session(moves: int) -> tuple[int, int, float]:
    """Bytes held, bytes saved and seconds to load, for a game that only ever draws."""
    state = patience.load("tuts-tomb").deal(seed=1)
    tracemalloc.start()
    session = patience.Session(state)
    for _ in range(moves):
        session.play("draw")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    save = session.dumps()
    start = time.process_time()
    patience.Session.loads(save)
    return held, len(save), time.process_time() - start


def main() -> None:
    triangle = patience.load("triangle")
    print(f"triangle: {statistics.median(steps_a_second(triangle, 0.4) for _ in range(5)):,.0f} steps a second")
    print(f"import and load: {start_up():.2f} s")
    for moves in (1_000, 10_000):
        held, saved, seconds = long_session(moves)
        print(f"{moves:,} moves: {held / 1e6:.2f} MB held, {saved / 1e3:.0f} kB saved, loads in {seconds:.3f} s")
    print(f"\n{'game':26}{'steps/s':>9}{'x triangle':>12}{'load, ms':>10}")
    rows = []
    for info in patience.list_games():
        loading = load_time(info.id)
        speed = steps_a_second(patience.load(info.id), 0.1)
        # Triangle is timed again beside each game, as a machine's speed drifts.
        rows.append((steps_a_second(triangle, 0.05) / speed, speed, loading, info.id))
    for ratio, speed, loading, name in sorted(rows, reverse=True):
        print(f"{name:26}{speed:9,.0f}{ratio:12.1f}{loading * 1000:10.0f}")


if __name__ == "__main__":
    main()

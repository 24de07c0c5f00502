"""The engine inside someone else's process: quiet, copyable and safe in threads."""

import copy
import gc
import json
import pickle
import re
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import patience
from tests.helpers import ROOT, SAMPLES, laid, run_python, shipped, wander

QUIET = """
import json, logging, random, sys
random.seed(1)
before = random.getstate()
import patience
session = patience.Session(patience.load("elevens").deal())
patience.Session.loads(session.dumps()).view()
heavy = {"chardet", "typer", "rich", "numba", "numpy", "gymnasium", "fastapi", "matplotlib", "dask", "loky"}
heavy &= set(sys.modules)
print(json.dumps([random.getstate() == before, logging.root.handlers, sorted(heavy)]))
"""


def test_it_prints_nothing_sets_nothing_up_and_imports_no_extra():
    done = run_python("-W", "error", "-c", QUIET)
    assert (json.loads(done.stdout), done.stderr) == ([True, [], []], "")


def test_loading_and_playing_import_no_later_layer():
    code = "import patience, sys; patience.load('triangle').deal(1).play('draw'); print(*sys.modules)"
    layers = {name.split(".")[1] for name in run_python("-c", code).stdout.split() if name.startswith("patience.")}
    assert not layers & {"session", "solver", "survey", "levels", "render"}


def test_the_documented_names_are_the_public_ones():
    documented = re.findall(r"(?m)^### (\w+)$", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    assert sorted(documented) == sorted(patience.__all__)
    assert all(hasattr(patience, name) and name in dir(patience) for name in documented)
    assert not hasattr(patience, "sovle")


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_copies_are_equal_and_independent(clone):
    session = patience.Session(shipped("eight-cards").deal(seed=1))
    session.play("draw")
    state = session.state
    for thing in (state.game, state, *state.moves(), state.deal[0]):
        assert (clone(thing), hash(clone(thing))) == (thing, hash(thing))
    twin = clone(session)
    assert twin.dumps() == session.dumps()
    twin.undo()
    assert (session.state, twin.can_redo, session.can_redo) == (state, True, False)


def test_errors_cross_processes():
    attempts = [
        lambda: patience.loads("rows: 3"),
        lambda: patience.load("pyramid", plugins=[int]),
        lambda: laid("triangle", "6c 6d 7h").play("6 7"),
    ]
    for attempt in attempts:
        with pytest.raises(patience.PatienceError) as caught:
            attempt()
        sent = pickle.loads(pickle.dumps(caught.value))
        assert (type(sent), str(sent), vars(sent)) == (caught.type, str(caught.value), vars(caught.value))


def test_a_state_reaches_a_process_that_lacks_its_plugin_file(tmp_path):
    (tmp_path / "rule.py").write_text((SAMPLES / "no_kings.py").read_text())
    state = laid("extends: triangle\nplugins: [no-kings]", "Kc 6d 7h", plugins=[tmp_path / "rule.py"]).play("draw")
    (tmp_path / "rule.py").unlink()
    code = "import pickle, sys; print(*pickle.load(sys.stdin.buffer).moves())"
    assert run_python("-c", code, input=pickle.dumps(state)).stdout.split() == [str(move) for move in state.moves()]


def test_many_games_run_in_many_threads():
    def play(number):
        name = ["triangle", "fifteens", "eight-cards", "red-and-black"][number % 4]
        game = shipped(name) if number % 3 else patience.load(name)
        return [patience.Session(state).dumps() for state in wander(game.deal(number), 20)][-1]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(play, range(24)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [play(number) for number in range(24)]


def test_memory_grows_in_step_with_the_moves_and_long_games_travel():
    session, held = patience.Session(shipped("tuts-tomb").deal(seed=1)), []
    tracemalloc.start()
    for _ in range(3):
        for _ in range(500):
            session.play("draw")
        gc.collect()  # which also empties the free lists, whose use depends on earlier tests
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[2] - held[1] < 1.2 * (held[1] - held[0])
    assert pickle.loads(pickle.dumps(session.state)) == patience.Session.loads(session.dumps()).state

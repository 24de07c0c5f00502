import pickle
import signal
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import patience
from patience.core import library, scope
from patience.core.features import KNOWN
from patience.plugins.calling import Caller
from patience.plugins.compiling import PluginAdditions
from patience.rules.compile import compile_rules
from patience.rules.complete import complete
from patience.solver import solving
from patience.spec import models
from tests.helpers import SHIPPED, laid, played, plugin, run_python, shipped, texts, triangle_with

# Deals that keep each search busy for far longer than any test here waits.
HARD = {"kernel": "{extends: double-pyramid}", "reference": "{extends: double-pyramid, plugins: {fuse: {draws: 999}}}"}
HARD_SEED = 3
each_solver = pytest.mark.parametrize("solver", HARD)


def hard(solver):
    return patience.loads(HARD[solver]).deal(HARD_SEED)


@pytest.fixture
def no_core(monkeypatch, tmp_path):
    monkeypatch.setattr(library, "FILE", tmp_path / "missing.so")
    library.library.cache_clear()
    yield
    library.library.cache_clear()


def replayed(state, solution):
    return played(state, texts(solution.moves))


@pytest.mark.parametrize("game", SHIPPED)
def test_every_shipped_game_gets_an_honest_answer(game, request):
    state = shipped(game).deal(seed=2)
    verdicts = set()
    for nodes in (100_000, 600):
        found = patience.solve(state, node_limit=nodes if solving.choose(state.game._rules)[0] == "kernel" else 600)
        assert (replayed(state, found).status == "won") == (found.verdict == "win")
        assert (found.limit == "nodes") == (found.verdict == "unknown")
        verdicts.add(found.verdict)
        if found.solver == "reference":
            break
        request.getfixturevalue("no_core")
    assert not {"win", "loss"} <= verdicts


@pytest.mark.parametrize(
    ("game", "solver", "why"),
    [
        ("triangle", "kernel", "stay in place"),
        ("southern-cross", "kernel", "stay in place"),
        ("red-and-black", "kernel", "stay in place"),
        ("par-pyramid", "kernel", "stay in place"),
        ("triple-alliance-2-decks", "kernel", "stay in place"),
        ("golf", "kernel", "onto the discard"),
        ("apophis", "kernel", "over piles"),
        ("monte-carlo", "kernel", "over piles"),
        ("deck", "kernel", "over piles"),
        ("pyramid-free-cell", "kernel", "over piles"),
        ("pyramid-by-the-book", "kernel", "over piles"),
        ("powder-keg", "reference", "takes part in play, through patience_"),
    ],
)
def test_the_solver_is_chosen_from_the_rules(game, solver, why):
    found = patience.solve(shipped(game).deal(1), node_limit=10)
    assert found.solver == solver
    assert why in found.why


def test_a_key_that_no_search_was_taught_keeps_the_game_from_the_core_and_the_shortcuts():
    class Stock(models.Stock):
        burns: bool = False

    known = shipped("triangle")
    variant = known.variant.model_copy(update={"stock": Stock(burns=True)})
    plugins = PluginAdditions(Caller([]))
    rules = compile_rules(complete(variant, plugins, []), plugins, [])
    assert solving.choose(rules)[:2] == ("reference", "it uses `stock.burns`")
    assert (KNOWN.issuperset(known._rules.features), KNOWN.issuperset(rules.features)) == (True, False)


def test_a_hook_that_the_core_was_not_taught_keeps_the_game_from_it(monkeypatch):
    monkeypatch.setattr(scope, "PLAYED", scope.PLAYED - {"patience_match"})
    found = patience.solve(patience.load("red-and-black").deal(1), node_limit=10)
    assert (found.solver, found.why.endswith("patience_match")) == ("reference", True)


def test_five_decks_go_to_the_reference_search():
    found = patience.solve(patience.load("triangle", overrides={"deck.count": 5}).deal(1), node_limit=10)
    assert (found.solver, found.why) == ("reference", "it has more than 255 cards")


def test_a_play_hook_switches_the_shortcuts_off():
    """This game is won only by leaving the king where it is."""
    wins = plugin(won=lambda self, state: texts(state.removed) == "6d 7h" and len(state.cards_at("w0")) == 1)
    state = triangle_with(wins)
    assert texts(patience.solve(state, shortest=True).moves) == "6d+7h draw"


def test_a_won_position_needs_no_moves():
    state = patience.deal_winnable(shipped("giza"), seed=1)
    found = patience.solve(replayed(state, patience.solve(state)))
    assert (found.verdict, found.moves) == ("win", ())


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("2d Jc Jd Jh Js", "2d lies under all four jacks"),
        ("Jc Jd Jh Js 2d", "2d lies on all four jacks"),
        ("Jc Jd 2d Jh Js", "2d lies on or under all four jacks"),
        ("2d 2h Jc Jd Jh", "the twos and jacks cannot all be paired, as they lie"),
    ],
)
def test_a_simple_cause_of_a_loss_is_put_in_words(cards, cause):
    text = "{tableau: {shape: piles, cards: [5, 0]}, match: {sum: 13}, deck: {ranks: [2, J]}, win: {clear: tableau}}"
    found = patience.solve(laid(text, cards))
    assert (found.verdict, found.cause, found.moves) == ("loss", cause, ())


@each_solver
@pytest.mark.parametrize(
    ("limit", "options"), [("nodes", {"node_limit": 500}), ("time", {"time_limit": 0}), ("memory", {"memory_limit": 1})]
)
def test_a_limit_gives_unknown(solver, limit, options):
    found = patience.solve(hard(solver), **options)
    assert (found.solver, found.verdict, found.limit, found.moves, found.cause) == (solver, "unknown", limit, (), None)


@each_solver
def test_a_node_limit_repeats(solver):
    assert len({patience.solve(hard(solver), node_limit=700).nodes for _ in range(3)}) == 1


@each_solver
def test_cancel_stops_a_search_that_is_under_way(solver):
    answers = iter([False, False, True])
    found = patience.solve(hard(solver), cancel=lambda: next(answers))
    assert (found.verdict, found.limit) == ("unknown", "cancel")
    assert 0 < found.nodes < 1_000_000


def test_cancel_takes_an_event():
    stop = threading.Event()
    assert patience.solve(shipped("triangle").deal(1), cancel=stop).verdict == "loss"
    stop.set()
    assert patience.solve(shipped("triangle").deal(1), cancel=stop).limit == "cancel"


@each_solver
def test_ctrl_c_stops_the_command(solver, tmp_path):
    game, seed = tmp_path / "hard.yaml", HARD_SEED
    game.write_text(HARD[solver])
    command = [sys.executable, "-m", "patience", "solve", game, "--seed", str(seed), "--node-limit", str(10**9)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "seeing every card" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.parametrize("options", [{"node_limit": 0}, {"time_limit": -1}, {"memory_limit": "lots"}])
def test_a_senseless_limit_is_refused(options):
    with pytest.raises(patience.PatienceError, match=next(iter(options))):
        patience.solve(shipped("triangle").deal(1), **options)


def test_threads_can_solve_at_once():
    states = [shipped(game).deal(seed) for seed in range(60) for game in ("triangle", "giza", "tuts-tomb")]

    def line(state):
        return patience.solve(state, node_limit=50_000).moves

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(line, states)) == list(map(line, states))


def test_a_solution_can_be_sent_to_another_process():
    found = patience.solve(shipped("giza").deal(3))
    assert pickle.loads(pickle.dumps(found)).moves == found.moves != ()


def test_equal_games_with_different_plugin_code_are_solved_apart():
    text = "{extends: giza, plugins: mine}"
    lenient, strict = plugin(match=lambda self: True), plugin(match=lambda self: False)
    verdicts = [patience.solve(patience.loads(text, plugins=[rule]).deal(3)).verdict for rule in (lenient, strict)]
    assert verdicts == ["win", "loss"]


def test_a_new_process_finds_the_same_line():
    line = texts(patience.solve(shipped("double-fourteen").deal(3)).moves)
    code = "import patience; print(*patience.solve(patience.load('double-fourteen').deal(3)).moves)"
    assert run_python("-c", code).stdout.strip() == line != ""


def test_the_python_search_serves_when_the_core_is_missing_or_broken(no_core):
    state = shipped("giza").deal(3)
    found = patience.solve(state)
    assert (replayed(state, found).status, found.solver) == ("won", "reference")
    assert "not built, as there was no C compiler" in found.why
    library.FILE.write_text("not a library")
    library.library.cache_clear()
    assert "does not load here" in patience.solve(state).why


def test_a_line_longer_than_pythons_stack_gets_a_verdict():
    game = patience.load("pyramid", overrides=["deck.count=8", "tableau.rows=26", "match.1.alone=A-K"])
    found = patience.solve(game.deal(1))
    assert replayed(game.deal(1), found).status == "won"


@pytest.mark.sweep
def test_the_moves_that_wait_count_towards_the_memory_limit():
    text = (
        "{deck: {count: 8}, tableau: {shape: grid, rows: 12, columns: 12}, match: {same: suit}, gaps: {steps: stock}}"
    )
    state = patience.loads(text).deal(seed=1)
    tracemalloc.start()
    try:
        found = patience.solve(state, memory_limit=5)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (found.verdict, found.limit) == ("unknown", "memory")
    assert peak < 6_000_000


@each_solver
def test_a_limit_on_the_search_for_the_shortest_leaves_the_best_win_so_far(solver, request):
    if solver == "reference":
        request.getfixturevalue("no_core")
    state = patience.load("pyramid", overrides=["tableau.rows=5", "stock.redeals=1"]).deal(9005)
    found = patience.solve(state, shortest=True, node_limit=3000)
    assert (found.solver, found.verdict, found.limit, found.moves) == (solver, "unknown", "nodes", ())
    assert played(state, texts(found.best)).status == "won"


def test_rollouts_win_where_depth_first_drowns(no_core, monkeypatch):
    state = shipped("two-pyramids").deal(5)
    found, again = (patience.solve(state, node_limit=15_000) for _ in "ab")
    assert replayed(state, found).status == "won"
    assert (found.nodes, found.moves) == (again.nodes, again.moves)
    monkeypatch.setattr(solving.reference, "_SHARE", 10**9)
    assert patience.solve(state, node_limit=found.nodes).verdict == "unknown"

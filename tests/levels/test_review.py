import importlib
import json
import threading
from types import SimpleNamespace

import pytest

import patience
from tests.helpers import run, shipped, table

# The 7 must go with the 6 in the tableau, since the drawn 6 need not leave.
RULES = "match: [{sum: 13}, {alone: K}]\nstock: {cards: 2, redeals: 0}\nwin: {clear: [tableau]}"
MODULE = importlib.import_module("patience.levels.review")


def game(moves="", cards="Kc Kd 6d 7h Ks"):
    session = patience.Session(table(RULES, cards, "6c 2c"))
    for move in moves.split():
        session.play(move)
    return session


def hammer(session, face):
    session.intervene("hammer", lambda edit: edit.remove(next(c for c in session.state.deal if str(c) == face)))


def random_game(id, seed):
    session, rng = patience.Session(shipped(id).deal(seed)), patience.Rng(seed)
    states = [session.state]
    while session.state.status == "playing":
        session.play(rng.choice(session.state.moves()))
        states.append(session.state)
    return session, states


@pytest.mark.parametrize("id", ["pyramid-microsoft", "tri-peaks"])
def test_it_agrees_with_solving_every_position_in_far_fewer_searches(id):
    blamed = 0
    for seed in range(5):
        session, states = random_game(id, seed)
        found, wins = patience.review(session), sum(patience.solve(state).verdict == "win" for state in states)
        assert found.searches <= 1 + len(states).bit_length()
        assert found.losing_move == (wins - 1 if 0 < wins < len(states) else None)
        if found.losing_move is not None:
            blamed, state = blamed + 1, states[found.losing_move]
            assert (found.played, found.better) == (session.history[found.losing_move], found.line[0])
            for move in found.line:
                state = state.play(move)
            assert state.status == "won"
    assert blamed


@pytest.mark.parametrize(
    ("moves", "cards", "verdict", "words"),
    [
        ("Kc draw 7h+6c Kd", "Kc Kd 6d 7h Ks", "thrown-away", "Move 3, `7h+6c`, threw the win away."),
        ("", "Kc 6d 7h", "winnable", "can still be won"),
        ("Kc draw", "Kc 6d 7h", "winnable", "can still be won, with: 6d+7h"),
        ("Kc 6d+7h", "Kc 6d 7h", "won", "is won"),
        ("Kc draw", "Kc 6d 5h", "never-winnable", "no move is to blame"),
        ("", "Kc 6d 5h", "never-winnable", "no move is to blame"),
    ],
)
def test_verdicts(moves, cards, verdict, words):
    found = patience.review(game(moves, cards))
    assert (found.verdict, found.losing_move) == (verdict, 2 if verdict == "thrown-away" else None)
    assert words in str(found)


def test_a_mistake_that_the_host_made_good_is_not_blamed():
    session = game("draw 7h+6c Kc Kd", "Kc Kd 6d 7h Ks Qh Ah")
    hammer(session, "6d")
    assert patience.review(session).verdict == "winnable"
    session.play("Ks")
    hammer(session, "Qh")
    found = patience.review(session)
    assert (found.losing_move, found.by_host, str(found.better)) == (6, True, "Qh+Ah")
    assert "the host's action `hammer`" in str(found)


def test_a_move_after_a_rescue_is_blamed_though_the_deal_was_never_winnable():
    session = game("Kc Kd Ks", "Kc Kd Ks Kh 5h 6d 7h")
    hammer(session, "5h")
    for move in ("draw", "7h+6c", "Kh"):
        session.play(move)
    assert patience.review(session).losing_move == 5


def test_an_action_that_did_not_help_leaves_the_blame_where_it_was():
    session = game("draw 7h+6c Kc")
    hammer(session, "Kd")
    hammer(session, "Ks")
    found = patience.review(patience.Session.loads(session.dumps()))
    assert (found.losing_move, found.by_host) == (1, False)


def test_no_pattern_of_unknowns_moves_the_blame(monkeypatch):
    session = game("Kc Kd draw 7h+6c Ks draw")
    states = MODULE.states_of(session)
    answers = [patience.solve(state) for state in states]
    unknown = SimpleNamespace(verdict="unknown", limit="nodes")
    for hard in range(1 << len(states)):
        known = {state: unknown if hard >> n & 1 else answers[n] for n, state in enumerate(states)}
        monkeypatch.setattr(MODULE, "solve", lambda state, known=known, **limits: known[state])
        found = patience.review(session)
        assert (found.verdict, found.losing_move, found.limit) in [("thrown-away", 3, None), ("unknown", None, "nodes")]
        assert (found.winnable_until or 0) <= 3 < (found.lost_from or 9)
        if hard & 0b11000:
            assert found.verdict == "unknown"
        elif hard < 0b1000:  # as in real games, where the early positions are the hard ones
            assert found.verdict == "thrown-away" or hard & hard + 1


def test_limits_cancel_and_progress():
    (session, states), stop, shown = random_game("pyramid-microsoft", 2), threading.Event(), []
    before = session.dumps()
    patience.review(session, progress=lambda *counts: shown.append(counts))
    assert (shown == sorted(shown), shown[-1], session.dumps()) == (True, (len(states), len(states)), before)
    found = patience.review(session, cancel=stop, progress=lambda *_: stop.set())
    assert (found.verdict, found.limit, found.searches) == ("unknown", "cancel", 2)
    with pytest.raises(patience.PatienceError, match="`time_limit` must be a number"):
        patience.review(session, time_limit="soon")
    with pytest.raises(patience.PatienceError, match="takes a session"):
        patience.review(session.state)


def test_the_command(tmp_path):
    game("Kc draw 7h+6c").save(lost := tmp_path / "lost.json")
    game("Kc").save(going := tmp_path / "going.json")
    first, second = map(json.loads, run("review", lost, going, "--json").out.splitlines())
    assert (first["losing_move"], first["played"], first["better"]) == (2, "7h+6c", first["line"][0])
    assert (second["verdict"], second["losing_move"], second["better"]) == ("winnable", None, None)
    assert run("review", lost).out.startswith("Move 3, `7h+6c`, threw the win away.")
    assert "Move 3, `7h+6c`" in run("play", "--resume", lost, input="review\n").out
    missing = run("review", lost, tmp_path / "none.json")
    assert (missing.status, missing.out, "none.json: cannot read" in missing.err) == (1, "", True)


def test_the_command_names_the_limit(tmp_path):
    random_game("pyramid-microsoft", 2)[0].save(save := tmp_path / "save.json")
    said = " ".join(run("review", save, "--node-limit", 1).out.split())
    assert said.startswith("The solver cannot tell")
    assert said.endswith("Raise --node-limit.")

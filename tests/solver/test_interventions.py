"""After a host's actions, `solve` and `best_score` against a search that tries everything."""

import contextlib
import json
import random
from collections import Counter

import pytest

import patience
from patience.engine.game import inside
from patience.solver import reference
from patience.solver.in_force import in_force
from tests.solver.close_games import MAKERS, close_variant
from tests.solver.exhaustive import exhaust
from tests.solver.test_agreement import check_wins, replayed, somewhere_in

KINDS = "hammer", "shuffle", "redeal", "moves", "move", "flip", "score"


def act(kind, rng, edit):
    state = edit.state
    places = [place.id for place in state.game.places if place.zone != "discard"]
    card = rng.choice([card for place in places for card in state.cards_at(place)])
    {
        "hammer": lambda: edit.remove(card),
        "shuffle": lambda: edit.shuffle(rng.choice([state.place_of(card), places[-1], places[-2]])),
        "redeal": lambda: edit.add_redeals(rng.choice([1, 1, 2, -1])),
        "moves": lambda: edit.add_moves(rng.choice([5, 2, -1])),
        "move": lambda: edit.move(card, rng.choice(places)),
        "flip": lambda: edit.flip(card, not state.is_face_up(card)),
        "score": lambda: edit.add_score(rng.randint(-9, 9)),
    }[kind]()


def compare(state, most):
    truth = exhaust(*inside(state), most)
    if truth is None:
        return None
    for shortest in (False, True):
        found = patience.solve(state, shortest=shortest)
        assert found.verdict == truth.verdict, f"{shortest=}, {found.why}"
        assert (replayed(state, found.moves).status == "won") == (truth.verdict == "win")
        assert not shortest or len(found.moves) == (truth.shortest or 0)
    check_wins(lambda pack, at, *rest: reference.search(*in_force(pack, at), *rest), state, truth)
    rules = in_force(*inside(state))[0].rules
    if "patience_score" not in rules.features:  # the plain search minds no history that a hook may score by
        assert state.score + patience.best_score(state).score == truth.best_score
    assert patience.hint(state) in (state.moves() if state.status == "playing" else [None])
    return found.solver, truth.verdict


def compare_many(seeds, most):
    tested = Counter()
    for seed in seeds:
        text, rng = json.dumps(close_variant(MAKERS[seed % len(MAKERS)], seed)), random.Random(seed)
        try:
            game = patience.loads(text)
        except patience.VariantError:
            continue
        for number, kind in enumerate(KINDS):
            session = patience.Session(somewhere_in(game, 7 * seed + number))
            for each in (kind, *rng.choice([(), (kind,), rng.choices(KINDS, k=3)])):
                if len(session.state.cards_at("discard")) < len(session.state.deal):
                    with contextlib.suppress(patience.PatienceError):  # not every game can take every action
                        session.intervene(each, lambda edit, each=each, rng=rng: act(each, rng, edit))
            if session.history and session.state.status != "won":
                try:
                    tested[kind, compare(session.state, most)] += 1
                except Exception as error:
                    error.add_note(f"seed {seed}, {kind}: {text}\n{session.to_dict()['moves']}")
                    raise
    return tested


def check_coverage(tested):
    assert all(tested[kind, ("kernel", verdict)] for kind in KINDS for verdict in ("win", "loss"))


def test_the_searches_agree_after_random_actions():
    check_coverage(compare_many(range(48, 90), 200))


@pytest.mark.sweep
def test_the_searches_agree_after_many_more():
    check_coverage(compare_many(range(36, 1500), 1500))


@pytest.mark.parametrize(
    "action",
    [
        lambda edit: edit.remove(edit.state.deal[4]),
        lambda edit: edit.shuffle("stock"),
        lambda edit: edit.add_redeals(1),
        lambda edit: edit.move(edit.state.deal[0], "w0"),
    ],
    ids=["hammer", "shuffle", "redeal", "move"],
)
def test_the_core_is_kept(action):
    session = patience.Session(patience.load("pyramid").deal(3))
    session.intervene("boost", action)
    found = patience.solve(session.state)
    assert (found.solver, found.limit) == ("kernel", None)


def test_a_card_that_a_host_parks_counts_as_the_plugin_counts_it():
    rules = (
        "{deck: {ranks: [A, J, Q]}, tableau: {shape: grid, rows: 1, columns: 2}, match: {sum: 2}, plugins: [parking]}"
    )
    game = patience.loads(rules, overrides={"win.clear": ["tableau"], "stock.deal_to": "none"})
    session = patience.Session(game.deal(cards="Jc Qc Ac Ad Ah As Jd Jh Js Qd Qh Qs"))
    assert patience.solve(session.state).solver == "kernel"
    session.intervene("park", lambda edit: edit.move(edit.state.deal[2], "r0"))
    assert compare(session.state, 200) == ("kernel", "win")


def test_two_cards_that_a_host_piles_in_one_cell_are_both_parked():
    rules = "{deck: {ranks: [J, Q, K], suits: [c]}, tableau: {shape: grid, rows: 1, columns: 3}, match: {sum: 2}}"
    game = patience.loads(rules, overrides={"plugins": ["parking"], "win.clear": ["tableau", "reserve"]})
    session = patience.Session(game.deal(cards="Jc Qc Kc"))
    session.intervene("park", lambda edit: [edit.move(card, "r0") for card in edit.state.deal[:2]])
    assert compare(session.state, 200) == ("kernel", "win")

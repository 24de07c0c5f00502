"""Undo, events and the view."""

import json

import jsonschema
import pydantic
import pytest

import patience
from patience import Event
from tests.helpers import SHIPPED, laid, played, shipped, texts, wander


@pytest.fixture
def session():
    return patience.Session(laid("triangle", "Kc 6d 7h"))


def test_undo_and_redo_keep_the_history_and_the_score(session):
    session.play("k")
    session.play("6 7")
    assert (texts(session.history), session.score) == ("Kc 6d+7h", 3)
    session.undo()
    assert (texts(session.history), session.score, session.can_undo, session.can_redo) == ("Kc", 1, True, True)
    session.redo()
    assert (session.score, session.can_redo) == (3, False)


def test_a_new_move_forgets_the_undone_ones_but_a_refused_one_does_not(session):
    session.play("k")
    session.undo()
    with pytest.raises(patience.IllegalMove):
        session.play("6")
    assert session.can_redo
    session.play("draw")
    assert not session.can_redo


@pytest.mark.parametrize("step", ["undo", "redo"])
def test_nothing_to_undo_or_redo(session, step):
    with pytest.raises(patience.IllegalMove, match=f"no move to {step}"):
        getattr(session, step)()


def test_a_session_needs_a_state():
    with pytest.raises(patience.PatienceError, match=r"Session\(game.deal\(\)\)"):
        patience.Session(shipped("triangle"))


def test_the_events_of_a_draw_and_its_undo(session):
    face = str(session.state.deal[28])
    assert session.play("draw") == [Event("move", 28, "stock", "w0", 0), Event("flip", 28, "w0", "w0", face=face)]
    assert session.undo() == [Event("move", 28, "w0", "stock", 23), Event("flip", 28, "stock", "stock")]


def test_events_come_in_the_order_that_things_happen():
    overrides = {"deck": {"ranks": "A-3", "suits": "c h"}, "tableau": {"rows": 1, "columns": 3}}
    session = patience.Session(laid("simple-carlo", "Ac 2c Ah 2h", overrides=overrides))
    assert [(event.kind, event.source, event.target) for event in session.play("Ac Ah")] == [
        ("move", "t0", "discard"),
        ("move", "t2", "discard"),
        ("move", "t1", "t0"),
        ("move", "stock", "t1"),
        ("move", "stock", "t2"),
        ("flip", "t1", "t1"),
        ("flip", "t2", "t2"),
    ]
    session.play("2c 2h")
    assert session.play("3c 3h")[-1] == Event("status", None, "playing", "won")
    assert session.undo()[-1] == Event("status", None, "won", "playing")


def test_a_redeal_turns_every_card_down():
    events = patience.Session(played(laid("par-pyramid", ""), "draw " * 24)).play("draw")
    assert [(event.kind, event.target, event.face) for event in events] == (
        [("move", "stock", None)] * 24 + [("flip", "stock", None)] * 24
    )


def test_the_view_is_the_hosts_to_change(session):
    before = json.dumps(session.view())
    view = session.view()
    view["places"][0]["cards"].clear()
    view["places"][7]["covered_by"].clear()
    assert json.dumps(session.view()) == before


VIEW = jsonschema.Draft202012Validator(pydantic.TypeAdapter(patience.View).json_schema())


@pytest.mark.parametrize("name", ["treize", "the-lucky-number", "the-wish"])
def test_the_view_fits_its_schema(name):
    VIEW.validate(patience.Session(shipped(name).deal(seed=1)).view())


@pytest.mark.parametrize("name", SHIPPED)
def test_cards_stay_on_the_table_and_covers_are_drawn_on_top(name):
    for state in list(wander(shipped(name).deal(seed=4), 60))[::20]:
        view = patience.Session(state).view()
        width, height = view["bounds"].values()
        assert all(
            0 <= c["x"] <= width - 0.999 and 0 <= c["y"] <= height - 0.999 for c in view["cards"] + view["places"]
        )
        z = {place["id"]: [view["cards"][card]["z"] for card in place["cards"]] for place in view["places"]}
        for place in view["places"]:
            for cover in [z[place["id"]][-1:], *(z[cover] for cover in place["covered_by"])]:
                assert all(under <= over for under in z[place["id"]] for over in cover)
        assert all((card["face"] is None) == (card["name"] is None) != card["face_up"] for card in view["cards"])

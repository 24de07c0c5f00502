"""The page's own routes for the gallery and the table. They may change with any release."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Sequence
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import field_validator

import patience
from patience.cards.card import FACES
from patience.cards.rng import checked_seed
from patience.engine.game import rules_of
from patience.render.badges import badges
from patience.render.card_art import face_art, shared_art
from patience.render.svg import thumbnail
from patience.rules.drawing import Room
from patience.web.bodies import Asked, DealChoice
from patience.web.library import Library
from patience.web.site import Site, ThisSite
from patience.web.wording import move_label, place_names, with_names

router = APIRouter(prefix="/page", include_in_schema=False)
Scene = dict[str, Any]


class Visit(Asked):
    variant: str
    game: str | None = None  # the one last played, to go on with if the rules are still the same


class DealAgain(DealChoice):
    variant: str | None = None  # deal from this as it now stands, rather than by the old game's rules

    @field_validator("seed", mode="before")
    @classmethod
    def _as_typed(cls, seed: object) -> int | None:
        """It comes as text, since JavaScript's numbers are too short."""
        if isinstance(seed, str) and re.fullmatch("-?[0-9]{1,30}", seed):
            seed = int(seed)
        return None if seed is None else checked_seed(seed)


class Action(Asked):
    action: Literal["click", "move", "undo", "redo", "restart"]
    target: int | str | None = None  # a click's card or place, a move's text, or how many moves a restart keeps
    selected: list[int]
    stamp: str  # of the scene that the player was looking at


def scene(
    id: str,
    session: patience.Session,
    events: Sequence[patience.Event] = (),
    selection: patience.Selection | None = None,
) -> Scene:
    """All that the table draws."""
    game = session.state.game
    rules, view = rules_of(game), session.view()
    selection = selection or patience.Selection(session.state)
    names = place_names(game)
    return {
        "id": id,
        "description": game.variant.description,
        "rules": patience.describe(game),
        "has_redeals": rules.stock.redeals != 0 or bool(session.state.redeals_left),
        "discard_in_play": rules.discard_in_play,
        "goal_places": rules.goal.places,
        "badges": {holder: badge._asdict() for holder, badge in badges(view).items()},
        "turn": len(session.history),
        "stamp": _stamp(session, view),
        "view": view,
        "place_names": names,
        "blocks": _blocks(game),
        "rooms": {room.place.id: _size(room) for room in rules.rooms},
        "art": _own_art(view),
        "events": events,
        "selected": selection.cards,
        "partners": sorted(selection.partners) if selection.cards else [],
        "targets": sorted(selection.targets),
        "choices": [{"text": str(move), "label": move_label(move, names)} for move in selection.choices],
        "reason": selection.reason and with_names(selection.reason, names),
    }


def _stamp(session: patience.Session, view: patience.View) -> str:
    """It differs whenever the game does, and is made only of what the player has seen."""
    return hashlib.sha256(ascii((view, list(map(str, session.history)))).encode()).hexdigest()[:16]


def _size(room: Room) -> dict[str, float]:
    """From the place's corner, as far as its cards may come to reach."""
    right, bottom = room.extent()
    return {"width": right - room.place.x, "height": bottom - room.place.y}


def _blocks(game: patience.Game) -> list[list[str]]:
    """Places that a narrow screen must keep together: each shape, but for a line of piles whose order means nothing."""
    rules = rules_of(game)
    by_place = any(matching and matching.by_place for matching in (rules.matching, rules.onto, rules.lower))
    return [
        [pile.id for pile in rules.layout.of_figure(number)]
        for number, figure in enumerate(rules.layout.figures)
        if by_place or figure.name not in ("piles", "row")
    ]


def _own_art(view: patience.View) -> dict[str, str]:
    """The faces now showing that this deck draws in its own way."""
    labels, showing = view["labels"], {card["face"]: card["wild"] for card in view["cards"] if card["face"]}
    return {
        face: _svg(face_art(face, labels, wild)) for face, wild in showing.items() if wild or labels.keys() & {*face}
    }


def _svg(content: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg">{content}</svg>'


def kept_game(site: Site, id: str | None) -> patience.Session | None:
    """None if it has gone, or no longer loads."""
    with contextlib.suppress(patience.PatienceError):
        return site.store.get(id or "")
    return None


@router.get("/start")
def start(site: ThisSite) -> dict[str, Any]:
    art = _svg(shared_art() + "".join(face_art(face, {}) for face in FACES))
    return {"served": site.library.served, "follows": site.library.follows, "art": art}


@router.get("/rules")
def rules_to_search(site: ThisSite) -> dict[str, list[str]]:
    """Each game's rules in sentences, by id."""
    library = site.library
    return {
        game.id: _rules(library, game.id, library.stamp(game.id) if library.is_followed(game.id) else "")
        for game in library.listing()
    }


@functools.lru_cache(1024)
def _rules(library: Library, id: str, version: str) -> list[str]:
    try:
        return patience.describe(library.game(id))
    except patience.PatienceError:
        return []


@router.get("/pictures/{variant}.svg")
def picture(site: ThisSite, variant: str) -> Response:
    return Response(thumbnail(site.library.game(variant)), media_type="image/svg+xml")


@router.post("/games")
async def visit(site: ThisSite, request: Request, visit: Visit) -> Scene:
    game = await run_in_threadpool(site.library.game, visit.variant)
    session = await run_in_threadpool(kept_game, site, visit.game)
    if visit.game and session and session.state.game == game:
        return scene(visit.game, session)
    return scene(*await site.deal(request, game, DealChoice()))


@router.get("/games/{id}")
def look(site: ThisSite, id: str) -> Scene:
    return scene(id, site.store.get(id))


@router.post("/games/{id}")
def act(site: ThisSite, id: str, asked: Action) -> Scene:
    with site.store.playing(id) as session:
        if asked.stamp != _stamp(session, session.view()):
            return scene(id, session) | {"reason": "the game has moved on in another window"}
        match asked.action:
            case "click":
                selection = patience.Selection(session.state, tuple(dict.fromkeys(asked.selected))).click(asked.target)
                if not selection.move:
                    return scene(id, session, selection=selection)
                events = session.play(selection.move)
            case "move":
                events = session.play(str(asked.target))
            case "undo":
                events = session.undo()
            case "redo":
                events = session.redo()
            case "restart":
                events, kept = [], asked.target if isinstance(asked.target, int) else 0
                while session.can_undo and len(session.history) > kept:  # so that redo can bring the game back
                    session.undo()
        return scene(id, session, events)


@router.post("/games/{id}/deal")
async def deal_again(site: ThisSite, request: Request, id: str, deal: DealAgain) -> Scene:
    if deal.variant:
        game = await run_in_threadpool(site.library.game, deal.variant)
    else:
        game = (await run_in_threadpool(site.store.get, id)).state.game
    return scene(*await site.deal(request, game, deal))


@router.get("/games/{id}/seed")
def seed(site: ThisSite, id: str) -> dict[str, str | None]:
    """Sent only when the player asks, since a seed gives every card away."""
    number = site.store.seed(id)
    return {"seed": None if number is None else str(number)}


@router.post("/games/{id}/verdict")
async def verdict(site: ThisSite, request: Request, id: str) -> dict[str, Any]:
    """Without the moves, which name unseen cards."""
    return (await site.solve(request, id)).model_dump(exclude={"moves"})

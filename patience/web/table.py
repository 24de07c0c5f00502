"""The page's own routes for the gallery and the table. They may change with any release."""

import asyncio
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
from patience.cards.rng import checked_seed
from patience.render.svg import thumbnail
from patience.web.bodies import Asked, DealChoice
from patience.web.errors import HttpError
from patience.web.library import Library, same_rules
from patience.web.site import Site, ThisSite

router = APIRouter(prefix="/page", include_in_schema=False)
Scene = dict[str, Any]
_FIRST_DEAL_SECONDS = 3  # how long a visitor waits for a winnable deal, before being given any


class Visit(Asked):
    variant: str
    game: str | None = None  # the one last played, to go on with if the rules are still the same


class DealAgain(DealChoice):
    variant: str | None = None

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
    """All that the page shows of a game."""
    game, view = session.state.game, session.view()
    selection = selection or patience.Selection(session.state)
    return {
        "id": id,
        "description": game.variant.description,
        "rules": patience.describe(game),
        "scenery": patience.scenery(game),
        "turn": len(session.history),
        "stamp": _stamp(session, view),
        "view": view,
        "events": events,
        "selection": {
            "cards": selection.cards,
            "partners": sorted(selection.partners),
            "targets": sorted(selection.targets),
            "choices": [str(move) for move in selection.choices],
            "move": None,
            "reason": selection.reason,
            "code": selection.code,
            "concerned": selection.concerned,
        },
    }


def _stamp(session: patience.Session, view: patience.View) -> str:
    """It differs whenever the game does, and is made only of what the player has seen."""
    return hashlib.sha256(ascii((view, list(map(str, session.history)))).encode()).hexdigest()[:16]


def kept_game(site: Site, id: str | None) -> patience.Session | None:
    """None if it has gone, or no longer loads."""
    with contextlib.suppress(patience.PatienceError):
        return site.store.get(id or "")
    return None


@router.get("/start")
def start(site: ThisSite) -> dict[str, Any]:
    return {"served": site.library.served, "follows": site.library.follows, "saga": bool(site.library.folder)}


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
    if visit.game and session and same_rules(session.state.game, game):
        return scene(visit.game, session)
    with contextlib.suppress(TimeoutError, patience.DealError, HttpError):
        async with asyncio.timeout(_FIRST_DEAL_SECONDS):
            return scene(*await site.deal(request, game, DealChoice(winnable=True))) | {"winnable": True}
    return scene(*await site.deal(request, game, DealChoice()))


@router.get("/games/{id}")
def look(site: ThisSite, id: str) -> Scene:
    return scene(id, site.store.get(id))


@router.post("/games/{id}")
def act(site: ThisSite, id: str, asked: Action) -> Scene:
    with site.store.playing(id) as session:
        if asked.stamp != _stamp(session, session.view()):
            return scene(id, session) | {"stale": True}
        match asked.action:
            case "click":
                selection = patience.Selection(session.state, tuple(dict.fromkeys(asked.selected))).click(asked.target)
                if not selection.move:
                    return scene(id, session, selection=selection)
                played = scene(id, session, session.play(selection.move))
                played["selection"]["move"] = str(selection.move)
                return played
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
    game = await run_in_threadpool(site.next_game, id, deal.variant)
    return scene(*await site.deal(request, game, deal))


@router.get("/games/{id}/seed")
def seed(site: ThisSite, id: str) -> dict[str, str | None]:
    """Sent only when the player asks, since a seed gives every card away."""
    return {"seed": site.store.deal_name(id)}


@router.post("/games/{id}/verdict")
async def verdict(site: ThisSite, request: Request, id: str) -> dict[str, Any]:
    """Without the moves, which name unseen cards."""
    return (await site.solve(request, id)).model_dump(exclude={"moves"})

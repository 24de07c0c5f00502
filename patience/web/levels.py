"""Level design: documented routes, and those that only the page needs. No answer but a level names an unseen card."""

from functools import partial
from typing import Any, cast

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

import patience
from patience.cards.rng import fresh_seed
from patience.common.files import decode
from patience.levels.files import level_text
from patience.levels.meta import holds_a_grade
from patience.session.session import states_of
from patience.spec.writer import variant_data
from patience.web import jobs
from patience.web.bodies import (
    DealChoice,
    DealOfEase,
    FoundDeal,
    GradeReply,
    Grading,
    LevelReply,
    Naming,
    ReviewReply,
    Search,
)
from patience.web.site import Site, ThisSite
from patience.web.solving import while_wanted
from patience.web.table import Scene, scene
from patience.web.workbench import EditedText

GRADE_SECONDS = 30.0
router = APIRouter(prefix="/api", generate_unique_id_function=lambda route: route.name)
page_router = APIRouter(prefix="/page", include_in_schema=False)


class AnotherDeal(Search):
    variant: str | None = None


class Beyond(Grading):
    than: float = Field(ge=0, le=1)  # the present deal's ease
    step: float = Field(ge=-1, le=1)


@router.post("/deals", status_code=201)
async def deal_of_ease(site: ThisSite, request: Request, asked: DealOfEase) -> FoundDeal:
    """Deal a winnable game that the casual player wins about as often as asked, or the nearest found in the time."""
    id, session, ease = await _deal_near(site, request, await run_in_threadpool(site.game, asked), asked)
    return FoundDeal(id=id, view=session.view(), events=[], ease=ease)


@router.post("/games/{id}/grade")
async def grade(site: ThisSite, request: Request, id: str, asked: Grading | None = None) -> GradeReply:
    """How hard the game's deal is, from before the first move. It sees all cards, and names none."""
    job = partial(jobs.grade, await _opening(site, id), asked or Grading())
    return await while_wanted(request, site.rate_solver.run(job, GRADE_SECONDS))


@router.post("/games/{id}/level")
async def level(site: ThisSite, request: Request, id: str, asked: Naming | None = None) -> LevelReply:
    """The game's rules and deal as a level file, with its grade. It holds every card."""
    job = partial(jobs.level, await _opening(site, id), asked or Naming())
    return await while_wanted(request, site.rate_solver.run(job, GRADE_SECONDS))


@router.post("/games/{id}/review")
async def review(site: ThisSite, request: Request, id: str) -> ReviewReply:
    """The move that threw the win away, and a better one. It sees all cards, and names only seen ones."""
    return await _review(site, request, await run_in_threadpool(site.store.get, id))


@page_router.post("/games/{id}/deal-near")
async def deal_again_near(site: ThisSite, request: Request, id: str, asked: AnotherDeal) -> Scene:
    game = await run_in_threadpool(site.next_game, id, asked.variant)
    id, session, ease = await _deal_near(site, request, game, asked)
    return scene(id, session) | {"ease": ease}


@page_router.post("/games/{id}/deal-beyond")
async def deal_easier_or_harder(site: ThisSite, request: Request, id: str, asked: Beyond) -> Scene:
    game = _shuffled((await _opening(site, id)).game)
    job = partial(jobs.deal_beyond, game, asked.than, asked.step, asked)
    seed, ease = await while_wanted(request, site.play_solver.run(job))
    return scene(*await site.deal(request, game, DealChoice(seed=seed))) | {"ease": ease}


@page_router.post("/games/{id}/level")
async def level_as_graded(site: ThisSite, id: str, grade: GradeReply) -> dict[str, str]:
    """With the grade that the page shows."""
    state = await _opening(site, id)
    return {"yaml": level_text(state, cast(patience.Grade, grade), state.game.name)}


@page_router.post("/games/{id}/review")
async def review_in_words(site: ThisSite, request: Request, id: str) -> dict[str, Any]:
    session = await run_in_threadpool(site.store.get, id)
    found = await _review(site, request, session)
    if found.losing_move is None:
        return found.model_dump()
    before = states_of(session)[found.losing_move]
    better = next(move for move in before.moves() if str(move) == found.better)
    played = _in_words(session.history[found.losing_move])
    return found.model_dump() | {"played_label": played, "better_label": _in_words(better)}


@page_router.post("/draft/download")
async def download(site: ThisSite, request: Request, draft: EditedText) -> dict[str, str]:
    game = await run_in_threadpool(site.library.as_saved, draft.yaml, draft.origin)
    if not holds_a_grade(variant_data(game.variant).get("meta")):
        return {"yaml": draft.yaml}
    job = partial(jobs.regraded, decode(draft.yaml), game)
    return {"yaml": await while_wanted(request, site.rate_solver.run(job, GRADE_SECONDS))}


async def _opening(site: Site, id: str) -> patience.State:
    return states_of(await run_in_threadpool(site.store.get, id))[0]


def _shuffled(game: patience.Game) -> patience.Game:
    if jobs.is_fixed(game):
        raise patience.DealError(f"{game.name} has no other deal, since its `deal` names every card")
    return game


def _in_words(move: patience.Move) -> str:
    """The table writes the cards and places in them as it shows them."""
    verb = move.name or {"remove": "remove", "shift": "move"}.get(move.kind, "draw")
    where = ["to", move.to] if move.to else []
    return " ".join([verb.replace("-", " "), *map(str, move.cards), *where])


async def _review(site: Site, request: Request, session: patience.Session) -> ReviewReply:
    return await while_wanted(request, site.play_solver.run(partial(jobs.review, session)))


async def _deal_near(
    site: Site, request: Request, game: patience.Game, asked: Search
) -> tuple[str, patience.Session, float]:
    seed = fresh_seed() if asked.seed is None else asked.seed
    job = partial(jobs.deal_of_ease, _shuffled(game), asked.ease, asked.player, seed)
    found = await while_wanted(request, site.play_solver.run(job))
    return *await site.deal(request, game, DealChoice(seed=found.seed)), found.ease

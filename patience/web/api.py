"""The documented routes. Each is a promise: what only the page needs goes in `table` or `workbench`."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

import patience
from patience.web import jobs
from patience.web.bodies import (
    Checked,
    Estimate,
    GameReply,
    Hint,
    NewGame,
    Play,
    RateRequest,
    SolveReply,
    VariantChoice,
)
from patience.web.errors import HttpError
from patience.web.site import ThisSite
from patience.web.solving import SECONDS, while_wanted

router = APIRouter(prefix="/api", generate_unique_id_function=lambda route: route.name)
_SAVE: dict[str, Any] = {"content": {"application/json": {"schema": {"type": "object", "title": "Save"}}}}


@router.get("/variants")
def list_variants(site: ThisSite) -> list[patience.GameInfo]:
    """The variants that can be named by id."""
    return site.library.listing()


@router.post("/check")
def check(site: ThisSite, rules: VariantChoice) -> Checked:
    """A variant's rules in sentences and its warnings, or a 422 with every problem."""
    game = site.game(rules)
    patience.Session(game.deal(seed=0)).view()
    return Checked(id=game.id, name=game.name, rules=patience.describe(game), warnings=list(game.warnings))


@router.post("/games", status_code=201, response_model_exclude_defaults=True)
async def deal(site: ThisSite, request: Request, new: NewGame) -> GameReply:
    """Deal a new game."""
    id, session = await site.deal(request, await run_in_threadpool(site.game, new), new)
    return GameReply(id=id, view=session.view(), events=[])


@router.get("/games/{id}")
def look(site: ThisSite, id: str) -> GameReply:
    """The game as it stands."""
    return GameReply(id=id, view=site.store.get(id).view(), events=[])


@router.post("/games/{id}/moves")
def play(site: ThisSite, id: str, play: Play) -> GameReply:
    """Play a move. One that is not legal gets a 409 that says why."""
    with site.store.playing(id) as session:
        return GameReply(id=id, events=session.play(play.move), view=session.view())


@router.post("/games/{id}/undo")
def undo(site: ThisSite, id: str) -> GameReply:
    """Take the last move back."""
    with site.store.playing(id) as session:
        return GameReply(id=id, events=session.undo(), view=session.view())


@router.post("/games/{id}/redo")
def redo(site: ThisSite, id: str) -> GameReply:
    """Play the last undone move again."""
    with site.store.playing(id) as session:
        return GameReply(id=id, events=session.redo(), view=session.view())


@router.post("/games/{id}/hint")
async def hint(site: ThisSite, request: Request, id: str) -> Hint:
    """A good move, chosen without looking at unseen cards."""
    session = await run_in_threadpool(site.store.get, id)
    text = await while_wanted(request, site.play_solver.run(partial(jobs.hint, session.state)))
    return Hint(move=next((move for move in session.view()["moves"] if move["text"] == text), None))


@router.post("/games/{id}/solve")
async def solve(site: ThisSite, request: Request, id: str) -> SolveReply:
    """Whether the game can be won from here, and how. This sees all cards."""
    return await site.solve(request, id)


@router.get("/games/{id}/save", responses={200: _SAVE})
def save(site: ThisSite, id: str) -> Response:
    """The game in the format of `patience play --save`. It holds every card."""
    return Response(site.store.get(id).dumps(), media_type="application/json")


@router.post("/saves", status_code=201, openapi_extra={"requestBody": _SAVE | {"required": True}})
async def resume(site: ThisSite, request: Request) -> GameReply:
    """Go on from a save, as a new game. The body is the save file."""
    plugins = await run_in_threadpool(site.library.plugins)
    session = await run_in_threadpool(patience.Session.loads, await request.body(), plugins=plugins)
    return GameReply(id=await run_in_threadpool(site.store.add, session), view=session.view(), events=[])


@router.post("/win-rate")
async def win_rate(site: ThisSite, request: Request, trial: RateRequest) -> Estimate:
    """How often a player wins a variant, over as many of the deals as fit in the time limit."""
    game = await run_in_threadpool(site.game, trial)
    player = f"casual:{trial.skill}" if trial.player == "casual" else trial.player
    job = partial(patience.win_rate, game, trial.deals, seed=trial.seed, player=player)
    rate = await while_wanted(request, site.rate_solver.run(job))
    if not rate.deals:
        raise HttpError(422, f"no deal was finished within the limit of {SECONDS:.0f} s: use `patience winrate`")
    return Estimate.model_validate(rate)

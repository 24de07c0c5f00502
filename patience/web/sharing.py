"""The page's own routes for Share, which gives what `patience export --html` writes. They may change at any time."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

import patience
from patience.levels.pages import check_playable, deals_ahead
from patience.runtime.page import page
from patience.web import jobs
from patience.web.folder import Folder
from patience.web.levels import GRADE_SECONDS
from patience.web.site import Site, ThisSite
from patience.web.solving import while_wanted
from patience.web.workbench import EditedText

router = APIRouter(prefix="/page", include_in_schema=False)


@router.post("/draft/share")
async def share_game(site: ThisSite, request: Request, draft: EditedText) -> dict[str, Any]:
    game = await run_in_threadpool(site.library.draft, draft.yaml, draft.origin)
    return await _shared(site, request, game.name, [game], jobs.is_fixed(game)) | {"name": f"{game.id}.html"}


@router.post("/saga/share")
async def share_saga(site: ThisSite, request: Request) -> dict[str, Any]:
    name = Folder(site).path.resolve().name
    games = await run_in_threadpool(lambda: [site.library.game(id) for id in site.library.own_files()])
    if not games:
        raise patience.PatienceError("there is no level to share yet")
    return await _shared(site, request, name, games, campaign=True) | {"name": f"{name}.html"}


async def _shared(
    site: Site, request: Request, title: str, games: Sequence[patience.Game], campaign: bool
) -> dict[str, Any]:
    async def done(job: Any, game: patience.Game) -> Any:
        return await while_wanted(request, site.play_solver.run(partial(job, game), GRADE_SECONDS))

    for game in games:
        check_playable(game)
    levels = [await done(jobs.exported, game) for game in games]
    deals = [] if campaign else await done(deals_ahead, games[0])
    lost = [level["name"] for level in levels if level["verdict"] == "loss"]
    return {"html": await run_in_threadpool(page, title, levels, campaign, deals), "lost": lost}

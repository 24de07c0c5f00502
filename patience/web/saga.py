"""The page's own routes for a folder of levels. They may change with any release."""

import functools
from collections.abc import Sequence
from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

import patience
from patience.cards.rng import fresh_seed
from patience.common.files import decode
from patience.levels.meta import holds_a_grade, is_current
from patience.spec.editing import with_keys
from patience.spec.writer import variant_data
from patience.web import jobs
from patience.web.bodies import Asked
from patience.web.errors import HttpError
from patience.web.files import write_variant
from patience.web.folder import Folder, Level
from patience.web.levels import GRADE_SECONDS
from patience.web.library import NEW_GAME, Library
from patience.web.site import Site, ThisSite
from patience.web.solving import while_wanted

router = APIRouter(prefix="/page/saga", include_in_schema=False)
_FIRST_EASE, _LAST_EASE = 0.9, 0.2  # the line along which levels with no cards of their own are dealt


class Change(Asked):
    action: Literal["add", "copy", "earlier", "later", "remove", "restore"]
    key: str  # the level's, which stays as it is moved; for `add`, the id of the game to start from


class LevelChoice(Asked):
    key: str


@router.get("")
def look(site: ThisSite) -> dict[str, Any]:
    folder, library = Folder(site), site.library
    with site.archive.writing:
        files = library.own_files()
        keys = zip(files.items(), site.archive.keys(files.values()), strict=True)
        levels = [{"id": id, "file": path.name, "key": key, **_about(library, id)} for (id, path), key in keys]
        removed = [{"file": level.name, "key": level.key} for level in folder.removed()]
    return {"name": folder.path.resolve().name, "levels": levels, "removed": removed}


@router.post("")
def change(site: ThisSite, change: Change) -> dict[str, Any]:
    folder = Folder(site)
    with site.archive.writing:
        levels = folder.levels()
        if change.action == "add":
            folder.arrange([*levels, _new_level(site, change.key, len(levels) + 1)])
        elif change.action == "restore":
            folder.restore(_find(folder.removed(), change.key))
        elif change.action == "remove":
            folder.remove(_find(levels, change.key))
        else:
            number = levels.index(level := _find(levels, change.key))
            if change.action == "copy":
                levels.insert(number + 1, _copy(site, level))
            elif change.action == "later":
                levels.insert(number + 1, levels.pop(number))
            else:
                levels.insert(max(0, number - 1), levels.pop(number))
            folder.arrange(levels)
    return look(site)


@router.post("/grade")
async def grade(site: ThisSite, request: Request, choice: LevelChoice) -> dict[str, Any]:
    """Writes the grade into the level, and its cards too if it left any to the shuffle."""

    def read() -> tuple[str, str]:
        path = _find(Folder(site).levels(), choice.key).path
        assert path
        return path.stem, site.library.text(path.stem)

    def write(graded: str) -> dict[str, Any]:
        with site.archive.writing:
            if read() != (id, text):
                raise HttpError(409, f"{id} was changed while it was graded, so it is left as it is")
            write_variant(site, id, graded)
        return look(site)

    id, text = await run_in_threadpool(read)
    game = await run_in_threadpool(site.library.as_saved, text, id)
    seed = 0
    if not jobs.is_fixed(game):
        ids = list(site.library.own_files())
        ease = _FIRST_EASE + (_LAST_EASE - _FIRST_EASE) * ids.index(id) / max(1, len(ids) - 1)
        search = functools.partial(jobs.deal_of_ease, game, ease, "casual", fresh_seed())
        seed = (await while_wanted(request, site.rate_solver.run(search))).seed
    job = functools.partial(jobs.as_level, text, game, seed)
    return await run_in_threadpool(write, await while_wanted(request, site.rate_solver.run(job, GRADE_SECONDS)))


def _find(levels: Sequence[Level], key: str) -> Level:
    for level in levels:
        if level.key == key:
            return level
    raise HttpError(409, "that level is no longer there")


def _new_level(site: Site, game: str, number: int) -> Level:
    start = site.library.text(game) if game == NEW_GAME else f"extends: {site.library.path(game).stem}\n"
    return Level("", with_keys(start, {("name",): f"Level {number}"}).encode())


def _copy(site: Site, level: Level) -> Level:
    assert level.path
    name = _about(site.library, level.path.stem)["name"]
    return Level("", with_keys(decode(level.data), {("name",): f"{name} copy"}).encode())


def _about(library: Library, id: str) -> dict[str, Any]:
    try:
        return _loaded(library, id, library.stamp(id))
    except patience.PatienceError as error:
        return {"name": id, "problem": str(error)}


@functools.lru_cache(2048)
def _loaded(library: Library, id: str, stamp: str) -> dict[str, Any]:
    try:
        game = library.as_saved(library.text(id), id)
    except patience.VariantError as error:
        return {"name": id, "stamp": stamp, "problem": error.problems[0].message}
    meta: Any = variant_data(game.variant).get("meta")
    about = {"name": game.name, "stamp": stamp, "fixed": jobs.is_fixed(game)}
    if holds_a_grade(meta) and about["fixed"]:
        grade = {key: meta.get(key) for key in ("ease", "low", "high", "shortest")}
        return about | {"grade": grade, "current": is_current(meta, game.deal(0))}
    return about

"""The page's own routes for the workbench. They may change with any release."""

import json
from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import Any

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

import patience
from patience.cards.rng import fresh_seed
from patience.common.files import decode
from patience.plugins.finding import PluginFinder
from patience.spec.editing import ABSENT, with_keys
from patience.spec.schema import json_schema
from patience.web.bodies import Asked, Estimate, Skill
from patience.web.controls import Key, controls, turned
from patience.web.dealing import carried_over
from patience.web.jobs import is_fixed
from patience.web.library import code_in, same_rules
from patience.web.rates import PLAYERS, Series
from patience.web.site import Site, ThisSite
from patience.web.table import Scene, kept_game, scene

router = APIRouter(prefix="/page", include_in_schema=False)


class EditedText(Asked):
    origin: str  # the variant that the text began as
    yaml: str


class Redraft(EditedText):
    game: str | None = None  # the one on the workbench's table


class LastTable(Asked):
    game: str


class RatesWanted(EditedText):
    skill: Skill | None = None  # of the casual player, who is left out without one


class ControlPress(EditedText):
    key: Key
    option: str


@router.get("/format")
def file_format(site: ThisSite) -> dict[str, Any]:
    """What the editor completes and explains."""
    games = [{"id": game.id, "description": game.description} for game in site.library.catalogue()]
    return {"schema": json_schema(), "games": games, "plugins": list(PluginFinder(site.library.plugins()))}


@router.post("/draft")
def redraft(site: ThisSite, draft: Redraft) -> dict[str, Any]:
    """Problems are an ordinary answer here, as most keystrokes leave one."""
    try:
        game = site.library.draft(draft.yaml, draft.origin)
        table = _laid_out(site, game, draft.game)
    except patience.VariantError as error:
        return {"problems": _marks(site, draft, error.problems)}
    except (patience.PluginError, patience.DealError) as error:
        return {"problems": [{"message": str(error), "warning": False}]}
    return {
        "problems": _marks(site, draft, game.warnings),
        "scene": table,
        "controls": controls(game),
        "fixed": is_fixed(game),
    }


def _laid_out(site: Site, game: patience.Game, id: str | None) -> Scene:
    """The same deal under the new rules. The moves stay as long as the rules do."""
    old, seed = kept_game(site, id), site.store.seed(id) if id else None
    if not (id and old):
        seed = fresh_seed() if seed is None else seed
        session = patience.Session(game.deal(seed))
        return scene(site.store.add(session, seed), session)
    was = old.state.game
    same = same_rules(was, game)
    if same and was.variant == game.variant:
        return scene(id, old)
    session = patience.Session(carried_over(old.state, game) if seed is None else game.deal(seed))
    for move in old.history if same else ():
        session.play(str(move))
    # A game under way, or cards that no seed gives, are left for the page to go back to if the edit is undone.
    left = not same and (old.can_undo or old.can_redo or seed is None)
    return scene(site.store.add(session, site.store.deal_name(id) if same else seed, None if left else id), session)


def _marks(site: Site, draft: EditedText, problems: Iterable[patience.Problem]) -> list[dict[str, Any]]:
    """A problem in the draft has a line. One in a parent, or in a setting, says where it is."""
    if not problems:
        return []
    here = site.library.source(draft.yaml, draft.origin).label
    return [
        {"message": p.message, "warning": p.warning, "line": p.line, "column": p.column}
        if p.file == here
        else {"message": f"{p.file}:{p.line}:{p.column}: {p.message}", "warning": p.warning}
        for p in problems
    ]


@router.post("/draft/table")
def copy_table(site: ThisSite, last: LastTable) -> Scene | None:
    """A copy of a game, if it is still kept."""
    session = kept_game(site, last.game)
    return scene(site.store.add(session, site.store.deal_name(last.game)), session) if session else None


@router.post("/draft/cards")
def keep_cards(site: ThisSite, draft: Redraft) -> dict[str, str]:
    """The text with the table's cards as its `deal`, or with no `deal` if it holds every card already."""
    text, game = decode(draft.yaml), site.library.draft(draft.yaml, draft.origin)
    if not is_fixed(game):
        return {"yaml": with_keys(text, {("deal",): " ".join(map(str, site.store.get(draft.game or "").state.deal))})}
    text = with_keys(text, {("deal",): ABSENT})
    inherits = site.library.draft(text, draft.origin).variant.deal
    return {"yaml": with_keys(text, {("deal",): None}) if inherits else text}


@router.post("/draft/control")
def turn_control(site: ThisSite, turn: ControlPress) -> dict[str, str]:
    return {"yaml": turned(decode(turn.yaml), turn.key, turn.option, partial(site.library.draft, origin=turn.origin))}


@router.post("/draft/rates")
def rates(site: ThisSite, draft: RatesWanted) -> StreamingResponse:
    """A line of JSON after each batch of deals. Hanging up cancels the work."""
    game = site.library.draft(draft.yaml, draft.origin)
    parent = site.library.parent(draft.yaml, draft.origin)
    players = PLAYERS if draft.skill is None else (*PLAYERS, f"casual:{draft.skill}")

    async def lines() -> AsyncIterator[str]:
        own = [site.rates.series(game, player, code_in(game)) for player in players]
        parents = [site.rates.series(parent, player, code_in(parent)) for player in players] if parent else []
        try:
            async for _ in site.rates.advance(own + parents):
                line = {"own": _estimates(own), "parent": _estimates(parents), "parent_name": parent and parent.name}
                yield json.dumps(line | {"done": all(series.done for series in own + parents)}) + "\n"
        except patience.PatienceError as error:
            yield json.dumps({"error": str(error)}) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


def _estimates(found: list[Series]) -> dict[str, Any]:
    begun = {series.player.partition(":")[0]: series.rate for series in found if series.deals}
    return {player: Estimate.model_validate(rate).model_dump() for player, rate in begun.items()}

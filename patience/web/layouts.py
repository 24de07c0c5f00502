"""The page's own routes for the layout editor. They may change with any release."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import AfterValidator, Field

import patience
from patience.common import limits
from patience.web.bodies import Asked
from patience.web.site import Site, ThisSite
from patience.web.spots import Draft, drawn, figure_of, spread, what_changes
from patience.web.workbench import EditedText

router = APIRouter(prefix="/page/draft/layout", include_in_schema=False)
_Number = Annotated[float, Field(ge=-1000, le=1000), AfterValidator(lambda number: round(number, 3))]


class Change(Asked):
    at: tuple[_Number, _Number] | None = Field(default=None, strict=False)
    angle: _Number | None = None
    face_down: bool | None = None


class NewCard(Change):
    at: tuple[_Number, _Number] = Field(strict=False)
    layer: int | None = Field(default=None, ge=-1000, le=1000)


class ChangedCard(Change):
    number: int
    lift: int = 0  # layers up


class ShapeChoice(EditedText):
    zone: Literal["tableau", "reserve"] = "tableau"
    number: int = 0


class Gesture(ShapeChoice):
    changed: list[ChangedCard] = Field(default=[], max_length=limits.PLACES)
    removed: list[int] = Field(default=[], max_length=limits.PLACES)
    added: list[NewCard] = Field(default=[], max_length=limits.PLACES)


@router.post("")
def look(site: ThisSite, choice: ShapeChoice) -> dict[str, Any]:
    """A text that cannot be drawn is an ordinary answer, as many keystrokes leave one."""
    try:
        return _layout(site, _draft(site, choice), choice)
    except patience.VariantError as error:
        return {"problem": error.problems[0].message}
    except patience.PatienceError as error:
        return {"problem": str(error)}


@router.post("/edit")
def edit(site: ThisSite, gesture: Gesture) -> dict[str, Any]:
    changed = {card.number: card.model_dump(exclude_defaults=True, exclude={"number"}) for card in gesture.changed}
    added = [card.model_dump(exclude_none=True) for card in gesture.added]
    draft = _draft(site, gesture).edited(gesture.zone, gesture.number, changed, set(gesture.removed), added)
    return _layout(site, draft, gesture) | {"yaml": draft.text}


@router.post("/free")
def make_free(site: ThisSite, choice: ShapeChoice) -> dict[str, Any]:
    draft = _draft(site, choice)
    if draft.kind(choice.zone, choice.number) != "free":
        draft = draft.freed(choice.zone, choice.number, site.library.draft(choice.yaml, choice.origin))
    return _layout(site, draft, choice) | {"yaml": draft.text}


def _draft(site: Site, edited: EditedText) -> Draft:
    return Draft(site.library.source(edited.yaml, edited.origin), site.library.settings(edited.origin))


def _layout(site: Site, draft: Draft, choice: ShapeChoice) -> dict[str, Any]:
    """The chosen shape, or the first if that one has gone. One that is not free is drawn as it would be."""
    shown = choice.zone, choice.number
    zone, number = shown if shown in draft.shapes else next(iter(draft.shapes), shown)
    if (kind := draft.kind(zone, number)) == "free":
        spots, losses = list(draft.spots(zone, number)), []
    else:
        figure = figure_of(site.library.draft(draft.text, choice.origin), zone, number)
        spots, losses = spread(figure), what_changes(figure)
    return {
        "shapes": [{"zone": where, "number": n, "kind": draft.kind(where, n)} for where, n in draft.shapes],
        "shape": {"zone": zone, "number": number},
        "kind": kind,
        "losses": losses,
        "cards": drawn(spots),
    }

"""The page's own routes for the layout editor. They may change with any release."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import AfterValidator, Field

import patience
from patience.common import limits
from patience.web.bodies import Asked
from patience.web.folder import Folder
from patience.web.layout import paint, spots
from patience.web.layout.draft import Draft, Shape
from patience.web.layout.sight import seats_in, sight
from patience.web.site import Site, ThisSite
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

    @property
    def shape(self) -> Shape:
        return self.zone, self.number


class Gesture(ShapeChoice):
    changed: list[ChangedCard] = Field(default=[], max_length=limits.PLACES)
    removed: list[int] = Field(default=[], max_length=limits.PLACES)
    added: list[NewCard] = Field(default=[], max_length=limits.PLACES)


class Stroke(ShapeChoice):
    paint: Literal["name", "face", "goal", "token", "lock", "no-tokens"]
    cards: list[int] = Field(min_length=1, max_length=limits.PLACES)
    text: str = ""  # a name, the faces, or which token
    count: int | None = Field(default=None, ge=1, le=1000)
    keys: list[str] = Field(default=[], max_length=limits.PLACES)  # their ids, since they may lie in another shape


@router.post("")
def look(site: ThisSite, choice: ShapeChoice) -> dict[str, Any]:
    """A text that cannot be drawn is an ordinary answer, as many keystrokes leave one."""
    try:
        draft = _draft(site, choice)
        return sight(draft, choice.shape if choice.shape in draft.shapes else next(iter(draft.shapes), choice.shape))
    except patience.VariantError as error:
        return {"problem": error.problems[0].message}
    except patience.PatienceError as error:
        return {"problem": str(error)}


@router.post("/edit")
def edit(site: ThisSite, gesture: Gesture) -> dict[str, Any]:
    changed = {card.number: card.model_dump(exclude_defaults=True, exclude={"number"}) for card in gesture.changed}
    added = [card.model_dump(exclude_none=True) for card in gesture.added]
    draft = _draft(site, gesture)
    return _answer(site, gesture, draft, spots.edited(draft, gesture.shape, changed, set(gesture.removed), added))


@router.post("/free")
def make_free(site: ThisSite, choice: ShapeChoice) -> dict[str, Any]:
    draft = _draft(site, choice)
    edited = (draft, []) if draft.kind(choice.shape) == "free" else spots.freed(draft, choice.shape)
    return _answer(site, choice, draft, edited)


@router.post("/paint")
def paint_cards(site: ThisSite, stroke: Stroke) -> dict[str, Any]:
    draft = _draft(site, stroke)
    after, notes = _painted(draft, stroke)
    if draft.game and not after.game:
        site.library.draft(after.text, stroke.origin)  # which refuses it, and says why
    return _answer(site, stroke, draft, (after, notes))


def _painted(draft: Draft, stroke: Stroke) -> spots.Edited:
    draft.kind(stroke.shape)  # which refuses a shape that is not there
    every, cards = seats_in(draft, stroke.shape), sorted(set(stroke.cards))
    if cards[0] < 0 or cards[-1] >= len(every):
        raise patience.PatienceError("that card is no longer in the layout")
    seats = [every[card] for card in cards]
    ids = list(dict.fromkeys(id for id, _ in seats))
    match stroke.paint:
        case "name":
            return paint.named(draft, stroke.shape, cards, stroke.text.strip())
        case "face":
            return paint.with_faces(draft, seats, stroke.text)
        case "goal":
            return paint.with_goal(draft, ids)
        case "token":
            return paint.with_token(draft, ids, stroke.text, stroke.count)
        case "lock":
            return paint.locked(draft, ids, draft.ids(stroke.keys))
        case "no-tokens":
            return paint.without_tokens(draft, ids)


def _draft(site: Site, edited: EditedText) -> Draft:
    library = site.library
    return Draft(library.source(edited.yaml, edited.origin), library.settings(edited.origin), library.plugins())


def _answer(site: Site, choice: ShapeChoice, before: Draft, edited: spots.Edited) -> dict[str, Any]:
    draft, notes = edited
    is_level = site.library.folder and site.library.is_followed(choice.origin)
    if is_level and (before.rules.layout.ids, before.names) != (draft.rules.layout.ids, draft.names):
        advice = "extends this level, but its places and cards do not follow this edit: check it once you have saved"
        notes = [*(f"{heir} {advice}" for heir in Folder(site).heirs(site.library.path(choice.origin))), *notes]
    return sight(draft, choice.shape) | {"yaml": draft.text, "notes": notes}

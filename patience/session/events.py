"""What a move did, for a front end to animate."""

from dataclasses import dataclass
from typing import Literal

from patience.common.bits import members
from patience.engine.game import State, inside
from patience.engine.position import Step


@dataclass(frozen=True, slots=True)
class Event:
    """One change to the table. A move's events come in order: every `move`, every `flip`, then any `status`.

    - `move`: the card with index `card` goes from the place `source` to the place `target`, where it is inserted at
      `depth` (0 is the bottom).
    - `flip`: that card turns over at `source` (and `target`). `face` is what it now shows, or None if it turned down.
    - `status`: the status changes from `source` to `target`, and `card` is None.
    """

    kind: Literal["move", "flip", "status"]
    card: int | None
    source: str
    target: str
    depth: int | None = None
    face: str | None = None


def events_between(before: State, after: State, trail: list[Step], backwards: bool = False) -> list[Event]:
    """The events from `before` to `after`. For an undo, `trail` is that of the move being taken back."""
    pack, at = inside(before)
    ids = pack.rules.layout.ids
    events = []
    if backwards:
        events = [Event("move", step.card, ids[step.target], ids[step.source], step.depth) for step in reversed(trail)]
    else:
        heights = [len(pile) for pile in at.piles]
        for step in trail:
            heights[step.source] -= 1
            events.append(Event("move", step.card, ids[step.source], ids[step.target], heights[step.target]))
            heights[step.target] += 1
    down_before, down_after = _face_down(before), _face_down(after)
    moved = {event.card: number for number, event in enumerate(events)}
    for index in sorted(down_before ^ down_after, key=lambda index: (moved.get(index, len(trail)), index)):
        card = after.deal[index]
        place = after.place_of(card)
        events.append(Event("flip", index, place, place, face=None if index in down_after else str(card)))
    if before.status != after.status:
        events.append(Event("status", None, before.status.value, after.status.value))
    return events


def _face_down(state: State) -> set[int]:
    pack, at = inside(state)
    stock = at.piles[pack.rules.layout.stock]
    return {*members(at.down), *(stock[:-1] if pack.rules.stock.open else stock)}

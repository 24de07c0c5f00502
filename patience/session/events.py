"""What a move did, for a front end to animate."""

from dataclasses import dataclass
from typing import Literal

from patience.common.bits import members
from patience.engine.game import State, inside, rules_of
from patience.engine.position import Step
from patience.engine.sight import listed_piles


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
    rules = rules_of(before.game)
    ids = rules.layout.ids
    piles, wanted = [list(pile) for pile in listed_piles(inside(before)[1])], listed_piles(inside(after)[1])
    # Cards that are shuffled out of sight land where they are listed, so that their depths give no order away.
    mixed = {pile for state in (before, after) for pile in _mixed_piles(state)}
    if rules.stock.shuffle:  # the trail does not show a shuffle, even one that leaves every card in sight
        mixed.add(rules.layout.stock)
    events = []

    def move(card: int, source: int, target: int, depth: int | None) -> None:
        piles[source].remove(card)
        if target in mixed and card in wanted[target]:
            below = wanted[target][: wanted[target].index(card)]
            depth = sum(other in below for other in piles[target])
        elif depth is None or target in mixed:
            depth = len(piles[target])
        piles[target].insert(depth, card)
        events.append(Event("move", card, ids[source], ids[target], depth))

    for card, source, depth, target in reversed(trail) if backwards else trail:
        move(card, *((target, source, depth) if backwards else (source, target, None)))
    for pile in sorted(mixed):
        for depth, card in reversed(list(enumerate(wanted[pile]))):
            if piles[pile][depth] != card:
                piles[pile].remove(card)
                piles[pile].insert(depth, card)
                events.append(Event("move", card, ids[pile], ids[pile], depth))
    down_before, down_after = _face_down(before), _face_down(after)
    moved = {event.card: number for number, event in enumerate(events)}
    for index in sorted(down_before ^ down_after, key=lambda index: (moved.get(index, len(events)), index)):
        place, face = after.place_of(after.deal[index]), str(after.deal[index])
        events.append(Event("flip", index, place, place, face=None if index in down_after else face))
    if before.status != after.status:
        events.append(Event("status", None, before.status.value, after.status.value))
    return events


def _mixed_piles(state: State) -> list[int]:
    at = inside(state)[1]
    mixed = at.unseen & at.tally.known
    return [number for number, pile in enumerate(at.piles) if any(mixed >> card & 1 for card in pile)] if mixed else []


def _face_down(state: State) -> set[int]:
    pack, at = inside(state)
    stock = at.piles[pack.rules.layout.stock]
    return {*members(at.down), *stock[: max(0, len(stock) - pack.rules.stock.open)]}

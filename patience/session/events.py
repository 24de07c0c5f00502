"""What a move did, for a front end to animate."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from patience.common.bits import bits, members
from patience.engine.game import State, inside, rules_of
from patience.engine.position import GAME, Firing, Step, Trail, pile_holding
from patience.engine.sight import face_down, listed_piles, veiled_piles
from patience.engine.tokens import counts, shows


@dataclass(frozen=True, slots=True)
class Event:
    """One change to the table. They come in order: each `move`, `flip` and `token`, then any `status`.

    - `move`: the card with index `card` goes from the place `source` to the place `target`, where it is inserted at
      `depth` (0 is the bottom).
    - `flip`: that card turns over at `source` (and `target`). `face` is what it now shows, or None if it turned down.
      A card whose rank a token has changed flips to its new face.
    - `token`: the token named `token` on that card, which lies at `source`, now has `count`; 0 if it is gone. It has
      `fired`, or else ticked, come into sight or been dropped. The game's own has no `card`, and an empty `source`.
    - `status`: the status changes from `source` to `target`, and `card` is None.
    """

    kind: Literal["move", "flip", "token", "status"]
    card: int | None
    source: str
    target: str
    depth: int | None = None
    face: str | None = None
    token: str | None = None
    count: int | None = None
    fired: bool = False


def events_between(before: State, after: State, taken: Trail, backwards: bool = False) -> list[Event]:
    """The events from `before` to `after`. For an undo, `taken` is the trail of the move being taken back."""
    rules = rules_of(before.game)
    ids, trail = rules.layout.ids, [step for step in taken if isinstance(step, Step)]
    (earlier, start), (pack, end) = inside(before), inside(after)
    listed, wanted = listed_piles(rules, start), listed_piles(rules, end)
    piles = [list(pile) for pile in listed]
    # Cards that go out of sight land where they are listed, so that their depths give no order away.
    veiled = {*veiled_piles(rules, start), *veiled_piles(rules, end)}
    if rules.stock.shuffle:  # even a shuffle that leaves every card in sight
        veiled.add(rules.layout.stock)
    if veiled:
        trail = _discreet(trail, veiled, wanted if backwards else listed)
    events = []

    def move(card: int, source: int, target: int, depth: int) -> None:
        piles[source].remove(card)
        if target in veiled or (veiled and backwards):
            below = wanted[target][: wanted[target].index(card)] if card in wanted[target] else piles[target]
            depth = sum(other in below for other in piles[target])
        depth = min(depth, len(piles[target]))
        piles[target].insert(depth, card)
        events.append(Event("move", card, ids[source], ids[target], depth))

    for card, source, depth, target in reversed(trail) if backwards else trail:
        move(card, *((target, source, depth) if backwards else (source, target, len(piles[target]))))
    for pile, cards in enumerate(wanted):  # the trail does not show a shuffle
        if tuple(piles[pile]) != cards and {*piles[pile]} == {*cards}:
            for depth, card in reversed(list(enumerate(cards))):
                if piles[pile][depth] != card:
                    piles[pile].remove(card)
                    piles[pile].insert(depth, card)
                    events.append(Event("move", card, ids[pile], ids[pile], depth))
    down_after = face_down(rules, end)
    moved = {event.card: number for number, event in enumerate(events)}
    changed = bits(card for card in dict(earlier.turned + pack.turned) if earlier.faces[card] != pack.faces[card])
    flipped = face_down(rules, start) ^ down_after | changed & ~down_after
    for index in sorted(members(flipped), key=lambda index: (moved.get(index, len(events)), index)):
        place, face = after.place_of(pack.cards[index]), str(pack.cards[index])
        events.append(Event("flip", index, place, place, face=None if down_after >> index & 1 else face))
    if rules.tokens:
        events += _token_events(before, after, [] if backwards else taken)
    if before.status != after.status:
        events.append(Event("status", None, before.status.value, after.status.value))
    return events


def _token_events(before: State, after: State, trail: Trail) -> Iterator[Event]:
    (pack, end), both = inside(after), (inside(before), inside(after))
    old, new = (counts(*side, in_sight=True) for side in both)
    fired = {step for step in trail if isinstance(step, Firing) and any(shows(*side, *step) for side in both)}
    for token, card in sorted({*old, *new, *fired}):
        if old.get((token, card)) != new.get((token, card)) or (token, card) in fired:
            place = "" if card == GAME else pack.rules.layout.ids[pile_holding(card, end.piles, ())]
            told = pack.rules.tokens[token].name, new.get((token, card), 0), (token, card) in fired
            yield Event("token", None if card == GAME else card, place, place, None, None, *told)


def _discreet(trail: list[Step], veiled: set[int], earlier: tuple[tuple[int, ...], ...]) -> list[Step]:
    """Cards go to a veiled pile from the top of where they lay, whatever order they were put there in."""
    depths = {card: (number, -depth) for number, pile in enumerate(earlier) for depth, card in enumerate(pile)}
    between = [step for step in trail if step.source != step.target or step.target not in veiled]
    steps: list[Step] = []
    for target, group in groupby(between, lambda step: step.target):
        run = list(group)
        steps += sorted(run, key=lambda step: (step.source, depths[step.card])) if target in veiled else run
    return steps

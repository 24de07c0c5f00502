"""What the layout editor draws of a draft."""

import contextlib
from collections.abc import Iterator
from typing import Any

import patience
from patience.web.layout.changes import what_changes
from patience.web.layout.deals import Deal, Seat, seats_of
from patience.web.layout.draft import Draft, Keys, Shape, words_in
from patience.web.layout.paint import TOKENS, goal_of
from patience.web.layout.spots import origins, spread


def seats_in(draft: Draft, shape: Shape) -> list[Seat]:
    piles = [draft.rules.layout.piles[number] for number in draft.piles(shape)]
    return [(pile.id, depth) for pile in piles for depth in range(pile.dealt)]


def sight(draft: Draft, shape: Shape) -> dict[str, Any]:
    """One shape's cards, with those of the others in its frame. One that is not free is drawn as it would be."""
    kind, marks, corners = draft.kind(shape), _marks(draft), origins(draft)
    cards = {
        each: [card | marks.get(seat, {}) for seat, card in _cards(draft, each, corners[each], corners[shape]).items()]
        for each in draft.shapes
    }
    tokens = TOKENS | draft.tokens
    return {
        "shapes": [{"zone": zone, "number": n, "kind": draft.kind((zone, n))} for zone, n in draft.shapes],
        "shape": {"zone": shape[0], "number": shape[1]},
        "kind": kind,
        "losses": what_changes(draft.rules.layout.figures[draft.figure(shape)]),
        "cards": cards.pop(shape),
        "others": [card for own in cards.values() for card in own],
        "links": _links(draft),
        "tokens": {name: token.get("count", 1) for name, token in tokens.items()},
        "faces": [draft.rules.deck.alphabet.names[face] for face in dict.fromkeys(draft.rules.deck.contents)],
    }


def _cards(draft: Draft, shape: Shape, origin: tuple[float, float], frame: tuple[float, float]) -> dict[Seat, Keys]:
    layout = draft.rules.layout
    spots = draft.free(shape).spots if draft.kind(shape) == "free" else spread(layout.figures[draft.figure(shape)])
    free = layout.free_piles(sum(1 << number for number, pile in enumerate(layout.piles) if pile.dealt))
    cards = {}
    for (id, depth), spot in zip(seats_in(draft, shape), spots, strict=True):
        pile = layout.piles[layout.numbers[id]]
        cards[id, depth] = {
            "id": id,
            "x": round(spot.at[0] + origin[0] - frame[0], 3),
            "y": round(spot.at[1] + origin[1] - frame[1], 3),
            "layer": spot.layer,
            "angle": spot.angle,
            "face_down": pile.face_down,
            "covered": layout.numbers[id] not in free or depth < pile.dealt - 1,
        }
    return cards


def _marks(draft: Draft) -> dict[Seat, Keys]:
    """What each card has been painted with."""
    faces: dict[Seat, str] = {}
    with contextlib.suppress(patience.PatienceError):
        faces = Deal(draft).faces
    goal = set(goal_of(draft))
    tokens = [(name, own.get("count", 1), draft.ids(words_in(own["at"]))) for name, own in draft.tokens.items()]
    tokens += _from_plugins(draft)
    return {
        seat: {
            "face": faces.get(seat),
            "goal": seat[0] in goal,
            "names": [name for name, ids in draft.names.items() if seat[0] in ids],
            "tokens": [name if count == 1 else f"{name} {count}" for name, count, ids in tokens if seat[0] in ids],
        }
        for shape in draft.shapes
        for seat in seats_in(draft, shape)
    }


def _from_plugins(draft: Draft) -> Iterator[tuple[str, int, list[str]]]:
    if draft.game and draft.plugin_options:
        state = draft.game.deal(0)
        for (id, _), card in zip(seats_of(draft), state.deal, strict=False):
            own = state.tokens(card).items()
            yield from ((name, count, [id]) for name, count in own if name not in draft.token_keys)


def _links(draft: Draft) -> list[tuple[str, str]]:
    """From each card that waits for another to leave, to that other."""
    tokens = draft.tokens.values()
    links = [(lock, key) for own in tokens for key in draft.keys_of(own) for lock in draft.ids(words_in(own["at"]))]
    return links[:200]  # more would hide the cards

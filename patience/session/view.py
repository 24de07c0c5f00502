"""What the player can see, as plain data."""

from operator import itemgetter
from typing import Literal

from typing_extensions import TypedDict

from patience.engine.game import State, inside
from patience.engine.position import face_up, free_cards
from patience.engine.sight import listed_piles
from patience.engine.status import why_lost
from patience.engine.tokens import counts
from patience.plugins.showing import counters_of, marks_of
from patience.rules.drawing import Place
from patience.rules.names import card_name
from patience.rules.shapes import Zone
from patience.session.progress import GoalView, goal_of


class Bounds(TypedDict):
    """The table runs from 0, 0 to here, in card widths and heights. It is the same for a whole game."""

    width: float
    height: float


class PlaceView(TypedDict):
    """A place, empty or not. `x` and `y` are its top left corner, and `cards` holds card indexes, bottom first."""

    id: str
    zone: Zone
    x: float
    y: float
    angle: float
    covered_by: list[str]
    cards: list[int]
    marks: list[str]


class CardView(TypedDict):
    """A card. Draw cards by rising `z`, each turned clockwise about its centre by `angle` degrees.

    While it is face down, `face` (`6d`, `Xr` and `Xb` for jokers, or a name from `deck.faces`) and `name` (`six of
    diamonds`, in the deck's labels) are None, and `wild` is False. `marks` holds the words that plugins put on it, such
    as `frozen`. `tokens` holds the count of each token on it, by name, but for those that would give a face-down card
    away.
    """

    index: int
    place: str
    x: float
    y: float
    z: int
    angle: float
    face_up: bool
    free: bool
    face: str | None
    name: str | None
    wild: bool
    marks: list[str]
    tokens: dict[str, int]


class MoveView(TypedDict):
    """A legal move. Pass `text` to `Session.play`; `cards` holds card indexes."""

    text: str
    kind: Literal["remove", "stock", "shift", "custom"]
    cards: list[int]
    to: str | None


class View(TypedDict):
    """All that a renderer needs, and nothing unseen.

    `cards` is in index order. `redeals_left` and `moves_left` are None for no limit. `labels` holds what the deck calls
    a rank or a suit, by its letter in `face`. `why_lost` is None unless the game is lost. `counters` holds the
    game's own tokens by name, and what plugins show beside the score.
    """

    game: str
    name: str
    bounds: Bounds
    places: list[PlaceView]
    cards: list[CardView]
    moves: list[MoveView]
    status: Literal["playing", "won", "lost"]
    why_lost: str | None
    score: int
    counters: dict[str, int | float | str]
    goal: list[GoalView]
    moves_left: int | None
    redeals_left: int | None
    labels: dict[str, str]
    can_undo: bool
    can_redo: bool


def view_of(state: State, score: int = 0, can_undo: bool = False, can_redo: bool = False) -> View:
    (pack, at), game = inside(state), state.game
    piles = listed_piles(pack.rules, at)
    marks = marks_of(state)
    corners = [room.extent() for room in pack.rules.rooms]
    return {
        "game": game.id,
        "name": game.name,
        "bounds": {"width": round(max(x for x, _ in corners), 3), "height": round(max(y for _, y in corners), 3)},
        "places": [_place(place, piles[pack.rules.layout.numbers[place.id]], marks.on_places) for place in game.places],
        "cards": _cards(state, marks.on_cards),
        "moves": [
            {"text": str(move), "kind": move.kind.value, "cards": [card.index for card in move.cards], "to": move.to}
            for move in state.moves()
        ],
        "status": state.status.value,
        "why_lost": why_lost(pack, at, state.moves()) if state.status == "lost" else None,
        "score": score,
        "counters": state.tokens() | counters_of(state),
        "goal": goal_of(pack, at),
        "moves_left": state.moves_left,
        "redeals_left": state.redeals_left,
        "labels": dict(pack.rules.deck.labels),
        "can_undo": can_undo,
        "can_redo": can_redo,
    }


def _place(place: Place, cards: tuple[int, ...], marks: dict[str, list[str]]) -> PlaceView:
    return {
        "id": place.id,
        "zone": place.zone,
        "x": place.x,
        "y": place.y,
        "angle": place.angle,
        "covered_by": list(place.covered_by),
        "cards": list(cards),
        "marks": marks.get(place.id, []),
    }


def _cards(state: State, marks: dict[int, list[str]]) -> list[CardView]:
    pack, at = inside(state)
    rules, faces, piles = pack.rules, pack.faces, listed_piles(pack.rules, at)
    free = set(free_cards(rules, at)[1])
    cards: list[CardView] = []
    tokens: dict[int, dict[str, int]] = {}
    for (token, card), count in counts(pack, at, in_sight=True).items():
        tokens.setdefault(card, {})[rules.tokens[token].name] = count
    for number, room in sorted(enumerate(rules.rooms), key=lambda item: item[1].place.z):
        for index, (x, y) in zip(piles[number], room.positions(len(piles[number])), strict=True):
            showing = face_up(rules, at, number, index)
            cards.append(
                {
                    "index": index,
                    "place": room.place.id,
                    "x": x,
                    "y": y,
                    "z": len(cards),
                    "angle": room.place.angle,
                    "face_up": showing,
                    "free": index in free,
                    "face": rules.deck.alphabet.names[faces[index]] if showing else None,
                    "name": card_name(rules.deck, faces[index]) if showing else None,
                    "wild": showing and faces[index] in rules.deck.wild,
                    "marks": marks.get(index, []),
                    "tokens": tokens.get(index, {}),
                }
            )
    return sorted(cards, key=itemgetter("index"))

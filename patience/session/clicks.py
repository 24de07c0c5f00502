"""From a point to a card, and from a run of clicks to a move. frontend/runtime/selection.js keeps step with it."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from typing import SupportsIndex

from patience.cards.card import Card
from patience.common.numbers import plain
from patience.engine.game import State, inside, rules_of
from patience.engine.legal import proposed_moves
from patience.engine.move import DRAW, Move, MoveKind
from patience.engine.refusals import why_not
from patience.errors import IllegalMove, PatienceError
from patience.rules.drawing import is_layered
from patience.rules.overlap import HEIGHT, WIDTH
from patience.rules.ruleset import Ruleset
from patience.session.view import CardView, PlaceView, View


@dataclass(frozen=True)
class Hit:
    """What lies under a point: a place's id, and the index of the card there unless the place is empty."""

    place: str
    card: int | None = None


def hit(view: View, x: float, y: float) -> Hit | None:
    """The topmost card under a point given in card widths and heights; else the empty place there; else None."""
    cards = [card for card in view["cards"] if _holds(card, x, y) and card["place"] != "supply"]
    if cards:
        top = max(cards, key=lambda card: card["z"])
        return Hit(top["place"], top["index"])
    places = [place for place in view["places"] if _holds(place, x, y) and place["id"] != "supply"]
    if not places:
        return None
    return Hit(min(places, key=lambda place: abs(x - place["x"] - 0.5) + abs(y - place["y"] - 0.5))["id"])


def _holds(thing: CardView | PlaceView, x: float, y: float) -> bool:
    x, y = x - thing["x"], y - thing["y"]
    if angle := math.radians(thing["angle"]):
        across, down, cos, sin = (x - 0.5) * WIDTH, (y - 0.5) * HEIGHT, math.cos(angle), math.sin(angle)
        x, y = (across * cos + down * sin) / WIDTH + 0.5, (down * cos - across * sin) / HEIGHT + 0.5
    return 0 <= x < 1 and 0 <= y < 1


def has_one_card_moves(rules: Ruleset) -> bool:
    """Whether no move of this game takes two cards, so that there is no partner to wait for."""
    return not (rules.matching.rules or rules.hooks.moves or (rules.onto and rules.onto.families))


def _by_button(move: Move) -> bool:
    """A custom move may be a power that is spent once, so picking a card must not be taken for it."""
    return move.kind is MoveKind.CUSTOM and not (move.cards and move.to)


@dataclass(frozen=True)
class Selection:
    """The cards that the player has clicked so far, by index. Start one for each position with `Selection(state)`.

    `click()` gives the next selection. Its `move` is set when the clicks make a move, which is then yours to play.
    After a refused click, `reason`, `code` and `concerned` are an `IllegalMove`'s message, code and cards (by index).
    """

    state: State
    cards: tuple[int, ...] = ()
    move: Move | None = None
    reason: str | None = None
    code: str | None = None
    concerned: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        deal = self._shown
        object.__setattr__(self, "cards", tuple(map(plain, self.cards)))
        if not all(card in range(len(deal)) and self.state.is_face_up(deal[card]) for card in self.cards):
            raise IllegalMove("only face-up cards can be selected", code="not-showing")

    @property
    def partners(self) -> frozenset[int]:
        """The cards that could be clicked next on the way to a move."""
        return frozenset(card.index for move in self._open() for card in move.cards) - set(self.cards)

    @property
    def targets(self) -> frozenset[str]:
        """The places that the selected cards could go to."""
        return frozenset(move.to for move in self._whole() if move.to)

    @property
    def choices(self) -> tuple[Move, ...]:
        """Moves of just the selected cards that a further click may not reach. Offer them as buttons."""
        whole, ready = self._whole(), self._ready()
        return tuple(move for move in whole if move in ready or _by_button(move) or self._shadowed(move))

    def click(self, target: Hit | SupportsIndex | str | None) -> Selection:
        """Take a click on a `Hit`, a card's index or a place's id. None, a click on the bare table, clears.

        A move is made as soon as it is the only one left. Where more could follow, a click on a selected card or on
        the discard confirms. The stock draws when clicked; an open stock's top card is selected first if it has
        a move. A plugin's custom move is left to `choices`, unless it takes cards to a place.
        """
        if target is None:
            return Selection(self.state)
        place, card = self._resolved(target)
        if card is not None and card not in self.cards and card in self.partners:
            return self._grown((*self.cards, card))
        if onto := [move for move in self._whole() if move.to == place and not _by_button(move)]:
            return self._chosen(onto)
        plain_moves = [move for move in self._ready() if not _by_button(move)]
        if self.cards and (card in self.cards or place == "discard") and plain_moves:
            return self._chosen(plain_moves)
        showing = card is not None and self.state.is_face_up(self._shown[card])
        if place == "stock" and (not showing or (self.cards in ((), (card,)) and card == self._top(place))):
            return self._chosen([DRAW]) if DRAW in self.state.moves() else self._refused(DRAW)
        if card in self.cards:
            return Selection(self.state, tuple(other for other in self.cards if other != card))
        if place == "discard" and self.cards and rules_of(self.state.game).onto:
            return self._refused(Move.remove(*(self._shown[index] for index in self.cards)))
        if card is None or place == "discard":
            can_shift = len(self.cards) == 1 and (self._is_cell(place) or any(move.to for move in self.state.moves()))
            return self._refused(Move.shift(self._shown[self.cards[0]], place)) if can_shift else self.click(None)
        if not showing:
            return Selection(self.state, reason="that card is face down", code="not-showing")
        return self._restarted(card)

    def _resolved(self, target: Hit | SupportsIndex | str) -> tuple[str, int | None]:
        card = target.card if isinstance(target, Hit) else target
        if isinstance(card, SupportsIndex):
            card = operator.index(card)
            if not 0 <= card < len(self._shown):
                raise PatienceError(f"there is no card {card}")
            return self.state.place_of(self._shown[card]), card
        place = target.place if isinstance(target, Hit) else str(target)
        top = self._top(place)
        return place, None if place == "stock" else top

    @property
    def _shown(self) -> tuple[Card, ...]:
        return inside(self.state)[0].cards

    def _top(self, place: str) -> int | None:
        cards = self.state.cards_at(place)
        return cards[-1].index if cards else None

    def _is_cell(self, place: str) -> bool:
        """Whether the place was dealt empty, and so is there to have cards put in it."""
        layout = rules_of(self.state.game).layout
        pile = layout.piles[layout.numbers[place]]
        return pile.zone == "reserve" and not pile.dealt

    def _open(self) -> list[Move]:
        wanted = set(self.cards)
        return [move for move in self.state.moves() if wanted <= {card.index for card in move.cards}]

    def _whole(self) -> list[Move]:
        return [move for move in self._open() if len(move.cards) == len(self.cards)]

    def _ready(self) -> list[Move]:
        return [move for move in self._whole() if not move.to and move.kind is not MoveKind.STOCK]

    def _shadowed(self, move: Move) -> bool:
        """Whether a click on the move's target would mean something else."""
        place = move.to or "stock"
        top = self._top(place)
        if move.kind is MoveKind.STOCK:
            if top is None or top not in self.partners:
                return False
            picked = self._grown((top,))
            return picked.move is not None or picked.click(top).move not in (None, move)
        rivals = [other for other in self._whole() if other.to == place]
        return len(rivals) > 1 or top in self.partners or (top is None and self._among_layers(place))

    def _among_layers(self, place: str) -> bool:
        """Whether an empty place may be out of reach, behind the cards of other layers."""
        pack, at = inside(self.state)
        layout = pack.rules.layout
        number = layout.numbers[place]
        overlapping = [
            *layout.piles[number].covers,
            *(n for n, pile in enumerate(layout.piles) if number in pile.covers),
        ]
        return is_layered(layout) and any(at.piles[other] for other in overlapping)

    def _grown(self, cards: tuple[int, ...]) -> Selection:
        grown = Selection(self.state, cards)
        ready = grown._ready()
        settled = ready and not (grown.partners or grown.targets or any(map(_by_button, ready)))
        return grown._chosen(ready) if settled else grown

    def _chosen(self, moves: list[Move]) -> Selection:
        """Of moves with the same cards, the one that takes them in the order clicked; otherwise the player decides."""
        in_order = [move for move in moves if tuple(card.index for card in move.cards) == self.cards]
        for fitting in (moves, in_order):
            if len(fitting) == 1:
                return Selection(self.state, move=fitting[0])
        return Selection(self.state, self.cards)

    def _refused(self, move: Move, selected: tuple[int, ...] = ()) -> Selection:
        code, reason, cards = why_not(*inside(self.state), move)
        return Selection(self.state, selected, None, reason, code, tuple(card.index for card in cards))

    def _restarted(self, card: int) -> Selection:
        """The card does not go with the selection, so say why, and select it instead if it can be."""
        deal, one_card_moves = self._shown, has_one_card_moves(rules_of(self.state.game))
        if not self.state.moves(deal[card]):
            lone = Move.remove(deal[card])
            vetoed = lone in proposed_moves(*inside(self.state))
            if vetoed or deal[card] not in self.state.free_cards or one_card_moves:
                return self._refused(lone)
        if one_card_moves:
            return self._grown((card,))
        if not self.cards and self.state.status != "won" and self.state.moves_left != 0:
            return Selection(self.state, (card,))
        alone = self._grown((card,))
        if alone.move:
            return alone
        tried = Move.remove(*(deal[index] for index in (*self.cards, card)))
        return self._refused(tried, (card,) if self.cards else ())

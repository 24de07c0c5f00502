"""One position of one deal."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from patience.cards.card import FACES, Card
from patience.engine.edit import carry_out
from patience.engine.legal import legal_moves
from patience.engine.move import DRAW, Move
from patience.engine.notation import read_move
from patience.engine.position import Pack, Position, Step, pile_holding
from patience.errors import PatienceError
from patience.plugin import Plugin

if TYPE_CHECKING:
    from patience.engine.game import Game

_LONGEST_CYCLE = 20_000
_PASSES_TOLD_APART = 10
# The moves since the deal, last first, so that a session started from any state can be saved.
_Line = tuple[Move, "_Line"] | None


class Status(StrEnum):
    """`playing`, `won` or `lost`. Lost means that nothing is left to do but turn a stock that has all been seen."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class State:
    """A position, from `game.deal()` or `state.play()`. It never changes, and it knows every card, hidden or not.

    States are equal when their futures are, whatever moves led to them.
    """

    __slots__ = ("_at", "_game", "_line", "_moves", "_pack", "_rules", "_status")

    def __init__(self, game: Game, pack: Pack, at: Position, line: _Line = None) -> None:
        self._game = game
        self._rules = game._rules
        self._pack = pack
        self._at = at
        self._line = line
        # Worked out when first asked for. Threads that race to do so get the same answer.
        self._moves: tuple[Move, ...] | None = None
        self._status: Status | None = None

    @property
    def game(self) -> Game:
        """The rules being played."""
        return self._game

    @property
    def deal(self) -> tuple[Card, ...]:
        """Every card, in deal order. `game.deal(cards=state.deal)` starts the same game again."""
        return self._pack.cards

    def moves(self, including: Iterable[Card] | Card = ()) -> tuple[Move, ...]:
        """The legal moves, in a fixed order; none once won. `including` keeps those that use all the given cards."""
        moves = self._moves
        if moves is None:
            moves = self._moves = () if self._won() else legal_moves(self)
        if not including:
            return moves
        return _using(moves, {including} if isinstance(including, Card) else set(including))

    def move(self, move: Move | str) -> Move:
        """The legal move that this text or move stands for. Otherwise `IllegalMove` says why there is none."""
        for legal in self._moves or self.moves():
            if legal is move:
                return legal
        return read_move(self, move)

    def play(self, move: Move | str) -> State:
        """The position after a move, given as a `Move` or as text. This state stays as it is."""
        return self._after(self.move(move))

    @property
    def status(self) -> Status:
        """Whether the game is won, lost or still going. Only the solver can say that it is unwinnable."""
        if self._status is None:
            self._status = Status.WON if self._won() else Status.LOST if self._stuck() else Status.PLAYING
        return self._status

    @property
    def free_cards(self) -> tuple[Card, ...]:
        """The cards that nothing covers, in order of place."""
        return self._cards(self._rules.free_cards(self._at)[1])

    @property
    def removed(self) -> tuple[Card, ...]:
        """The cards that have left, in the order they left."""
        return self._cards(self._at.piles[-1])

    @property
    def redeals_left(self) -> int | None:
        """How many redeals remain, or None if there is no limit."""
        return None if self._rules.redeals is None else self._rules.redeals - self._at.redeals

    @property
    def redeals_made(self) -> int:
        """How many redeals there have been. Without a limit this is mere history: score by it, never rule by it."""
        return self._at.redeals

    def cards_at(self, place: str) -> tuple[Card, ...]:
        """The cards at a place, bottom first. The stock's last card is the next to come out."""
        return self._cards(self._at.piles[self._game._number(place)])

    def place_of(self, card: Card) -> str:
        """The id of the card's place, which is `discard` once it has left."""
        pile = self._pile_of(card) if isinstance(card, Card) else None
        if pile is None:
            raise PatienceError(f"{card!r} is not a card of this deal: take cards from the state")
        return self._rules.ids[pile]

    def is_face_up(self, card: Card) -> bool:
        """Whether the player can see the card's face."""
        return self._rules.face_up(self._at, self._rules.numbers[self.place_of(card)], card.index)

    def memory(self, plugin: Plugin | str) -> Any:
        """What the plugin last passed to `edit.remember`, or None."""
        return dict(self._at.memory).get(plugin if isinstance(plugin, str) else plugin.name)

    # The rest is for this package alone.

    def _with(self, at: Position) -> State:
        return State(self._game, self._pack, at)

    def _after(self, move: Move, trail: list[Step] | None = None) -> State:
        """`play` for a move that is known to be legal."""
        return State(self._game, self._pack, carry_out(self, move, trail), (move, self._line))

    def _played(self) -> list[Move]:
        moves, line = [], self._line
        while line:
            move, line = line
            moves.append(move)
        return moves[::-1]

    def _cards(self, indexes: Iterable[int]) -> tuple[Card, ...]:
        cards = self._pack.cards
        return tuple([cards[index] for index in indexes])

    def _pile_of(self, card: Card) -> int | None:
        cards, index = self._pack.cards, card.index
        if 0 <= index < len(cards) and (cards[index] is card or cards[index] == card):
            return pile_holding(index, self._at.piles, self._at.free)
        return None

    def _won(self) -> bool:
        rules = self._rules
        if rules.cleared(self._at):
            return True
        return bool(rules.hooks.won) and True in [hook.verdict(state=self) for hook in rules.hooks.won]

    def _stuck(self) -> bool:
        """Whether the stock action, made again and again, shows nothing new and leads to no other move."""
        state, met = self, set[Hashable]()
        while len(met) < _LONGEST_CYCLE:
            moves, at = state.moves(), state._at
            if not moves:
                return not state._won()
            if moves[0] is not DRAW or any(at.unseen >> card & 1 for card in at.piles[self._rules.stock]):
                return False
            # A position that comes round again has nothing more to offer, unless a plugin rules by the redeals left.
            passes = min(state.redeals_left or 0, _PASSES_TOLD_APART) if self._rules.hooks.in_play else 0
            key = at.piles, at.memory, passes
            if key in met:
                return True
            met.add(key)
            state = state._after(DRAW)
            if state._at.unseen != at.unseen:
                return False
        return False

    def _future(self) -> Hashable:
        """All that decides what can happen next, within one deal."""
        at = self._at
        return at.piles[:-1], at.down, 0 if self._rules.redeals is None else at.redeals, at.memory

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (
            self._future() == other._future()
            and self._game == other._game
            and all(self._pack.faces[card] == other._pack.faces[card] for pile in self._at.piles[:-1] for card in pile)
            and (self._at.unseen == other._at.unseen or self.status == other.status)
        )

    def __hash__(self) -> int:
        faces = self._pack.faces
        return hash((self._future(), *[faces[pile[-1]] for pile in self._at.piles[:-1] if pile]))

    def __repr__(self) -> str:
        free = " ".join(FACES[self._pack.faces[card.index]] for card in self.free_cards)
        return f"<State of {self._game.id}: {len(self._at.piles[-1])} removed, free {free or 'none'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._game, self._pack.faces, self._at, self._played())

    def __deepcopy__(self, memo: object) -> State:
        return self


def _using(moves: tuple[Move, ...], cards: set[Card]) -> tuple[Move, ...]:
    if strays := [card for card in cards if not isinstance(card, Card)]:
        raise PatienceError(f"`including` takes cards from the state, such as `state.deal[0]`, not {strays[0]!r}")
    return tuple([move for move in moves if cards.issubset(move._cards)])


def _rebuilt(game: Game, faces: tuple[int, ...], at: Position, played: list[Move]) -> State:
    line: _Line = None
    for move in played:
        line = (move, line)
    return State(game, Pack(faces), at, line)

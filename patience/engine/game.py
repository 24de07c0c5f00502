"""The engine as its users hold it: a game, and a position in it. Each leads to the other, so they share a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from patience.cards.card import Card
from patience.cards.rng import fresh_seed
from patience.common.bits import members
from patience.common.words import quoted
from patience.engine.deal_text import read_deal
from patience.engine.dealing import opening, shuffled, with_supply
from patience.engine.effects import carry_out, started
from patience.engine.legal import is_won, legal_moves, score_at
from patience.engine.move import Move
from patience.engine.notation import read_move
from patience.engine.pack import Pack, Referee
from patience.engine.position import GAME, Position, face_up, free_cards, removed
from patience.engine.status import Status, status_of
from patience.engine.tally import future, moves_left, redeals_left
from patience.engine.tokens import counts, placed
from patience.errors import DealError, PatienceError, Problem
from patience.rules.drawing import Place
from patience.rules.ruleset import Ruleset
from patience.spec.models import Variant

# The moves since the deal, last first, so that a session started from any state can be saved.
Line = tuple[Move, "Line"] | None


class GameSource(NamedTuple):
    """What a game was made from. The engine only hands it back."""

    id: str
    variant: Variant
    warnings: tuple[Problem, ...]
    data: dict[str, Any]  # the variant as a save holds it
    key: str  # the same for equal games
    build: Callable[[], Game]  # makes it again, in another process too


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Game:
    """A set of rules, from `patience.load()` or `patience.loads()`. It never changes, so threads can share it.

    Games are equal when their resolved rules and plugin options are, whatever they are called.
    """

    __slots__ = ("_opening", "_places", "_referee", "_rules", "_source")

    def __init__(self, source: GameSource, rules: Ruleset, referee: Referee) -> None:
        self._source, self._rules, self._referee = source, rules, referee
        self._places = tuple(
            room.place for room in rules.rooms if room.place.id != "stock" or rules.layout.stock_on_table
        )
        self._opening = opening(rules)

    @property
    def id(self) -> str:
        """The stem of its file, such as `relaxed-pyramid`."""
        return self._source.id

    @property
    def name(self) -> str:
        """Its title, or its id if it has none."""
        return self._source.variant.name or self._source.id

    @property
    def variant(self) -> Variant:
        """The resolved rules, to be read: `game.variant.stock.redeals`. Attributes are the keys of a variant file."""
        return self._source.variant

    @property
    def meta(self) -> Any:
        """The variant's `meta`, as its author wrote it; without one, an empty mapping."""
        meta = self._source.variant.meta
        return {} if meta is None else meta

    @property
    def places(self) -> tuple[Place, ...]:
        """The tableau and the reserve in deal order, then any stock, wastes and supply, then the discard."""
        return self._places

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """What `patience check` would warn of."""
        return self._source.warnings

    def deal(self, seed: int | None = None, *, cards: str | Iterable[Card | str] | None = None) -> State:
        """The opening position: for a seed, for cards in deal order (as text or a sequence), or else at random."""
        if cards is None:
            faces = shuffled(self._rules, self._referee, fresh_seed() if seed is None else seed)
        elif seed is None:
            faces = read_deal(cards, self._rules).faces
        else:
            raise DealError("give a seed or the cards, not both")
        if len(faces) < self._rules.layout.all_cards:
            faces = with_supply(self._rules, faces)
        pack = Pack(self._rules, self._referee, faces)
        at = placed(pack, self._opening) if self._rules.tokens else self._opening
        return State(self, pack, started(pack, at) if self._rules.hooks.start else at)

    def __eq__(self, other: object) -> bool:
        return self._source.key == other._source.key if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._source.key)

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._source.build, ()

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self


class State:
    """A position, from `game.deal()` or `state.play()`. It never changes, and it knows every card, hidden or not.

    States are equal when their futures are, whatever moves led to them.
    """

    __slots__ = ("_at", "_game", "_line", "_moves", "_pack", "_status")

    def __init__(self, game: Game, pack: Pack, at: Position, line: Line = None) -> None:
        self._game = game
        self._pack = pack.showing(at) if pack.rules.tokens else pack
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
        """Every card, in deal order. `game.deal(cards=state.deal)` starts the same game again.

        Each has the face that it was dealt with, even if a token has changed it since.
        """
        pack = self._pack
        return pack.rules.deck.alphabet.dealt(pack.dealt) if pack.turned else pack.cards

    def moves(self, including: Iterable[Card] | Card = ()) -> tuple[Move, ...]:
        """The legal moves, in a fixed order; none once won. `including` keeps those that use all the given cards."""
        moves = self._moves
        if moves is None:
            moves = self._moves = () if is_won(self._pack, self._at) else legal_moves(self._pack, self._at)
        if not including:
            return moves
        return _using(
            moves, set(map(self._pack.as_it_shows, [including] if isinstance(including, Card) else including))
        )

    def move(self, move: Move | str) -> Move:
        """The legal move that this text or move stands for. Otherwise `IllegalMove` says why there is none."""
        for legal in self._moves or self.moves():
            if legal is move:
                return legal
        return read_move(self._pack, self._at, self.moves(), move)

    def play(self, move: Move | str) -> State:
        """The position after a move, given as a `Move` or as text. This state stays as it is."""
        move = self.move(move)
        return State(self._game, self._pack, carry_out(self._pack, self._at, move), (move, self._line))

    @property
    def status(self) -> Status:
        """Whether the game is won, lost or still going. Only the solver can say that it is unwinnable."""
        if self._status is None:
            self._status = status_of(self._pack, self._at, self.moves())
        return self._status

    @property
    def free_cards(self) -> tuple[Card, ...]:
        """The cards that nothing covers or blocks, in order of place."""
        return self._pack.at(free_cards(self._pack.rules, self._at)[1])

    @property
    def removed(self) -> tuple[Card, ...]:
        """The cards that have left, in the order they left. Those drawn onto the discard are not among them."""
        return self._pack.gone(removed(self._at))

    @property
    def score(self) -> int:
        """The points since the deal, from `scoring`, tokens, plugins and edits."""
        self._pack.recall("points")
        return score_at(self._pack, self._at)

    @property
    def moves_left(self) -> int | None:
        """How many moves remain, or None if there is no `win.within`."""
        return moves_left(self._pack, self._at)

    @property
    def redeals_left(self) -> int | None:
        """How many redeals remain, or None if there is no limit."""
        return redeals_left(self._pack, self._at)

    @property
    def redeals_made(self) -> int:
        """How many redeals there have been. Without a limit this is mere history: score by it, never rule by it."""
        self._pack.recall("redeals")
        return self._at.redeals

    def cards_at(self, place: str) -> tuple[Card, ...]:
        """The cards at a place, bottom first. The stock's last card is the next to come out."""
        if place == "discard":
            return self._pack.gone(self._at.piles[-1])
        try:
            return self._pack.at(self._at.piles[self._pack.rules.layout.numbers[place]])
        except (KeyError, TypeError):
            raise PatienceError(f"{quoted(place)} is not the id of a place in {self._game.name}") from None

    def place_of(self, card: Card) -> str:
        """The id of the card's place, which is `discard` once it has left."""
        return self._pack.rules.layout.ids[self._pile_of(card)]

    def is_face_up(self, card: Card) -> bool:
        """Whether the player can see the card's face."""
        return face_up(self._pack.rules, self._at, self._pile_of(card), card.index)

    def tokens(self, card: Card | None = None) -> dict[str, int]:
        """The count of each token on the card, by name; or without one, of each that is the game's."""
        if card is not None:
            self._pile_of(card)
        index, rules = GAME if card is None else card.index, self._pack.rules.tokens
        return {rules[token].name: n for (token, own), n in counts(self._pack, self._at).items() if own == index}

    def memory(self, plugin: Named | str) -> Any:
        """What was last passed to `edit.remember` for the plugin, by itself or by the host; or None."""
        return dict(self._at.memory).get(plugin if isinstance(plugin, str) else plugin.name)

    def _pile_of(self, card: Card) -> int:
        pile = self._pack.pile_of(self._at, card)
        if pile is None:
            raise PatienceError(f"{card!r} is not a card of this deal: take cards from the state")
        return pile

    def _future(self) -> tuple[object, ...]:
        pack, rules = self._pack, self._pack.rules
        shuffles = pack.secret if rules.stock.shuffle and self.redeals_left else None
        return future(pack, self._at), self._at.tally.streak * rules.scoring.streak, shuffles

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        pack, at = inside(other)[0], self._at
        to_come = members(at.tally.drawn if self.redeals_left != 0 else 0)
        return (
            self._game == other._game
            and self._future() == other._future()
            and all(self._pack.faces[card] == pack.faces[card] for pile in (*at.piles[:-1], to_come) for card in pile)
            and (not pack.rules.tokens or self._pack.dealt == pack.dealt)
            and (self._at.unseen == other._at.unseen or self.status == other.status)
        )

    def __hash__(self) -> int:
        tops = [self._pack.faces[pile[-1]] for pile in self._at.piles[:-1] if pile]
        return hash((self._future(), *tops))

    def __repr__(self) -> str:
        free = " ".join(map(str, self.free_cards))
        return f"<State of {self._game.id}: {len(self.removed)} removed, free {free or 'none'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._game, self._pack.dealt, self._pack.secret, self._at, moves_of(self._line))

    def __deepcopy__(self, memo: object) -> State:
        return self


def _using(moves: tuple[Move, ...], cards: set[Card]) -> tuple[Move, ...]:
    if strays := [card for card in cards if not isinstance(card, Card)]:
        raise PatienceError(f"`including` takes cards from the state, such as `state.deal[0]`, not {strays[0]!r}")
    return tuple([move for move in moves if cards.issubset(move.cards)])


def _rebuilt(game: Game, faces: tuple[int, ...], secret: bytes, at: Position, played: list[Move]) -> State:
    line: Line = None
    for move in played:
        line = (move, line)
    return State(game, Pack(rules_of(game), referee_of(game), faces, secret), at, line)


def moves_of(line: Line) -> list[Move]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return moves[::-1]


# Later layers come in by these doors, which keeps the inside out of the public classes' names.


def cards_of(state: State) -> str:
    """Its deal, as text for `game.deal(cards=...)`."""
    return " ".join(map(str, state.deal))


def rules_of(game: Game) -> Ruleset:
    return game._rules  # noqa: SLF001


def source_of(game: Game) -> GameSource:
    return game._source  # noqa: SLF001


def referee_of(game: Game) -> Referee:
    return game._referee  # noqa: SLF001


def inside(state: State) -> tuple[Pack, Position]:
    return state._pack, state._at  # noqa: SLF001


def forget_moves(state: State) -> None:
    """Its list of moves can be far larger than the position, and is worked out again if it is asked for."""
    state._moves = None  # noqa: SLF001


def line_of(state: State) -> Line:
    return state._line  # noqa: SLF001

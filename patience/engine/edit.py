"""Changes to a position from outside the rules."""

import json
import operator
from collections.abc import Callable, Mapping
from typing import Any

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.common import limits
from patience.common.bits import bits
from patience.common.frozen import FrozenDict
from patience.common.numbers import plain
from patience.common.words import listed, quoted
from patience.engine.chance import rng_at
from patience.engine.game import Named, State, inside
from patience.engine.position import GAME, Draft, Held
from patience.engine.stock import SPARE_DRAWS
from patience.engine.tokens import Tokens, is_real
from patience.errors import PatienceError
from patience.rules.supply import entry_for

Change = tuple[str | int, ...]  # a method of `Edit` and its arguments, with a card as its index
_MOST_POINTS, _MOST_TURNS = 10**9, 1000  # in one call


class Pen:
    """Who holds an edit: a plugin, or None for the host. It writes on the draft until it is put down."""

    __slots__ = ("changes", "draft", "fault", "in_move", "owner", "restocked", "rng", "strays")

    def __init__(
        self, draft: Draft, owner: Named | None, fault: Callable[[str], PatienceError], in_move: bool = False
    ) -> None:
        self.draft: Draft | None = draft
        self.owner, self.fault, self.in_move = owner, fault, in_move
        self.changes: list[Change] = []
        self.rng: Rng | None = None
        self.restocked = 0  # a bit for each card that it has put on the stock
        self.strays = False  # whether it did more to cards than remove them, or shuffle the stock or a waste

    def open(self) -> Draft:
        if self.draft is None:
            raise self.fault(
                f"it kept an `edit` and used it after the {'hook' if self.owner else 'action'} had returned"
            )
        return self.draft


class Edit:
    """The only way for a plugin or a host to change a position. It conserves cards, and is good for one call."""

    __slots__ = ("_before", "_pen")

    def __init__(self, before: State, pen: Pen) -> None:
        self._before, self._pen = before, pen

    @property
    def before(self) -> State:
        """The position before this move."""
        return self._before

    @property
    def state(self) -> State:
        """The position with the changes made so far."""
        return State(self._before.game, inside(self._before)[0], self._pen.open().position())

    @property
    def rng(self) -> Rng:
        """Chance that the deal and the position decide: the same move from the same position has the same luck."""
        pen, draft = self._pen, self._pen.open()
        if pen.rng is None:
            moved = tuple([tuple(sorted(pile)) for pile in draft.piles[:-1]])
            pen.rng = rng_at(*inside(self._before), pen.owner and pen.owner.name, moved)
        return pen.rng

    def move(self, card: Card, to: str) -> None:
        """Put the card on top of the place `to`: face up, unless that is the stock, whose order is then not shown."""
        pen, draft = self._pen, self._pen.open()
        layout = draft.rules.layout
        target = layout.shown(to)
        if target is None:
            raise pen.fault(f"it moved {card} to {to!r}, which is not the id of a place")
        source = self._pile_of(card, "moved")
        pile = draft.piles[source]
        draft.carry(card.index, source, target)
        if target == layout.stock:
            pen.restocked |= 1 << card.index
            draft.tally = draft.tally._replace(veiled=draft.tally.veiled | 1 << card.index)
            # A player can follow a pile that is turned over, but not cards picked from within one.
            if source == target or card.index not in (pile[0], pile[-1]):
                draft.hide(pen.restocked & bits(draft.piles[target]))
        pen.strays |= target != layout.discard
        pen.changes.append(("move", card.index, to))

    def remove(self, *cards: Card) -> None:
        """Send the cards to the discard."""
        for card in cards:
            self.move(card, "discard")

    def add(self, cards: object, to: str, count: int = 1) -> None:
        """Bring cards from an entry of `supply`, such as `"joker"`, onto a place. On the discard they are as drawn."""
        pen, draft = self._pen, self._pen.open()
        rules, count = draft.rules, self._number("add", count, limits.CARDS)
        number, target = entry_for(rules.supply, rules.deck, cards), rules.layout.shown(to)
        if number is None:
            has = listed(f"`{entry.name}`" for entry in rules.supply) or "none"
            raise pen.fault(f"it added {quoted(cards)}, which is not an entry of `supply`: the game has {has}")
        if target is None:
            raise pen.fault(f"it added cards to {to!r}, which is not the id of a place")
        entry = rules.supply[number]
        if not 0 < count <= (left := len(draft.waiting(entry))):
            raise pen.fault(f"it added {count} of `{entry.name}`, and the supply has {left or 'none'} left")
        draft.bring_in(entry, target, count)
        pen.strays = True
        pen.changes.append(("add", entry.name, to, count))

    def shuffle(self, place: str) -> None:
        """Shuffle the cards at a place, or make those of a zone change places. Face-down cards lie where some did."""
        pen, draft = self._pen, self._pen.open()
        layout, pile = draft.rules.layout, draft.rules.layout.shown(place)
        piles: tuple[int, ...] = () if pile is None else (pile,)
        if place in ("tableau", "reserve", "waste"):
            piles = layout.zone(place)
        if not piles or pile == layout.discard:
            raise pen.fault(f"it shuffled {place!r}, which is not a zone or the id of a place that holds cards in play")
        old = [card for pile in piles for card in draft.piles[pile]]
        cards = list(old)
        rng_at(*inside(self._before), "shuffle", tuple(old)).shuffle(cards)
        if pile == layout.stock:
            draft.reorder(pile, cards)
        elif len(cards) > 1:
            draft.rearrange(piles, cards)
            pen.strays |= piles[0] < layout.stock or len(piles) > 1
        pen.changes.append(("shuffle", place))

    def flip(self, card: Card, face_up: bool = True) -> None:
        """Turn a card of the tableau or the reserve face up, or face down until it is free."""
        pen, draft = self._pen, self._pen.open()
        pile, bit, stock = self._pile_of(card, "flipped"), 1 << card.index, draft.rules.layout.stock
        if pile >= stock:
            if self.state.is_face_up(card) != bool(face_up):
                place = draft.rules.layout.ids[pile]
                raise pen.fault(
                    f"it flipped a card at {place}, but only those of the tableau and the reserve turn over"
                )
        elif face_up:
            draft.down, draft.unseen = draft.down & ~bit, draft.unseen & ~bit
        elif not draft.down & bit:
            draft.tally = draft.tally._replace(known=draft.tally.known | bit)
            draft.down, draft.unseen, pen.strays = draft.down | bit, draft.unseen | bit, True
        pen.changes.append(("flip", card.index, bool(face_up)))

    def add_score(self, n: int) -> None:
        """Add points to `state.score`, or take them away if `n` is negative."""
        draft, n = self._pen.open(), self._number("add_score", n, _MOST_POINTS)
        draft.tally = draft.tally._replace(score=draft.tally.score + n)
        self._pen.changes.append(("add_score", n))

    def add_redeals(self, n: int) -> None:
        """Add to `state.redeals_left`, which stops at 0. Where there is no limit, nothing changes."""
        draft, n = self._pen.open(), self._number("add_redeals", n, _MOST_TURNS)
        if not draft.rules.stock.dealt_to:
            raise self._pen.fault("it added redeals, but this game has no drawn cards that could be dealt again")
        draft.grant_redeals(n)
        self._pen.changes.append(("add_redeals", n))

    def add_moves(self, n: int) -> None:
        """Add to `state.moves_left`, which stops at 0. Where there is no limit, nothing changes."""
        draft, n = self._pen.open(), self._number("add_moves", n, _MOST_TURNS)
        draft.grant_moves(n, uncounted=self._pen.in_move)
        self._pen.changes.append(("add_moves", n))

    def add_token(self, card: Card | None, name: str, n: int = 1) -> None:
        """Change a token's count either way, on a card or with None on the game. At 0 it fires, after this edit."""
        n = self._number("add_token", n, limits.TOKEN_COUNT)
        tokens, token, index = self._token(card, name)
        held = tokens.find(token, index)
        left = held.left if held and is_real(tokens.pack, held) else 0
        if not held and n > 0 and len(tokens.draft.tally.tokens) >= limits.TOKENS:
            raise self._pen.fault(f"it added a token past the limit of {limits.TOKENS:,}")
        if index in tokens.draft.piles[-1]:
            tokens.put(token, index, None if n > 0 else held)
        elif n > 0 or (n and left):
            tokens.change(Held(token, index, left), n)
        self._pen.changes.append(("add_token", index, name, n))

    def remove_token(self, card: Card | None, name: str) -> None:
        """Take a token off a card, or with None off the game, without firing it."""
        tokens, token, index = self._token(card, name)
        tokens.put(token, index, None)
        self._pen.changes.append(("remove_token", index, name))

    def remember(self, plugin: Named | str, value: object) -> None:
        """Keep a value in the position, for `state.memory(plugin)` to give back. None forgets it.

        A plugin remembers any hashable value, for itself alone. A host remembers a JSON value for any of the game's
        plugins, given by name, class or instance. Its lists come back as tuples, and its mappings read-only.
        """
        pen, draft = self._pen, self._pen.open()
        name = getattr(plugin, "name", plugin)
        if pen.owner is None:
            self._tell(name, value)
        elif name != pen.owner.name:
            raise pen.fault("a plugin remembers for itself alone: write `edit.remember(self, value)`")
        else:
            try:
                hash(value)
            except TypeError:
                raise pen.fault(f"it cannot remember {value!r}, which is not hashable: use a tuple") from None
            draft.remember(pen.owner.name, value)

    def _tell(self, name: object, value: object) -> None:
        pen = self._pen
        names = [own for own in self._before.game.variant.plugins if own != SPARE_DRAWS]  # that memory is the stock's
        if not isinstance(name, str) or name not in names:
            has = listed(f"`{own}`" for own in names) or "none"
            raise pen.fault(f"{quoted(name)} is not a plugin with a memory: the game has {has}")
        try:
            text = json.dumps(_hashable(value), allow_nan=False)
        except (TypeError, ValueError, RecursionError):
            kinds = "text, numbers, True, False, None, lists, and mappings with text for keys"
            raise pen.fault(f"it cannot remember that for `{name}`, as a save holds only {kinds}") from None
        pen.open().remember(name, _hashable(json.loads(text)))
        pen.changes.append(("remember", name, text))

    def _token(self, card: Card | None, name: str) -> tuple[Tokens, int, int]:
        """Its number, and its card's index. That card may have left only if the token has lost the game."""
        tokens, fault = Tokens(inside(self._before)[0], self._pen.open()), self._pen.fault
        names = [rule.name for rule in tokens.rules]
        if name not in names:
            raise fault(f"{quoted(name)} is not a token: the game has {listed(f'`{own}`' for own in names) or 'none'}")
        token, index = names.index(name), getattr(card, "index", GAME)
        if (card is None) != (tokens.rules[token].holders is None):
            raise fault(f"the token `{name}` " + ("sits on a card" if card is None else "is the game's: give None"))
        if card is not None and not ((held := tokens.find(token, index)) and not held.left):
            self._pile_of(card, "changed a token of")
        return tokens, token, index

    def _pile_of(self, card: Card, verb: str) -> int:
        draft, fault = self._pen.open(), self._pen.fault
        if inside(self._before)[0].pile_of(draft.before, card) is None:
            raise fault(f"it {verb} {card!r}, which is not a card of this deal: take cards from the state")
        pile = draft.pile_of(card.index)
        if pile == draft.rules.layout.discard:
            raise fault(f"it {verb} {card}, which has already been removed")
        if pile == draft.rules.layout.supply:
            raise fault(f"it {verb} a card of the supply: bring it in with `edit.add`")
        return pile

    def _number(self, method: str, n: int, most: int) -> int:
        if isinstance(n, bool) or not hasattr(n, "__index__") or not -most <= n <= most:
            raise self._pen.fault(f"`{method}` takes a whole number from {-most:,} to {most:,}, not {n!r}")
        return operator.index(n)


class _Mapping(FrozenDict):
    """As a position holds one."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Mapping, (dict(self),)


def _hashable(value: object) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise TypeError  # JSON would turn it into text
        return _Mapping({key: _hashable(item) for key, item in value.items()})
    return plain(value)

"""Changes to a position from outside the rules."""

from collections.abc import Callable, Hashable

from patience.cards.card import Card
from patience.engine.game import Named, State, inside
from patience.engine.position import Draft
from patience.errors import PatienceError


class Pen:
    """Who holds an edit. It writes on the draft until it is put down."""

    __slots__ = ("draft", "fault", "owner")

    def __init__(self, draft: Draft, owner: Named, fault: Callable[[str], PatienceError]) -> None:
        self.draft: Draft | None = draft
        self.owner, self.fault = owner, fault

    def open(self) -> Draft:
        if self.draft is None:
            raise self.fault("it kept an `edit` and used it after the hook had returned")
        return self.draft


class Edit:
    """A plugin's only way to change a position. It conserves cards, and is good for one call of a hook."""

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

    def move(self, card: Card, to: str) -> None:
        """Put the card on top of the place `to`: face up, unless that is the stock."""
        draft, fault = self._pen.open(), self._pen.fault
        target = draft.rules.layout.shown(to)
        if target is None:
            raise fault(f"it moved {card} to {to!r}, which is not the id of a place")
        if inside(self._before)[0].pile_of(draft.before, card) is None:
            raise fault(f"it moved {card!r}, which is not a card of this deal: take cards from the state")
        source = draft.pile_of(card.index)
        if source == draft.rules.layout.discard:
            raise fault(f"it moved {card}, which has already been removed")
        draft.carry(card.index, source, target)

    def remove(self, *cards: Card) -> None:
        """Send the cards to the discard."""
        for card in cards:
            self.move(card, "discard")

    def remember(self, plugin: Named, value: Hashable) -> None:
        """Keep a hashable value in the position, for `state.memory(plugin)` to give back. None forgets it."""
        draft = self._pen.open()
        if plugin is not self._pen.owner:
            raise self._pen.fault("a plugin remembers for itself alone: write `edit.remember(self, value)`")
        try:
            hash(value)
        except TypeError:
            raise self._pen.fault(f"it cannot remember {value!r}, which is not hashable: use a tuple") from None
        memory = dict(draft.memory) | {plugin.name: value}
        draft.memory = tuple([(name, memory[name]) for name in sorted(memory) if memory[name] is not None])

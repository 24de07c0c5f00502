"""Carrying a move out, and the part that plugins take in it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from patience.cards.card import Card
from patience.engine.legal import gaps_allowed
from patience.engine.move import REMOVE, SHIFT, STOCK, Move
from patience.engine.plugins import Hook
from patience.engine.position import Draft, Position, Step
from patience.engine.stock import can_use_stock, close_gaps, use_stock
from patience.errors import PluginError
from patience.plugin import Plugin

if TYPE_CHECKING:
    from patience.engine.state import State


class Edit:
    """A plugin's only way to change a position. It conserves cards, and is good for one call of a hook."""

    __slots__ = ("_before", "_draft", "_hook")

    def __init__(self, before: State, draft: Draft, hook: Hook) -> None:
        self._before, self._hook = before, hook
        self._draft: Draft | None = draft

    @property
    def before(self) -> State:
        """The position before this move."""
        return self._before

    @property
    def state(self) -> State:
        """The position with the changes made so far."""
        return self._before._with(self._open().position())

    def move(self, card: Card, to: str) -> None:
        """Put the card on top of the place `to`: face up, unless that is the stock."""
        draft = self._open()
        if not isinstance(to, str) or self._before._game._shown(to) is None:
            raise self._hook.fault(f"it moved {card} to {to!r}, which is not the id of a place")
        if not isinstance(card, Card) or self._before._pile_of(card) is None:
            raise self._hook.fault(f"it moved {card!r}, which is not a card of this deal: take cards from the state")
        source = draft.pile_of(card.index)
        if source == draft.rules.discard:
            raise self._hook.fault(f"it moved {card}, which has already been removed")
        draft.carry(card.index, source, draft.rules.numbers[to])

    def remove(self, *cards: Card) -> None:
        """Send the cards to the discard."""
        for card in cards:
            self.move(card, "discard")

    def remember(self, plugin: Plugin, value: Hashable) -> None:
        """Keep a hashable value in the position, for `state.memory(plugin)` to give back. None forgets it."""
        draft = self._open()
        if plugin is not self._hook.plugin:
            raise self._hook.fault("a plugin remembers for itself alone: write `edit.remember(self, value)`")
        try:
            hash(value)
        except TypeError:
            raise self._hook.fault(f"it cannot remember {value!r}, which is not hashable: use a tuple") from None
        memory = dict(draft.memory) | {plugin.name: value}
        draft.memory = tuple([(name, memory[name]) for name in sorted(memory) if memory[name] is not None])

    def _open(self) -> Draft:
        if self._draft is None:
            raise self._hook.fault("it kept an `edit` and used it after the hook had returned")
        return self._draft


def carry_out(state: State, move: Move, trail: list[Step] | None) -> Position:
    """The position after a legal move: apply, after-move, gaps, flips."""
    rules = state._rules
    draft = Draft(rules, state._at, trail)
    hooks = rules.hooks
    if not (hooks.apply and _applied_by_plugin(state, draft, move)):
        if move._kind is STOCK and (not hooks.moves or can_use_stock(rules, state._at)):
            use_stock(draft)
        elif move._kind is REMOVE or move._kind is SHIFT:
            target = rules.numbers[move._to] if move._to else rules.discard
            for card in move._cards:
                draft.carry(card.index, draft.pile_of(card.index), target)
        else:
            raise _nobody_applied(state, move)
    for hook in hooks.after_move:
        if (answer := _edited(state, draft, hook, move)) is not None:
            raise hook.wrong(answer, "None")
    if rules.gaps_at_once and (not hooks.allow_gaps or gaps_allowed(state._with(draft.position()))):
        close_gaps(draft)
    return draft.position()


def _edited(state: State, draft: Draft, hook: Hook, move: Move) -> object:
    edit = Edit(state, draft, hook)
    try:
        return hook.call(edit=edit, move=move)
    finally:
        edit._draft = None


def _applied_by_plugin(state: State, draft: Draft, move: Move) -> bool:
    applied = False
    for hook in state._rules.hooks.apply:
        piles = list(draft.piles)
        answer = _edited(state, draft, hook, move)
        if not isinstance(answer, bool | None):
            raise hook.wrong(answer, "True or None")
        if not answer and draft.piles != piles:
            raise hook.fault("it moved cards but did not return True; to add to a move, use `patience_after_move`")
        applied |= bool(answer)
    return applied


def _nobody_applied(state: State, move: Move) -> PluginError:
    offering = [hook for hook in state._rules.hooks.moves if move in (hook.call(state=state) or ())]
    plugin = (offering or state._rules.hooks.moves)[0].plugin.name
    return PluginError(
        plugin, "patience_apply", f"it offers the move `{move}`, so it must carry it out and return True"
    )

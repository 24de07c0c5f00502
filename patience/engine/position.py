"""A position as plain numbers, and the scratch copy on which a move is worked out."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from patience.cards.card import card_of

if TYPE_CHECKING:
    from patience.engine.rules import Rules


class Pack:
    """The cards of one deal. Elsewhere in the engine a card is just its index here."""

    __slots__ = ("cards", "faces")

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = tuple(faces)
        self.cards = tuple(map(card_of, self.faces, range(len(self.faces))))


class Position(NamedTuple):
    piles: tuple[tuple[int, ...], ...]  # each bottom first
    filled: int  # a bit for each pile that has cards
    free: tuple[int, ...]  # the layout piles whose top card is free
    down: int  # a bit for each face-down card outside the stock
    unseen: int  # a bit for each card that has never been face up
    redeals: int  # made so far
    memory: tuple[tuple[str, Hashable], ...]  # by plugin name


class Step(NamedTuple):
    card: int
    source: int
    depth: int  # where in the source pile it lay
    target: int


def pile_holding(card: int, piles: Sequence[tuple[int, ...]], likely: Iterable[int]) -> int:
    for number in likely:
        if card in piles[number]:
            return number
    number = len(piles) - 1
    while card not in piles[number]:
        number -= 1
    return number


class Draft:
    __slots__ = ("before", "down", "filled", "memory", "piles", "redeals", "rules", "trail", "unseen")

    def __init__(self, rules: Rules, before: Position, trail: list[Step] | None = None) -> None:
        self.rules = rules
        self.before = before
        self.trail = trail
        piles, self.filled, _, self.down, self.unseen, self.redeals, self.memory = before
        self.piles = list(piles)

    def pile_of(self, card: int) -> int:
        return pile_holding(card, self.piles, self.before.free)

    def carry(self, card: int, source: int, target: int, turn_up: bool = True) -> None:
        """Every change of place goes through here, which is why cards are conserved."""
        piles = self.piles
        pile = piles[source]
        if pile[-1] == card:
            rest = pile[:-1]
        else:
            depth = pile.index(card)
            rest = pile[:depth] + pile[depth + 1 :]
        piles[source] = rest
        piles[target] += (card,)
        self.filled = (self.filled if rest else self.filled ^ 1 << source) | 1 << target
        if target == self.rules.stock:
            self.down &= ~(1 << card)
        elif turn_up and self.unseen >> card & 1:
            self.down &= ~(1 << card)
            self.unseen ^= 1 << card
        if self.trail is not None:
            self.trail.append(Step(card, source, pile.index(card), target))

    def position(self) -> Position:
        """The position as it stands, with the cards that are now free turned up."""
        rules, piles, filled, down, unseen = self.rules, self.piles, self.filled, self.down, self.unseen
        changed = (filled ^ self.before.filled) & rules.layout_mask
        free = rules.free_piles(filled & rules.layout_mask) if changed else self.before.free
        if down:
            turned = down & sum([1 << piles[pile][-1] for pile in free])
            down ^= turned
            unseen &= ~turned
        if rules.open_stock and piles[rules.stock]:
            unseen &= ~(1 << piles[rules.stock][-1])
        # Twice as fast as calling the class.
        return tuple.__new__(Position, (tuple(piles), filled, free, down, unseen, self.redeals, self.memory))

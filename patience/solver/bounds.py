"""Cheap proofs of a loss, in games whose layout cards stay in place and leave in pairs.

Each plays an easier game, whose losses are losses of the real one. Sets of cards are bits, by index.
"""

from collections.abc import Iterator

from patience.common.bits import bits, members
from patience.core.fixed import FixedLayout, fixed_layout
from patience.core.kinds import kinds_of
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.matching import ANYWHERE
from patience.rules.ruleset import Ruleset

_LARGEST_CLASS = 16
_PATIENCE = 2_000  # new positions of the easier game for one question, before it says "perhaps"


def cards_left(pack: Pack, at: Position) -> int:
    return (1 << len(pack.faces)) - 1 & ~bits(at.piles[-1])


class Bounds:
    """For one position and those that follow from it."""

    def __init__(self, pack: Pack, at: Position, fixed: FixedLayout) -> None:
        rules, faces = pack.rules, pack.faces
        self.fixed, self.leave = fixed, rules.goal.leave
        self.left = left = cards_left(pack, at)
        self.must_leave = left & (fixed.to_clear | (fixed.stock if fixed.stock_must_leave else 0))
        self.alone = bits(card for card, face in enumerate(faces) if rules.matching.alone[face])
        self.above = fixed.above(left)
        self._may_pair_up = fixed.pair_with_cover & ~at.down
        self.matching = [0] * len(faces)  # by face and place, whatever lies on what
        self.mates = [0] * len(faces)
        for card in members(left):
            pairs = rules.matching.pairs[faces[card]]
            for other in members(left & (1 << card) - 1):
                if pairs[faces[other]] and pairs[faces[other]] & self._reach(rules, other, card):
                    apart = not (self._buried(card, other) or self._buried(other, card))
                    for one, two in ((card, other), (other, card)):
                        self.matching[one] |= 1 << two
                        self.mates[one] |= apart << two
        self.classes = [cards for cards in self._classes() if cards.bit_count() <= _LARGEST_CLASS]
        kinds = kinds_of(rules).of
        by_kind: dict[int, list[int]] = {}
        for card in members(left & fixed.stock):
            by_kind.setdefault(kinds[faces[card]], []).append(card)
        self._hands = [
            (bits(cards), self.mates[cards[0]], [bits(cards[:n]) for n in range(len(cards) + 1)])
            for cards in by_kind.values()
        ]
        self._stranded: dict[int, int] = {}
        self._clearable: dict[int, bool] = {}

    @staticmethod
    def of(pack: Pack, at: Position) -> "Bounds | None":
        fixed = fixed_layout(pack.rules)
        return Bounds(pack, at, fixed) if fixed and not pack.rules.matching.families else None

    @property
    def nodes(self) -> int:
        return len(self._clearable)

    def _reach(self, rules: Ruleset, earlier: int, later: int) -> int:
        fixed = self.fixed
        if later < fixed.size:
            return rules.matching.reach[fixed.pile[earlier]][fixed.pile[later]]
        reaches = fixed.stock_reaches >> earlier & 1 if earlier < fixed.size else fixed.stock_pairs
        return ANYWHERE if reaches else 0

    def _buried(self, card: int, other: int) -> bool:
        """Whether `other` has to be gone before the card can pair."""
        if not self.above[card] >> other & 1:
            return False
        return not (self._may_pair_up >> card & 1 and self.fixed.covers[card] >> other & 1)

    def _classes(self) -> Iterator[int]:
        """Sets of cards that pair only among themselves, such as the sixes and sevens."""
        waiting = self.left
        while waiting:
            cards, grown = 0, waiting & -waiting
            while grown != cards:
                cards = grown
                for card in members(cards):
                    grown |= self.mates[card]
            waiting &= ~cards
            yield cards

    def stranded(self, cards: int) -> int:
        """The fewest of these cards, of one class, that must leave and cannot, with all others out of their way."""
        if cards not in self._stranded:
            best = (cards & self.must_leave).bit_count()
            for card in members(cards):
                rest = cards ^ 1 << card
                partners = 0 if self.above[card] & cards else self.mates[card] & rest | self.alone & 1 << card
                for other in members(partners):
                    if best and not self.above[other] & rest:
                        best = min(best, self.stranded(rest & ~(1 << other)))
            self._stranded[cards] = best
        return self._stranded[cards]

    def strands_cards(self, left: int) -> bool:
        return sum([self.stranded(left & cards) for cards in self.classes]) > self.leave

    def hopeless(self, left: int) -> bool:
        if self.strands_cards(left):
            return True
        return bool(self.left & self.fixed.stock) and not self._could_clear(left, self.nodes + _PATIENCE)

    def _could_clear(self, left: int, give_up: int) -> bool:
        """With every stock card to hand. Depth first on a list, as a line can be longer than Python's stack is deep."""
        stack: list[tuple[int, Iterator[int]]] = []
        clears = self._enter(left, give_up, stack)
        while stack:
            hand, removals = stack[-1]
            if clears or (group := next(removals, None)) is None:
                self._clearable[hand] = clears
                stack.pop()
            else:
                clears = self._enter(hand & ~group, give_up, stack)
        return clears

    def _enter(self, left: int, give_up: int, stack: list[tuple[int, Iterator[int]]]) -> bool:
        """Whether the cards are known to clear. If that takes a search, they go on the stack.

        Stock cards of one kind are alike, and more than can be used are no better.
        """
        fixed = self.fixed
        layout = hand = left & fixed.layout
        for cards, mates, first in self._hands:
            held = (left & cards).bit_count()
            hand |= first[held if fixed.stock_must_leave else min(held, (layout & mates).bit_count())]
        if hand not in self._clearable:
            if self.nodes >= give_up:
                return True
            stranded = self.strands_cards(hand)
            if not stranded and (hand & fixed.to_clear).bit_count() > self.leave:
                stack.append((hand, self._removals(hand)))
                return False
            self._clearable[hand] = not stranded
        return self._clearable[hand]

    def _removals(self, left: int) -> Iterator[int]:
        fixed = self.fixed
        free = bits(card for card in members(left & fixed.layout) if fixed.is_free(card, left))
        if lone := [card for card in members(free & self.alone) if not self.mates[card]]:
            yield bits(lone)
            return
        for card in members(free):
            if self.alone >> card & 1:
                yield 1 << card
            for other in members(self.mates[card] & left):
                if other >= fixed.size or free >> other & 1 or fixed.covers[other] & left == 1 << card:
                    yield 1 << card | 1 << other

"""What can be said of a game whose layout cards stay where they are dealt. Sets of cards are bits, by index."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce, wraps
from operator import and_, or_
from typing import TypeVar, cast

from patience.engine.game import Game
from patience.engine.rules import Rules

_Answer = TypeVar("_Answer")


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def members(cards: int) -> Iterator[int]:
    while cards:
        yield (cards & -cards).bit_length() - 1
        cards &= cards - 1


def why_cards_move(rules: Rules) -> str | None:
    if rules.hooks.in_play:
        hook = rules.hooks.in_play[0]
        return f"the plugin `{hook.plugin.name}` takes part in play, through {hook.name}"
    if rules.gap_steps:
        return "`gaps` moves cards into the tableau"
    if rules.dealt_to and not rules.wastes:
        return "rows are dealt onto the tableau"
    return None


def once_a_game(work_out: Callable[[Game], _Answer]) -> Callable[[Game], _Answer]:
    """Keeps the answer on the game itself: an equal game may have plugins of the same names but other code."""

    @wraps(work_out)
    def kept(game: Game) -> _Answer:
        if work_out.__name__ not in game._derived:
            game._derived[work_out.__name__] = work_out(game)
        return cast(_Answer, game._derived[work_out.__name__])

    return kept


@once_a_game
def kinds_of(game: Game) -> list[int]:
    """A number for each face. Faces with one number are the same to the match rules, like all sixes in Pyramid."""
    rules = game._rules
    matching, faces = rules.matching, sorted(set(rules.deck))
    pairs = matching.pairs
    by_suit = bool(matching.vetoes) or any(family.suits for family in matching.families)

    def alike(one: int, other: int) -> bool:
        if matching.alone[one] != matching.alone[other] or (matching.families and (by_suit or one >> 2 != other >> 2)):
            return False
        if rules.twins and not pairs[one][one] == pairs[one][other] == pairs[other][other]:
            return False
        return all(pairs[one][face] == pairs[other][face] for face in faces if face != one and face != other)

    kinds, firsts = [0] * 52, list[int]()
    for face in faces:
        kinds[face] = next((kind for kind, first in enumerate(firsts) if alike(first, face)), len(firsts))
        if kinds[face] == len(firsts):
            firsts.append(face)
    return kinds


def lone_faces(rules: Rules) -> set[int]:
    """The faces that leave alone and in no other way, so that keeping one is never of use."""
    matching = rules.matching
    grouped = {rank for family in matching.families for parts in family.groups.values() for rank, _ in parts}
    grouped |= {rank for family in matching.families for ranks, _ in family.flushes for rank in ranks}
    return {f for f in rules.deck if matching.alone[f] and not any(matching.pairs[f]) and f >> 2 not in grouped}


class FixedLayout:
    """The layout card by card: a pile is a chain of cards, each covered by those above it."""

    def __init__(self, game: Game) -> None:
        rules, dealt = game._rules, game._opening.piles
        self.pile = [number for number in range(rules.stock) for _ in dealt[number]]
        self.size = len(self.pile)
        self.layout = (1 << self.size) - 1
        self.stock = (1 << len(rules.deck)) - 1 & ~self.layout
        self.covers = []
        for card, number in enumerate(self.pile):
            over = [above for above in dealt[number] if above > card]
            self.covers.append(bits(over + [above for cover in rules.piles[number].covers for above in dealt[cover]]))
        self.under = [bits(c for c in range(self.size) if self.covers[c] >> card & 1) for card in range(self.size)]
        piles = [rules.piles[number] for number in self.pile]
        self.free_when_any = bits(card for card, pile in enumerate(piles) if pile.free_when_any)
        self.pair_with_cover = bits(card for card, pile in enumerate(piles) if pile.pair_with_cover)
        self.to_clear = bits(card for card, number in enumerate(self.pile) if number in rules.to_clear)
        self.waste_reaches = bits(
            card for card, pile in enumerate(piles) if rules.wastes and rules.variant.waste.reaches(pile.place.zone)
        )
        self.stock_reaches = self.layout if rules.open_stock else self.waste_reaches
        clear, waste = rules.variant.win.clear, rules.variant.waste
        self.stock_must_leave = "stock" in clear and ("waste" in clear or not rules.wastes)
        self.stock_pairs = bool(rules.wastes) and (
            rules.beneath
            or (rules.open_stock and waste.reaches("stock"))
            or ((rules.bottom_free or len(rules.wastes) > 1) and waste.reaches("waste"))
        )
        self.top_down: list[int] = []  # each card after all that cover it
        done = 0
        while done != self.layout:
            ready = [card for card in members(self.layout & ~done) if not self.covers[card] & ~done]
            self.top_down += ready
            done |= bits(ready)

    def is_free(self, card: int, left: int) -> bool:
        covers = self.covers[card]
        return not covers & left or bool(self.free_when_any >> card & 1 and covers & ~left)

    def above(self, left: int) -> list[int]:
        """For each card, those that must leave before it does, or with it."""
        above = [0] * (self.layout | self.stock).bit_length()
        for card in self.top_down:
            if not self.is_free(card, left):
                chains = [above[cover] | 1 << cover for cover in members(self.covers[card] & left)]
                above[card] = reduce(and_ if self.free_when_any >> card & 1 else or_, chains)
        return above


@once_a_game
def fixed_layout(game: Game) -> FixedLayout | None:
    return None if why_cards_move(game._rules) else FixedLayout(game)

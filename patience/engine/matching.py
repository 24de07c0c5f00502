"""The match rules as tables, and the groups that they admit among the free cards."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from patience.cards.card import card_of
from patience.engine.clauses import RankGroup, ranks_of, sizes_of, suits_agree, suits_of
from patience.engine.layout import Pile
from patience.engine.plugins import Hook
from patience.spec.models import Clause, Variant

ANYWHERE, TOUCHING, SAME_LINE = 1, 2, 4
PLACES = {"anywhere": ANYWHERE, "touching": TOUCHING, "same-line": SAME_LINE}

# A hand of ranks is one number with a byte a rank, so one subtraction tells whether it holds a group.
_GUARDS = sum(0x80 << 8 * rank for rank in range(13))


@dataclass
class Family:
    """The groups of three or more cards that share conditions on suits and places."""

    suits: frozenset[str]
    places: int
    groups: dict[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)  # as a hand -> (rank, count) pairs
    flushes: list[tuple[list[int], range]] = field(default_factory=list)  # `same: suit`: its ranks and sizes

    def among(self, faces: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """Sets of positions in `faces` whose ranks fit."""
        for suit in range(4) if "same" in self.suits else (None,):
            hand, holders = _GUARDS, dict[int, list[int]]()
            for position, face in enumerate(faces):
                if suit is None or face & 3 == suit:
                    hand += 1 << 8 * (face >> 2)
                    holders.setdefault(face >> 2, []).append(position)
            for needed in [needed for needed in self.groups if hand - needed & _GUARDS == _GUARDS]:
                for parts in product(*[combinations(holders[rank], count) for rank, count in self.groups[needed]]):
                    yield tuple(sorted(sum(parts, ())))
            for ranks, sizes in self.flushes:
                positions = sorted(position for rank in ranks for position in holders.get(rank, ()))
                for size in range(max(3, sizes.start), min(sizes.stop, len(positions) + 1)):
                    yield from combinations(positions, size)


class Matching:
    """Two free cards match if `pairs[face][face] & reach[pile][pile]`.

    `pairs` holds the place conditions under which the faces match, and `reach` those that the piles meet.
    """

    def __init__(
        self,
        variant: Variant,
        clauses: list[tuple[Clause, set[RankGroup]]],
        piles: Sequence[Pile],
        vetoes: Sequence[Hook],
        most: int,
    ) -> None:
        self.clauses, self.piles, self.vetoes = clauses, piles, vetoes
        self.vetoed_by = functools.lru_cache(1 << 16)(self._vetoed_by)
        self.alone = bytearray(52)
        self.pairs = [bytearray(52) for _ in range(52)]
        families: dict[tuple[frozenset[str], int], Family] = {}
        deck = variant.deck.faces()
        by_rank = [sorted({face for face in deck if face >> 2 == rank}) for rank in range(13)]
        for clause, groups in clauses:
            suits, places = frozenset(suits_of(clause)), PLACES[clause.places]
            family = families.setdefault((suits, places), Family(suits, places))
            if clause.same == "suit" and sizes_of(clause, most).stop > 3:
                family.flushes.append((ranks_of(clause, variant.deck), sizes_of(clause, most)))
            for group in sorted(groups):
                if len(group) > 2:
                    family.groups[sum(1 << 8 * rank for rank in group)] = tuple(Counter(group).items())
                    continue
                for faces in product(*[by_rank[rank] for rank in group]):
                    if variant.deck.count > 1 or len(set(faces)) == len(faces):
                        self._admit(faces, suits, places)
        self.partners = [sum(1 << face for face in range(52) if row[face]) for row in self.pairs]
        self.families = [family for family in families.values() if family.groups or family.flushes]
        self.reach = _reach(variant, piles, any(clause.places != "anywhere" for clause, _ in clauses))

    def _admit(self, faces: tuple[int, ...], suits: frozenset[str], places: int) -> None:
        if not suits_agree(suits, faces) or self.vetoed_by(tuple(sorted(faces))):
            return
        if len(faces) == 1:
            self.alone[faces[0]] = 1
        else:
            self.pairs[faces[0]][faces[1]] |= places
            self.pairs[faces[1]][faces[0]] |= places

    def _vetoed_by(self, faces: tuple[int, ...]) -> str | None:
        cards = tuple(map(card_of, faces))
        return next((hook.plugin.name for hook in self.vetoes if hook.verdict(cards=cards) is False), None)

    def large_groups(self, piles: Sequence[int], faces: Sequence[int]) -> list[tuple[int, ...]]:
        """The groups of three or more among free cards with these piles and faces, as sets of positions."""
        found: set[tuple[int, ...]] = set()
        wastes = any(self.piles[pile].place.zone == "waste" for pile in piles[-1:])
        for family in self.families:
            groups = family.among(faces)
            if family.suits - {"same"}:
                groups = (group for group in groups if suits_agree(family.suits, [faces[n] for n in group]))
            if family.places != ANYWHERE or wastes:
                groups = (group for group in groups if self.lie_well([piles[n] for n in group], family.places))
            found.update(groups)
        if self.vetoes:
            found = {group for group in found if not self.vetoed_by(tuple(sorted(faces[n] for n in group)))}
        return sorted(sorted(found), key=len)

    def lie_well(self, piles: Sequence[int], places: int) -> bool:
        """Whether cards in these piles meet a place condition, and the waste's limits on partners."""
        if not all(self.reach[one][other] for one, other in combinations(piles, 2)):
            return False
        if places == SAME_LINE:
            return bool(set.intersection(*(self.piles[pile].lines() for pile in piles)))
        joined = list(piles[:1])
        for pile in joined:
            joined += [other for other in piles if other not in joined and self.reach[pile][other] & places]
        return set(joined) == set(piles)


def _reach(variant: Variant, piles: Sequence[Pile], by_place: bool) -> list[bytearray]:
    reach = [bytearray([ANYWHERE]) * len(piles) for _ in piles]
    lines = [pile.lines() for pile in piles]
    for one, pile in enumerate(piles):
        if pile.place.zone == "waste":
            for other, partner in enumerate(piles):
                reach[one][other] = reach[other][one] = ANYWHERE * variant.waste.reaches(partner.place.zone)
        elif by_place and pile.shape >= 0:
            for other in range(pile.shape, len(piles)):
                if piles[other].shape != pile.shape:
                    break
                reach[one][other] |= TOUCHING * pile.touches(piles[other]) | SAME_LINE * bool(lines[one] & lines[other])
    return reach

"""What each match clause admits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, prod

from patience.cards.card import RANKS, RED, SUITS
from patience.common import limits
from patience.rules.deck import DeckRules, Face
from patience.spec.models import CLAUSE_KINDS, Clause

RankGroup = tuple[int, ...]  # sorted
SUIT_CONDITIONS = {
    "same": "of one suit",
    "different": "of different suits",
    "same-colour": "of one colour",
    "different-colour": "of different colours",
}


class TooManyGroups(Exception):
    pass


@dataclass(frozen=True, slots=True)
class MatchRule:
    kind: str  # `sum`, `same rank`, `same suit`, `apart`, `run`, `alone` or `group`
    number: int  # the total, the distance or the length
    items: tuple[RankGroup, ...]  # of an `alone` or a `group`: the ranks that each card may have
    size: int | None  # of a `sum` or a `same`; None for any
    wrap: bool
    ranks: RankGroup  # those that it names as taking part, in the deck or not
    faces: frozenset[int]  # those of the deck that take part
    suits: frozenset[str]
    places: str
    groups: frozenset[RankGroup]  # all that can be free at once; but for `same suit`, only those of one or two cards
    flushes: range  # for `same suit`, the sizes from three up, at which any ranks will do

    def fits_ranks(self, ranks: RankGroup) -> bool:
        return ranks in self.groups or len(ranks) in self.flushes

    def fits_suits(self, cards: Sequence[Face]) -> bool:
        if not self.suits or len(cards) < 2:
            return True
        suits = {card.suit for card in cards}
        colours = {SUITS[suit] in RED for suit in suits}
        met = {
            "same": len(suits) == 1,
            "different": len(suits) == len(cards),
            "same-colour": len(colours) == 1,
            "different-colour": len(colours) == 2,
        }
        return all(met[condition] for condition in self.suits)

    def ways(self, deck: DeckRules) -> Counter[int]:
        """For each size, at most how many sets of cards in the whole deck it admits."""
        ways: Counter[int] = Counter()
        by_suit = [frozenset(face for face in self.faces if deck.faces[face].suit == suit) for suit in deck.suits]
        for supply in map(deck.supply, by_suit if "same" in self.suits else [self.faces]):
            ways.update({size: comb(supply.total(), size) for size in self.flushes})
            for group in self.groups:
                ways[len(group)] += prod(comb(supply[rank], group.count(rank)) for rank in set(group))
        return ways


def compile_clause(clause: Clause, deck: DeckRules, most: int) -> MatchRule:
    """For a game in which at most `most` cards are ever free."""
    ranks = tuple(map(RANKS.index, clause.ranks))
    faces = frozenset(face for face in deck.cards if deck.faces[face].rank in ranks)
    supply = deck.supply(faces)
    kind = f"same {clause.same}" if clause.same else clause.changed(*CLAUSE_KINDS)[0]
    items = tuple(tuple(map(RANKS.index, item)) for item in ([clause.alone] if clause.alone else clause.group or ()))
    size = None if clause.size == "any" else clause.size
    sizes = range(size or (1 if clause.sum else 2), min(size or most, most) + 1)
    groups: set[RankGroup]
    if clause.sum:
        groups = set(_sums(clause.sum, supply, deck, sizes))
    elif clause.same == "rank":
        groups = {(rank,) * size for rank in supply for size in sizes if size <= supply[rank]}
    elif clause.same:
        groups = {group for size in sizes if size < 3 for group in combinations_with_replacement(supply, size)}
    elif items:
        groups = _choices(items, supply) if len(items) <= most else set()
    else:
        steps = (0, clause.apart) if clause.apart else range(clause.run or 0)
        starts = range(len(RANKS) - (0 if clause.wrap else steps[-1]))
        groups = {tuple(sorted((start + step) % len(RANKS) for step in steps)) for start in starts}
    return MatchRule(
        kind,
        clause.sum or clause.apart or clause.run or 0,
        items,
        size,
        clause.wrap,
        ranks,
        faces,
        suits=frozenset({clause.suits, "same" if clause.same == "suit" else "any"} - {"any"}),
        places=clause.places,
        groups=frozenset(g for g in groups if len(g) <= most and all(g.count(rank) <= supply[rank] for rank in set(g))),
        flushes=range(max(3, sizes.start), sizes.stop) if clause.same == "suit" else range(0),
    )


def _sums(total: int, supply: Counter[int], deck: DeckRules, sizes: range) -> Iterator[RankGroup]:
    ranks = [(rank, deck.value_of(rank), copies) for rank, copies in supply.items()]
    most = min(sizes[-1] if sizes else 0, total)
    # reach[i][n] has bit t set if n cards of ranks[i:] can total t, so the search below meets no dead end.
    reach = [[1] + [0] * most]
    for _, value, copies in reversed(ranks):
        row = [0] * (most + 1)
        for size in range(most + 1):
            for count in range(min(size, copies) + 1):
                row[size] |= reach[0][size - count] << count * value
        reach.insert(0, [bits & (2 << total) - 1 for bits in row])

    def search(start: int, size: int, left: int) -> Iterator[RankGroup]:
        if not size:
            yield ()
            return
        rank, value, copies = ranks[start]
        for count in range(min(size, copies, left // value) + 1):
            if reach[start + 1][size - count] >> left - count * value & 1:
                yield from ((rank,) * count + tail for tail in search(start + 1, size - count, left - count * value))

    found = (group for size in sizes if size <= most and reach[0][size] >> total for group in search(0, size, total))
    for number, group in enumerate(found):
        if number == limits.RANK_GROUPS:
            raise TooManyGroups
        yield group


def _choices(items: Sequence[RankGroup], supply: Counter[int]) -> set[RankGroup]:
    groups: set[RankGroup] = {()}
    for item in items:
        groups = {
            tuple(sorted((*group, rank))) for group in groups for rank in item if group.count(rank) < supply[rank]
        }
        if len(groups) > limits.RANK_GROUPS:
            raise TooManyGroups
    return groups

"""Which cards may leave together. `judge` and `misplaced` are the rule, and the tables hold their answers."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from patience.cards.card import RANKS
from patience.common import limits
from patience.common.bits import bits
from patience.common.words import listed
from patience.rules.clauses import SUIT_CONDITIONS, MatchRule, TooManyGroups, compile_clause
from patience.rules.deck import DeckRules, Face
from patience.rules.layout import Layout
from patience.rules.stock import StockRules
from patience.spec.models import Clause
from patience.spec.tree import Finding

ANYWHERE, TOUCHING, SAME_LINE = 1, 2, 4
_PLACES = {"anywhere": ANYWHERE, "touching": TOUCHING, "same-line": SAME_LINE}
# A hand of ranks is one number with a byte a rank, so one subtraction tells whether it holds a group.
_GUARDS = sum(0x80 << 8 * rank for rank in range(len(RANKS)))
Forbids = Callable[[tuple[int, ...]], str | None]


class Ruling(NamedTuple):
    places: int  # the conditions on places under which some faces may leave
    reason: str = ""  # why there is none, with `{}` for the cards


@dataclass(frozen=True, slots=True)
class Family:
    """The groups of three or more cards that share conditions on suits and places."""

    suits: frozenset[str]
    places: int
    groups: Mapping[int, tuple[tuple[int, int], ...]]  # as a hand -> (rank, count) pairs
    flushes: tuple[tuple[tuple[int, ...], range], ...]  # `same: suit`: its ranks and sizes
    sure: bool  # whether all that `among` finds may leave, so that `judge` need not be asked

    def among(self, cards: Sequence[Face]) -> Iterator[tuple[int, ...]]:
        """Sets of positions in `cards` whose ranks fit."""
        for suit in {card.suit for card in cards} if "same" in self.suits else (None,):
            hand, holders = _GUARDS, dict[int, list[int]]()
            for position, card in enumerate(cards):
                if suit is None or card.suit == suit:
                    hand += 1 << 8 * card.rank
                    holders.setdefault(card.rank, []).append(position)
            for needed in [needed for needed in self.groups if hand - needed & _GUARDS == _GUARDS]:
                for parts in product(*[combinations(holders[rank], count) for rank, count in self.groups[needed]]):
                    yield tuple(sorted(sum(parts, ())))
            for ranks, sizes in self.flushes:
                positions = sorted(position for rank in ranks for position in holders.get(rank, ()))
                for size in range(sizes.start, min(sizes.stop, len(positions) + 1)):
                    yield from combinations(positions, size)


@dataclass(frozen=True, slots=True)
class Matching:
    """Two free cards match if `pairs[face][face] & reach[pile][pile]`."""

    rules: tuple[MatchRule, ...]
    judge: Callable[[tuple[int, ...]], Ruling]  # takes sorted faces
    by_plugin: bool  # whether a plugin may forbid faces
    by_place: bool
    alone: bytes
    pairs: tuple[bytes, ...]  # the conditions on places under which two faces match
    partners: tuple[int, ...]  # for each face, a bit for each that it may pair with
    reach: tuple[bytes, ...]  # the conditions on places that two piles meet
    families: tuple[Family, ...]
    grouped: frozenset[int]  # the faces that may be in a group of three or more
    layout: Layout
    waste_refusal: str

    def misplaced(self, piles: Sequence[int], places: int) -> str | None:
        """Why cards in these piles meet none of these conditions, or pass the waste's limits on partners."""
        if not all(self.reach[one][other] for one, other in combinations(piles, 2)):
            return self.waste_refusal
        if places & ANYWHERE or (
            places & SAME_LINE and set.intersection(*(self.layout.piles[n].lines() for n in piles))
        ):
            return None
        if not places & TOUCHING:
            return "{} are not in one row or column"
        joined = list(piles[:1])
        for pile in joined:
            joined += [other for other in piles if other not in joined and self.reach[pile][other] & TOUCHING]
        return None if set(joined) == set(piles) else "{} do not touch"


def compile_matching(
    clauses: Sequence[Clause],
    deck: DeckRules,
    layout: Layout,
    stock: StockRules,
    forbids: Forbids | None,
    findings: list[Finding],
) -> Matching | None:
    rules = _within_limits(clauses, deck, _most_free(layout, stock), findings)
    if rules is None:
        return None
    judge = functools.lru_cache(1 << 16)(functools.partial(_judge, rules, deck, forbids))
    alone, pairs = bytearray(len(deck.faces)), [bytearray(len(deck.faces)) for _ in deck.faces]
    of_rank = {rank: sorted({face for face in deck.cards if deck.faces[face].rank == rank}) for rank in deck.ranks}
    for group in sorted({group for rule in rules for group in rule.groups if len(group) < 3}):
        for faces in product(*[of_rank[rank] for rank in group]):
            if len(faces) == 1:
                alone[faces[0]] = bool(judge(faces).places)
            elif faces[0] < faces[1] or (faces[0] == faces[1] and deck.cards.count(faces[0]) > 1):
                pairs[faces[0]][faces[1]] = pairs[faces[1]][faces[0]] = judge(faces).places
    large = [(rule, {rank for group in rule.groups if len(group) > 2 for rank in group}) for rule in rules]
    by_place = any(rule.places != "anywhere" for rule in rules)
    partners = f"only with the {listed(stock.partners, 'or')}" if stock.partners else "with no other free card"
    return Matching(
        rules,
        judge,
        forbids is not None,
        by_place,
        bytes(alone),
        tuple(map(bytes, pairs)),
        partners=tuple(bits(face for face, places in enumerate(row) if places) for row in pairs),
        reach=_reach(layout, stock, by_place),
        families=tuple(_families(rules, forbids is None)),
        grouped=frozenset(
            f for rule, ranks in large for f in rule.faces if rule.flushes or deck.faces[f].rank in ranks
        ),
        layout=layout,
        waste_refusal=f"{{}} cannot leave together: a waste card pairs {partners}",
    )


def _judge(rules: Sequence[MatchRule], deck: DeckRules, forbids: Forbids | None, faces: tuple[int, ...]) -> Ruling:
    cards = [deck.faces[face] for face in faces]
    ranks = tuple([card.rank for card in cards])
    fitting = [rule for rule in rules if rule.fits_ranks(ranks) and rule.faces.issuperset(faces)]
    if not fitting:
        if len(faces) == 1:
            return Ruling(0, "{} cannot leave alone")
        totals = sorted({rule.number for rule in rules if rule.kind == "sum" and rule.size in (None, len(faces))})
        total = sum(card.value for card in cards)
        wrong_total = totals and total not in totals
        return Ruling(0, f"{{}} total {total}, not {listed(totals, 'or')}" if wrong_total else "{} do not match")
    places = {_PLACES[rule.places] for rule in fitting if rule.fits_suits(cards)}
    if not places:
        return Ruling(0, f"{{}} must be {listed(SUIT_CONDITIONS[condition] for condition in sorted(fitting[0].suits))}")
    if forbids and (plugin := forbids(faces)):
        return Ruling(0, f"the rule `{plugin}` does not let {{}} leave{' together' * (len(faces) > 1)}")
    return Ruling(sum(places))


def _most_free(layout: Layout, stock: StockRules) -> int:
    """No more cards than this are ever free at once: each chain of covers has only one free card."""
    continued: set[int] = set()
    for pile in layout.piles:
        if not pile.free_when_any:
            continued.update([cover for cover in pile.covers if cover not in continued][:1])
    tops = sum(pile.matches for pile in layout.piles[: layout.stock]) + len(layout.wastes) * (1 + stock.bottom_free)
    return max(2, tops + stock.open - len(continued))


def _within_limits(
    clauses: Sequence[Clause], deck: DeckRules, most: int, findings: list[Finding]
) -> tuple[MatchRule, ...] | None:
    rules: list[MatchRule] = []
    ways: Counter[int] = Counter()
    for number, clause in enumerate(clauses):
        try:
            rules.append(compile_clause(clause, deck, most))
            ways += rules[-1].ways(deck)
            at_once = sum(min(count, comb(most, size)) for size, count in ways.items())
            if at_once > limits.LEGAL_MOVES or sum(len(rule.groups) for rule in rules) > limits.RANK_GROUPS:
                raise TooManyGroups
        except TooManyGroups:
            message = (
                f"these matches go past the limit of {limits.LEGAL_MOVES:,} legal moves in one position, or of "
                f"{limits.RANK_GROUPS:,} sets of ranks: allow a smaller `size` or fewer `ranks`"
            )
            findings.append(Finding(("match", number), message))
            return None
    return tuple(rules)


def _families(rules: Sequence[MatchRule], unopposed: bool) -> Iterator[Family]:
    for suits, places in dict.fromkeys((rule.suits, rule.places) for rule in rules):
        own = [rule for rule in rules if (rule.suits, rule.places) == (suits, places)]
        large = [group for rule in own for group in sorted(rule.groups) if len(group) > 2]
        groups = {sum(1 << 8 * rank for rank in group): tuple(Counter(group).items()) for group in large}
        flushes = tuple((rule.ranks, rule.flushes) for rule in own if rule.flushes)
        if groups or flushes:
            yield Family(suits, _PLACES[places], groups, flushes, sure=unopposed and suits <= {"same"})


def _reach(layout: Layout, stock: StockRules, by_place: bool) -> tuple[bytes, ...]:
    piles = layout.piles
    reach = [bytearray([ANYWHERE]) * len(piles) for _ in piles]
    lines = [pile.lines() for pile in piles]
    for one, pile in enumerate(piles):
        if pile.zone == "waste":
            for other, partner in enumerate(piles):
                reach[one][other] = reach[other][one] = ANYWHERE * stock.waste_reaches(partner.zone)
        elif by_place:
            for other in range(layout.stock):
                reach[one][other] |= TOUCHING * (other in pile.touches) | SAME_LINE * bool(lines[one] & lines[other])
    return tuple(map(bytes, reach))

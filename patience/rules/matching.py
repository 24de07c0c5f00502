"""Which cards may leave together. `judge` and `misplaced` are the rule, and the tables hold their answers."""

import contextlib
import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, product, zip_longest
from math import comb
from typing import NamedTuple

from patience.common import limits
from patience.common.bits import bits
from patience.common.records import record
from patience.common.words import listed
from patience.rules.clauses import SUIT_CONDITIONS, MatchRule, compile_clause, suits_fit
from patience.rules.deck import DeckRules, Face
from patience.rules.layout import Layout
from patience.rules.stock import StockRules
from patience.rules.sums import TooManyGroups
from patience.spec.moves import Clause
from patience.spec.tree import Finding

ANYWHERE, TOUCHING, SAME_LINE = 1, 2, 4
_PLACES = {"anywhere": ANYWHERE, "touching": TOUCHING, "same-line": SAME_LINE}
# A hand of ranks is one number with ten bits a rank, so one subtraction tells whether it holds a group.
Hands = Mapping[int, tuple[tuple[int, int], ...]]  # each group as a hand -> its (rank, count) pairs
Forbids = Callable[[tuple[int, ...]], str | None]


class Ruling(NamedTuple):
    places: int  # the conditions on places under which some faces may leave
    reason: str = ""  # why there is none, with `{}` for the cards
    code: str = "no-match"


_NOT_IN_LINE = Ruling(0, "{} are not in one row or column", "not-in-line")
_NOT_TOUCHING = Ruling(0, "{} do not touch", "not-touching")


@record
class Family:
    """The groups of three or more cards that share conditions on suits and places."""

    suits: frozenset[str]
    places: int
    groups: Hands
    partials: tuple[Hands, ...]  # less one wild card, less two...
    flushes: tuple[tuple[tuple[int, ...], range], ...]  # `same: suit`: its ranks and sizes
    guards: int  # the empty hand: the top bit of each rank
    sure: bool  # whether all that `among` finds may leave, so that `judge` need not be asked

    def among(self, cards: Sequence[Face]) -> Iterator[tuple[int, ...]]:
        """Sets of positions in `cards` whose ranks fit."""
        yield from self._tame(cards, self.groups, 0)
        wild = [position for position, card in enumerate(cards) if card.wild] if self.partials else []
        for missing, hands in enumerate(self.partials[: len(wild)], 1):
            for real, more in product(self._tame(cards, hands, missing), combinations(wild, missing)):
                yield tuple(sorted(real + more))

    def _tame(self, cards: Sequence[Face], hands: Hands, missing: int) -> Iterator[tuple[int, ...]]:
        for suit in {card.suit for card in cards} if "same" in self.suits else (None,):
            guards, holders = self.guards, dict[int, list[int]]()
            hand = guards
            for position, (rank, its_suit, _, wild, _) in enumerate(cards):
                if not wild and (suit is None or its_suit == suit):
                    hand += 1 << 10 * rank
                    holders.setdefault(rank, []).append(position)
            for needed in [needed for needed in hands if hand - needed & guards == guards]:
                for parts in product(*[combinations(holders[rank], count) for rank, count in hands[needed]]):
                    yield tuple(sorted(sum(parts, ())))
            for ranks, sizes in self.flushes:
                positions = sorted(position for rank in ranks for position in holders.get(rank, ()))
                for size in range(max(0, sizes.start - missing), min(sizes.stop - missing, len(positions) + 1)):
                    yield from combinations(positions, size)


@record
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
    taking_part: frozenset[int]  # the faces that no rule's `cards` or `ranks` keep out
    layout: Layout
    waste_refusal: Ruling

    def misplaced(self, piles: Sequence[int], places: int) -> Ruling | None:
        """Why cards in these piles meet none of these conditions, or pass the waste's limits on partners."""
        if not all(self.reach[one][other] for one, other in combinations(piles, 2)):
            return self.waste_refusal
        if places & ANYWHERE or (
            places & SAME_LINE and set.intersection(*(self.layout.piles[n].lines() for n in piles))
        ):
            return None
        if not places & TOUCHING:
            return _NOT_IN_LINE
        joined = list(piles[:1])
        for pile in joined:
            joined += [other for other in piles if other not in joined and self.reach[pile][other] & TOUCHING]
        return None if set(joined) == set(piles) else _NOT_TOUCHING


def compile_matching(
    rules: Sequence[MatchRule], deck: DeckRules, layout: Layout, stock: StockRules, forbids: Forbids | None
) -> Matching:
    judge = functools.lru_cache(1 << 16)(functools.partial(_judge, rules, deck, forbids))
    alone, pairs = _tables(rules, deck, judge)
    large = [(rule, {rank for group in rule.groups if len(group) > 2 for rank in group}) for rule in rules]
    by_place = any(rule.places != "anywhere" for rule in rules)
    partners = f"only with the {listed(stock.partners, 'or')}" if stock.partners else "with no other free card"
    return Matching(
        tuple(rules),
        judge,
        forbids is not None,
        by_place,
        bytes(alone),
        tuple(map(bytes, pairs)),
        partners=_partners(pairs),
        reach=_reach(layout, stock, by_place),
        families=tuple(_families(rules, deck, forbids is None and not deck.wild)),
        grouped=frozenset(
            face
            for rule, ranks in large
            for face in rule.eligible
            if (ranks or rule.flushes)
            and (face in deck.wild or (face in rule.faces and (rule.flushes or deck.faces[face].rank in ranks)))
        ),
        taking_part=frozenset(
            face
            for rule in rules
            for face in rule.eligible
            if face in rule.faces or face in deck.wild or len(rule.ranks) == len(deck.alphabet.ranks)
        ),
        layout=layout,
        waste_refusal=Ruling(0, f"{{}} cannot leave together: a waste card pairs {partners}", "waste-partner"),
    )


def pair_table(clause: Clause, deck: DeckRules) -> tuple[MatchRule, tuple[int, ...]]:
    """A clause of two cards, and for each face a bit for each that it matches."""
    rules = [compile_clause(clause, deck, 2)]
    return rules[0], _partners(_tables(rules, deck, functools.partial(_judge, rules, deck, None))[1])


def _tables(
    rules: Sequence[MatchRule], deck: DeckRules, judge: Callable[[tuple[int, ...]], Ruling]
) -> tuple[bytearray, list[bytearray]]:
    alone, pairs = bytearray(len(deck.faces)), [bytearray(len(deck.faces)) for _ in deck.faces]
    copies, of_rank = Counter(deck.possible), dict[int, list[int]]()
    for face in copies:
        of_rank.setdefault(deck.faces[face].rank, []).append(face)
    small = {group for rule in rules for group in rule.groups if len(group) < 3}
    found = {tuple(sorted(faces)) for group in small for faces in product(*[of_rank[rank] for rank in group])}
    for faces in sorted(found | {tuple(sorted(faces)) for faces in product(deck.wild, copies)}):
        if len(faces) == 1:
            alone[faces[0]] = bool(judge(faces).places)
        elif faces[0] < faces[1] or copies[faces[0]] > 1:
            pairs[faces[0]][faces[1]] = pairs[faces[1]][faces[0]] = judge(faces).places
    return alone, pairs


def _partners(pairs: Sequence[bytearray]) -> tuple[int, ...]:
    return tuple(bits(face for face, places in enumerate(row) if places) for row in pairs)


def _judge(rules: Sequence[MatchRule], deck: DeckRules, forbids: Forbids | None, faces: tuple[int, ...]) -> Ruling:
    real = [face for face in faces if face not in deck.wild]
    if len(real) == len(faces) or len(faces) == 1:
        return _judge_as_they_are(rules, deck, forbids, faces, faces)
    places = 0
    for rule in rules:
        if rule.eligible.issuperset(faces) and rule.faces.issuperset(real) and not places & _PLACES[rule.places]:
            tried = (_judge_as_they_are([rule], deck, forbids, own, faces) for own in rule.readings(faces, deck))
            places |= next((ruling.places for ruling in tried if ruling.places), 0)
    return Ruling(places, "" if places else "{} do not match, whatever a wild card stands for")


def _judge_as_they_are(
    rules: Sequence[MatchRule], deck: DeckRules, forbids: Forbids | None, faces: tuple[int, ...], true: tuple[int, ...]
) -> Ruling:
    """The cards with the `true` faces take part as `faces`."""
    cards = [deck.faces[face] for face in faces]
    fitting = [rule for rule in rules if rule.fits_faces(faces, deck) and rule.eligible.issuperset(true)]
    if not fitting:
        if len(faces) == 1:
            return Ruling(0, "{} cannot leave alone", "needs-partner")
        totals = sorted({rule.total for rule in rules if rule.kind == "sum" and rule.size in (None, len(faces))})
        total = sum(card.value for card in cards)
        if not totals or total in totals or not (deck.alphabet.playing or deck.valued.issuperset(faces)):
            return Ruling(0, "{} do not match")
        return Ruling(0, f"{{}} total {deck.written(total)}, not {listed(map(deck.written, totals), 'or')}")
    places = {_PLACES[rule.places] for rule in fitting if suits_fit(rule.suits, cards)}
    if not places:
        conditions = listed(SUIT_CONDITIONS[condition] for condition in sorted(fitting[0].suits))
        return Ruling(0, f"{{}} must be {conditions}", "wrong-suits")
    if forbids and (plugin := forbids(faces)):
        return Ruling(0, f"the rule `{plugin}` does not let {{}} leave{' together' if faces[1:] else ''}", "plugin")
    return Ruling(sum(places))


def _most_free(layout: Layout, stock: StockRules) -> int:
    """No more cards than this are ever free at once: each chain of covers has only one free card."""
    continued: set[int] = set()
    for pile in layout.piles:
        if not pile.free_when_any:
            continued.update([cover for cover in pile.covers if cover not in continued][:1])
    tops = sum(pile.matches for pile in layout.piles[: layout.stock]) + len(layout.wastes) * (1 + stock.bottom_free)
    return max(2, tops + stock.open - len(continued))


def compile_clauses(
    clauses: Sequence[Clause], deck: DeckRules, layout: Layout, stock: StockRules, findings: list[Finding]
) -> tuple[MatchRule, ...] | None:
    """None if `findings` has gained the limit that they pass."""
    most = _most_free(layout, stock)
    rules = _within_limits(clauses, deck, most)
    if len(rules) == len(clauses):
        return rules
    past = f"past the limit of {limits.LEGAL_MOVES:,} legal moves in one position"
    past += f", or of {limits.RANK_GROUPS:,} sets of ranks"
    if len(_within_limits(clauses, replace(deck, wild=frozenset()), most)) == len(clauses):
        path = ("deck", "jokers" if deck.wild <= {*deck.alphabet.jokers} else "wild")
        findings.append(Finding(path, f"these wild cards take the matches {past}: have fewer, or a smaller `size`"))
    else:
        message = f"these matches go {past}: allow a smaller `size` or fewer `ranks`"
        findings.append(Finding(("match", len(rules)), message, or_at=(("tableau",), ("reserve",), ("deck",))))
    return None


def _within_limits(clauses: Sequence[Clause], deck: DeckRules, most: int) -> tuple[MatchRule, ...]:
    """As many of them as stay within the limits."""
    rules: list[MatchRule] = []
    ways: Counter[int] = Counter()
    with contextlib.suppress(TooManyGroups):
        for clause in clauses:
            rule = compile_clause(clause, deck, most + bool(clause.onto))
            ways += Counter({size - bool(clause.onto): count for size, count in rule.ways(deck).items() if count})
            at_once = sum(min(count, comb(most, size)) for size, count in ways.items())
            if at_once > limits.LEGAL_MOVES or sum(len(own.groups) for own in (*rules, rule)) > limits.RANK_GROUPS:
                break
            rules.append(rule)
    return tuple(rules)


def _families(rules: Sequence[MatchRule], deck: DeckRules, plain: bool) -> Iterator[Family]:
    def hands(groups: Iterable[tuple[int, ...]]) -> Hands:
        return {sum(1 << 10 * rank for rank in group): tuple(Counter(group).items()) for group in groups}

    for suits, places in dict.fromkeys((rule.suits, rule.places) for rule in rules):
        own = [rule for rule in rules if (rule.suits, rule.places) == (suits, places)]
        groups = hands(group for rule in own for group in sorted(rule.groups) if len(group) > 2)
        partials = tuple(hands(chain(*level)) for level in zip_longest(*(rule.partials for rule in own), fillvalue=()))
        flushes = tuple((rule.ranks, rule.flushes) for rule in own if rule.flushes)
        if groups or flushes:
            sure = plain and suits <= {"same"} and not any(rule.by_face for rule in own)
            guards = sum(0x200 << 10 * rank for rank in range(len(deck.alphabet.ranks) + 1))
            yield Family(suits, _PLACES[places], groups, partials, flushes, guards, sure)


def _reach(layout: Layout, stock: StockRules, by_place: bool) -> tuple[bytes, ...]:
    piles = layout.piles
    reach = [bytearray([ANYWHERE]) * len(piles) for _ in piles]
    lines = [pile.lines() for pile in piles]
    for one, pile in enumerate(piles):
        if pile.zone == "waste":
            for other, partner in enumerate(piles[:-1]):
                reach[one][other] = reach[other][one] = ANYWHERE if stock.waste_reaches(partner.zone) else 0
        elif by_place:
            for other in range(layout.stock):
                reach[one][other] |= TOUCHING if other in pile.touches else 0
                reach[one][other] |= SAME_LINE if lines[one] & lines[other] else 0
    return tuple(map(bytes, reach))

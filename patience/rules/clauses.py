"""What each match clause admits."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

from patience.cards.own import number_in
from patience.common import limits
from patience.common.records import record
from patience.rules.deck import DeckRules, Face, Number, faces_in
from patience.rules.sums import TooManyGroups, sums
from patience.spec.moves import CLAUSE_KINDS, Clause

RankGroup = tuple[int, ...]  # sorted
SUIT_CONDITIONS = {
    "same": "of one suit",
    "different": "of different suits",
    "same-colour": "of one colour",
    "different-colour": "of different colours",
}


@record
class MatchRule:
    kind: str  # `sum`, `same rank`, `same suit`, `apart`, `run`, `alone` or `group`
    effect: str  # all `leave`; or they go `onto` the discard's top; or the `lower` one leaves
    total: Number  # of a `sum`
    number: int  # the distance or the length
    items: tuple[frozenset[int], ...]  # of an `alone` or a `group`: the faces that each card may have
    size: int | None  # of a `sum` or a `same`; None for any
    wrap: bool
    ranks: RankGroup  # those that it names as taking part, in the deck or not
    eligible: frozenset[int]  # the faces of the deck that may take part, a wild one as itself
    faces: frozenset[int]  # those of the right ranks, as which a card may take part
    by_face: bool  # whether it tells cards of one rank apart, other than by `suits`
    suits: frozenset[str]
    places: str
    groups: frozenset[RankGroup]  # all that can be free at once; but for `same suit`, only those of one or two cards
    flushes: range  # for `same suit`, the sizes from three up, at which any ranks will do
    partials: tuple[frozenset[RankGroup], ...]  # groups of three or more, less one wild card, less two...
    top: frozenset[int] | None  # the faces that the discard's top card may have

    def fits_faces(self, faces: tuple[int, ...], deck: DeckRules) -> bool:
        ranks = tuple([deck.faces[face].rank for face in faces])
        if not (ranks in self.groups or len(ranks) in self.flushes) or not self.faces.issuperset(faces):
            return False
        if self.by_face and self.kind == "sum":
            return sum(deck.faces[face].value for face in faces) == self.total
        if not (self.by_face and self.items):
            return True
        return one_each([[n for n, item in enumerate(self.items) if face in item] for face in faces]) is not None

    def readings(self, faces: tuple[int, ...], deck: DeckRules) -> Iterator[tuple[int, ...]]:
        """What these faces may be taken for. A wild card that a `group` names may also be itself."""
        real = [face for face in faces if face not in deck.wild]
        named = [face for face in faces if face in deck.wild and any(face in item for item in self.items)]
        for kept in dict.fromkeys(kept for size in range(len(named) + 1) for kept in combinations(named, size)):
            held = [deck.faces[face] for face in (*real, *kept)]
            for more in self._stand_ins(held, len(faces) - len(held), deck):
                yield tuple(sorted([*real, *kept, *more]))

    def _stand_ins(self, real: Sequence[Face], wild: int, deck: DeckRules) -> Iterator[tuple[int, ...]]:
        """Faces for so many wild cards, whose ranks would make a group with the `real` ones."""
        if "different-colour" not in self.suits and not suits_fit(self.suits, real):
            return
        held, size = Counter(card.rank for card in real), len(real) + wild
        if "different" in self.suits and size > len({deck.faces[face].suit for face in self.faces - deck.wild}):
            return  # which spares trying every suit for every wild card
        for suit in ({card.suit for card in real} or deck.suits) if "same" in self.suits else (None,):
            faces = [face for face in sorted(self.faces - deck.wild) if suit in (None, deck.faces[face].suit)]
            if size in self.flushes:
                yield from combinations_with_replacement(faces, wild)
            for group in self.groups:
                if len(group) == size and all(group.count(rank) >= count for rank, count in held.items()):
                    wanted = (Counter(group) - held).elements()
                    yield from product(*[[face for face in faces if deck.faces[face].rank == rank] for rank in wanted])

    def ways(self, deck: DeckRules) -> Counter[int]:
        """For each size, at most how many sets of cards in the whole deck it admits."""
        ways: Counter[int] = Counter()
        real = (self.faces & self.eligible) - deck.wild
        wild = sum(face in deck.wild & self.eligible for face in deck.possible)
        by_suit = [frozenset(face for face in real if deck.faces[face].suit == suit) for suit in deck.suits]
        ways[1] = sum((deck.faces[face].rank,) in self.groups for face in deck.possible if face in self.eligible)
        pairs = {group for group in self.groups if len(group) == 2}
        ways[2] = wild * len(deck.possible) if pairs else 0
        for supply in map(deck.by_rank, by_suit if "same" in self.suits else [real]):
            ways.update({size: comb(supply.total() + wild, size) for size in self.flushes})
            for missing, groups in enumerate([self.groups, *self.partials]):
                for group in groups:
                    if len(group) + missing > 1:
                        each = prod(comb(supply[rank], group.count(rank)) for rank in set(group))
                        ways[len(group) + missing] += each * comb(wild, missing)
        return ways


def suits_fit(conditions: Collection[str], cards: Sequence[Face]) -> bool:
    if not conditions or len(cards) < 2:
        return True
    suits = {card.suit for card in cards}
    colours = {card.red for card in cards}
    met = {
        "same": len(suits) == 1,
        "different": len(suits) == len(cards),
        "same-colour": len(colours) == 1,
        "different-colour": len(colours) == 2,
    }
    return all(met[condition] for condition in conditions)


def one_each(choices: Sequence[Sequence[int]]) -> list[int] | None:
    """A different number from each of the choices, preferring the earlier ones. None if there is no such way."""
    holders: dict[int, int] = {}

    def give(chooser: int, tried: set[int]) -> bool:
        for number in sorted(choices[chooser], key=holders.__contains__):
            if number not in tried:
                tried.add(number)
                if number not in holders or give(holders[number], tried):
                    holders[number] = chooser
                    return True
        return False

    if not all(give(chooser, set()) for chooser in range(len(choices))):
        return None
    return sorted(holders, key=holders.__getitem__)


def compile_clause(clause: Clause, deck: DeckRules, most: int) -> MatchRule:
    """For a game in which at most `most` cards can ever make a group."""
    kind = f"same {clause.same}" if clause.same else clause.changed(*CLAUSE_KINDS)[0]
    alphabet, total = deck.alphabet, number_in(str(clause.sum or 0)) or 0
    items = tuple(map(alphabet.read, [clause.alone] if clause.alone else clause.group or ()))
    every = len(alphabet.ranks)
    ranks = alphabet.read_ranks(clause.ranks) if clause.changed("ranks") else tuple(range(every))
    # A joker that is not wild has no value and no suit, but it is like another, and can be named.
    jokers = kind in ("same rank", "alone", "group") and not clause.changed("ranks")
    faces = frozenset(f for f in deck.possible if deck.faces[f].rank in ranks or (jokers and f in alphabet.jokers))
    if clause.sum:
        faces &= deck.valued
    eligible = faces_in(deck, clause.cards)
    wild = sum(face in deck.wild & eligible for face in deck.possible)
    supply = deck.by_rank(faces & eligible) + Counter(dict.fromkeys(deck.by_rank(faces - deck.wild), wild))
    size = None if clause.size == "any" else clause.size
    sizes = range(size or (1 if clause.sum and not clause.onto else 2), min(size or most, most) + 1)
    groups: set[RankGroup]
    if clause.sum:
        groups = _sums(total, faces, supply, deck, sizes)
    elif clause.same == "rank":
        groups = {(rank,) * size for rank in supply for size in sizes if size <= supply[rank]}
    elif clause.same:
        groups = {group for size in sizes if size < 3 for group in combinations_with_replacement(sorted(supply), size)}
    elif items:
        choices = [{deck.faces[face].rank for face in item & faces} for item in items]
        groups = _choices(choices, supply) if len(items) <= most else set()
    else:
        steps = (0, clause.apart) if clause.apart else range(clause.run or 0)
        starts = range(every - (0 if clause.wrap else steps[-1]) if steps[-1] < every else 0)
        groups = {tuple(sorted((start + step) % every for step in steps)) for start in starts}
    groups = {g for g in groups if len(g) <= most and all(g.count(rank) <= supply[rank] for rank in set(g))}
    whole_ranks = all(_has_whole_ranks(item, deck) for item in items)
    if clause.sum:
        whole_ranks = len({(deck.faces[f].rank, deck.faces[f].value) for f in faces}) == len(deck.by_rank(faces))
    return MatchRule(
        kind,
        "onto" if clause.onto else clause.leaves or "leave",
        total,
        clause.apart or clause.run or 0,
        items,
        size,
        clause.wrap,
        ranks,
        eligible,
        faces,
        by_face=clause.cards is not None or not whole_ranks,
        suits=frozenset({clause.suits, "same" if clause.same == "suit" else "any"} - {"any"}),
        places=clause.places,
        top=None if clause.top is None else faces_in(deck, clause.top),
        groups=frozenset(groups),
        flushes=range(max(3, sizes.start), sizes.stop) if clause.same == "suit" else range(0),
        partials=tuple(_partials({group for group in groups if len(group) > 2}, wild)),
    )


def _partials(groups: set[RankGroup], wild: int) -> Iterator[frozenset[RankGroup]]:
    found = 0
    for _ in range(wild):
        groups = {group[:at] + group[at + 1 :] for group in groups for at in range(len(group))}
        if (found := found + len(groups)) > limits.RANK_GROUPS:
            raise TooManyGroups
        yield frozenset(groups)


def _has_whole_ranks(faces: frozenset[int], deck: DeckRules) -> bool:
    ranks = {deck.faces[face].rank for face in faces}
    return len(faces) == sum(face.rank in ranks for face in deck.faces)


def _sums(total: Number, faces: frozenset[int], supply: Counter[int], deck: DeckRules, sizes: range) -> set[RankGroup]:
    cards = sorted({(card.value, card.rank) for card in map(deck.faces.__getitem__, faces) if supply[card.rank]})
    groups: set[RankGroup] = set()
    for found, group in enumerate(sums(total, [value for value, _ in cards], [supply[r] for _, r in cards], sizes)):
        if found == limits.RANK_GROUPS:
            raise TooManyGroups
        groups.add(tuple(sorted([cards[at][1] for at in group])))
    return groups


def _choices(items: Sequence[set[int]], supply: Counter[int]) -> set[RankGroup]:
    groups: set[RankGroup] = {()}
    for item in items:
        groups = {
            tuple(sorted((*group, rank))) for group in groups for rank in item if group.count(rank) < supply[rank]
        }
        if len(groups) > limits.RANK_GROUPS:
            raise TooManyGroups
    return groups

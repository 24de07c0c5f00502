"""Faces that no rule tells apart, such as the sixes in Pyramid, and the match rules in terms of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice, product

from patience.common.bits import bits
from patience.rules.matching import ANYWHERE, SAME_LINE, TOUCHING, Family, Matching
from patience.rules.ruleset import Ruleset

MOST_GROUPS = 200_000


class Kinds:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.faces: list[list[int]] = []  # of each kind
        self.of: dict[int, int] = {}
        self.tops = list(dict.fromkeys(rules.onto_top))
        copies, relations = Counter(rules.deck.possible), list(_relations(rules))
        traits = {face: _traits(rules, face) for face in copies}

        def alike(one: int, other: int) -> bool:
            both = 1 << one | 1 << other
            twins = [face for face in (one, other) if copies[face] > 1]
            return traits[one] == traits[other] and not any(
                (row[one] ^ row[other]) & ~both or any(row[face] & both not in (0, both) for face in twins)
                for row in relations
            )

        for face in copies:
            kind = next((kind for kind, own in enumerate(self.faces) if alike(own[0], face)), len(self.faces))
            if kind == len(self.faces):
                self.faces.append([])
            self.faces[kind].append(face)
            self.of[face] = kind
        self.copies = [sum(copies[face] for face in own) for own in self.faces]

    @cached_property
    def groups(self) -> list[dict[tuple[int, ...], int] | None]:
        """Those that leave together, then those that go onto the discard, with a bit for each of `tops` that has it."""
        onto: dict[tuple[int, ...], int] = {}
        for number, matching in enumerate(self.tops):
            if (groups := self._large_groups(matching)) is None:
                return [None]
            onto |= {group: onto.get(group, 0) | 1 << number for group in groups}
        return [self._large_groups(self.rules.matching), onto]

    def mask(self, faces: Iterable[int]) -> int:
        return bits({self.of[face] for face in faces if face in self.of})

    def related(self, relation: Sequence[int]) -> list[int]:
        """A relation on faces, as one on kinds. A face of which there is one card never meets itself."""
        single = bits(face for face, copies in Counter(self.rules.deck.possible).items() if copies == 1)
        rows = {face: relation[face] & ~(single & 1 << face) for face in self.of}
        return [self.mask(f for f in self.of if any(rows[face] >> f & 1 for face in own)) for own in self.faces]

    def _large_groups(self, matching: Matching) -> dict[tuple[int, ...], int] | None:
        """Each group of three or more as sorted kinds, with its place conditions; None if there are too many."""
        found = list(islice(chain.from_iterable(map(self._candidates, matching.families)), MOST_GROUPS + 1))
        if len(found) > MOST_GROUPS:
            return None
        judged = ((group, matching.judge(tuple(sorted(self.faces[kind][0] for kind in group)))) for group in found)
        return {tuple(sorted(group)): ruling.places for group, ruling in judged if ruling.places}

    def _candidates(self, family: Family) -> Iterator[tuple[int, ...]]:
        deck = self.rules.deck
        cards = {kind: deck.faces[own[0]] for kind, own in enumerate(self.faces)}
        wild = [kind for kind, card in cards.items() if card.wild]
        for suit in {card.suit for card in cards.values()} if "same" in family.suits else (None,):
            held = {kind: card.rank for kind, card in cards.items() if not card.wild and suit in (None, card.suit)}
            for missing, hands in enumerate([family.groups, *family.partials]):
                wanted: list[list[tuple[tuple[int, ...], int]]]
                wanted = [[((rank,), count) for rank, count in parts] for parts in hands.values()]
                wanted += [[(ranks, n - missing)] for ranks, sizes in family.flushes for n in sizes if n >= missing]
                for parts in wanted:
                    each = [self._choices([k for k in held if held[k] in ranks], count) for ranks, count in parts]
                    each = [islice(choices, MOST_GROUPS + 1) for choices in (*each, self._choices(wild, missing))]
                    yield from (tuple(chain(*picked)) for picked in product(*each))

    def _choices(self, kinds: list[int], size: int) -> Iterator[tuple[int, ...]]:
        if not size:
            yield ()
        elif size <= sum(self.copies[kind] for kind in kinds):
            for count in range(min(size, self.copies[kinds[0]]) + 1):
                yield from ((kinds[0],) * count + rest for rest in self._choices(kinds[1:], size - count))


kinds_of = lru_cache(32)(Kinds)


def _relations(rules: Ruleset) -> Iterator[Sequence[int]]:
    """Each is symmetric: for each face, a bit for each that it stands in that relation to."""
    for matching in filter(None, (rules.matching, *dict.fromkeys(rules.onto_top), rules.lower)):
        if not matching.by_place:
            yield matching.partners
            continue
        for condition in (ANYWHERE, TOUCHING, SAME_LINE):
            yield [bits(face for face, places in enumerate(row) if places & condition) for row in matching.pairs]
    yield from (shift.onto for shift in rules.shifts)
    if rules.gather.joins:
        yield rules.gather.joins


def _traits(rules: Ruleset, face: int) -> tuple[object, ...]:
    card = rules.deck.faces[face]
    families = [family for matching in (rules.matching, rules.onto) if matching for family in matching.families]
    by_suit = rules.matching.by_plugin or any(rule.by_face for rule in rules.clauses) or any(f.suits for f in families)
    return (
        rules.matching.alone[face],
        families and (face if by_suit else (card.rank, card.wild)),
        rules.onto and (face in rules.onto.taking_part, rules.onto_top[face]),
        [face in (rule.alone or ()) for rule in rules.forced],
        rules.lower and (card.value, card.wild),
        rules.scoring.by_face[face],
        [face in faces for faces, _ in rules.goal.remove],
        [face in shift.faces for shift in rules.shifts],
        [face in faces for faces in rules.goal.homes],
    )

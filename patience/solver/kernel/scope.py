"""Which games the kernel takes, and their larger groups as a trie. This needs no numba."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, product

from patience.rules.matching import Family
from patience.rules.ruleset import Ruleset
from patience.solver.pinned.fixed import kinds_of
from patience.solver.pinned.scope import IN_PLACE

HANDLES = IN_PLACE - {"waste.piles"}
_MOST_CARDS = 104
_MOST_GROUPS = 200_000


@lru_cache(32)
def why_not_kernel(rules: Ruleset) -> str | None:
    if unknown := [feature for feature in rules.features if feature not in HANDLES]:
        return rules.features[unknown[0]]
    if len(rules.deck.cards) > _MOST_CARDS:
        return f"it has more than {_MOST_CARDS} cards"
    if large_groups(rules) is None:
        return f"its groups of three or more come in over {_MOST_GROUPS:,} combinations of faces"
    return None


@lru_cache(32)
def large_groups(rules: Ruleset) -> dict[tuple[int, ...], int] | None:
    """Each group of three or more, as sorted kinds, with the place conditions under which it may leave."""
    matching, kinds = rules.matching, kinds_of(rules)
    standing_for = sorted({kinds[face]: face for face in rules.deck.cards}.values())
    by_face = len(standing_for) == len(set(rules.deck.cards))
    found = (faces for family in matching.families for faces in _faces(family, standing_for, rules, by_face))
    candidates = list(islice(found, _MOST_GROUPS + 1))
    if len(candidates) > _MOST_GROUPS:
        return None
    judged = ((faces, matching.judge(tuple(sorted(faces))).places) for faces in candidates)
    return {tuple(sorted(kinds[face] for face in faces)): places for faces, places in judged if places}


def _faces(family: Family, faces: list[int], rules: Ruleset, by_face: bool) -> Iterator[tuple[int, ...]]:
    copies, table = rules.deck.count if by_face else len(rules.deck.cards), rules.deck.faces

    def choices(cards: list[int], size: int) -> Iterator[tuple[int, ...]]:
        if size > len(cards) * copies:
            return
        if not size:
            yield ()
            return
        for count in range(min(size, copies) + 1):
            yield from ((cards[0],) * count + rest for rest in choices(cards[1:], size - count))

    for suit in rules.deck.suits if "same" in family.suits else (None,):
        held = [face for face in faces if suit in (None, table[face].suit)]
        for parts in family.groups.values():
            each = [choices([face for face in held if table[face].rank == rank], count) for rank, count in parts]
            yield from (tuple(chain(*picked)) for picked in product(*each))
        for ranks, sizes in family.flushes:
            for size in sizes:
                yield from choices([face for face in held if table[face].rank in ranks], size)

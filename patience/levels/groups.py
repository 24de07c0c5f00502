"""The groups that match, written out in full, so that another engine needs no rule about sums, suits or wild cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement, islice, product

from patience.levels.document import Effect, Match, Where
from patience.rules.deck import DeckRules
from patience.rules.matching import ANYWHERE, SAME_LINE, TOUCHING, Family, Matching
from patience.rules.ruleset import Ruleset

MOST_GROUPS = 200_000
_WHERE: dict[Where, int] = {"anywhere": ANYWHERE, "touching": TOUCHING, "same-line": SAME_LINE}


def kinds_of(rules: Ruleset) -> dict[int, str]:
    """For each face, its rank; or the face itself, if matching may tell it from others of that rank."""
    deck = rules.deck
    by_face = rules.matching.by_plugin or any(rule.suits or rule.by_face for rule in rules.clauses)
    wild, tame = ({deck.faces[face].rank for face in faces} for faces in (deck.wild, {*deck.possible} - deck.wild))
    names, ranks = deck.alphabet.names, deck.alphabet.rank_of

    def kind(face: int) -> str:
        if by_face or ranks[face] in wild & tame:
            return names[face]
        # A deck's own rank may be spelt as some other face is, so its first face stands for it.
        return deck.alphabet.cards[face].rank if deck.alphabet.playing else names[ranks.index(ranks[face])]

    return {face: kind(face) for face in deck.possible}


def matches_of(rules: Ruleset, dealt: Sequence[int]) -> list[Match] | None:
    """Among the `dealt` faces. None if there are too many to go through."""
    kinds = kinds_of(rules)
    supply = Counter(kinds[face] for face in dealt)
    faces = sorted({kinds[face]: face for face in dealt}.values())  # one stands for each kind
    tables: dict[Effect, Matching | None] = {
        "leave": rules.matching,
        "onto-discard": rules.onto,
        "lower-leaves": rules.lower,
    }
    found: dict[tuple[Effect, Where], list[list[str]]] = {}
    for effect, matching in tables.items():
        if matching is None:
            continue
        small = (combinations_with_replacement(faces, size) for size in (1, 2))
        large = (_candidates(family, rules.deck, faces) for family in matching.families)
        candidates = list(islice(chain(*small, *large), MOST_GROUPS + 1))
        if len(candidates) > MOST_GROUPS:
            return None
        for group in {tuple(sorted(group)) for group in candidates}:
            named = sorted(kinds[face] for face in group)
            if all(named.count(kind) <= supply[kind] for kind in named):
                places = matching.judge(group).places
                for where, bit in _WHERE.items():
                    if bit & (places & ANYWHERE or places):
                        found.setdefault((effect, where), []).append(named)
    return [
        Match(effect=effect, where=where, groups=sorted(sorted(groups), key=len))
        for (effect, where), groups in sorted(found.items())
    ]


def _candidates(family: Family, deck: DeckRules, faces: list[int]) -> Iterator[tuple[int, ...]]:
    """Groups of three or more whose ranks fit."""
    wild = [face for face in faces if face in deck.wild]
    for suit in sorted({deck.faces[face].suit for face in faces}) if "same" in family.suits else (None,):
        of_rank: dict[int, list[int]] = {}
        for face in faces:
            if face not in deck.wild and suit in (None, deck.faces[face].suit):
                of_rank.setdefault(deck.faces[face].rank, []).append(face)
        for missing, hands in enumerate([family.groups, *family.partials]):
            stand_ins = list(combinations_with_replacement(wild, missing))
            for hand in hands.values():
                choices = (combinations_with_replacement(of_rank.get(rank, ()), count) for rank, count in hand)
                yield from (sum(parts, ()) for parts in product(stand_ins, *choices))
        for ranks, sizes in family.flushes:
            pool = wild + [face for rank in ranks for face in of_rank.get(rank, ())]
            for size in sizes:
                yield from combinations_with_replacement(pool, size)

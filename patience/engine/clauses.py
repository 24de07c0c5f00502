"""What each match clause admits, as multisets of ranks (here, sorted tuples of 0 to 12)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, prod

from patience.cards.card import RANKS
from patience.common import limits
from patience.spec.models import Clause, Deck

RankGroup = tuple[int, ...]


class TooManyGroups(Exception):
    pass


def ranks_of(clause: Clause, deck: Deck) -> list[int]:
    return [number for number, rank in enumerate(RANKS) if rank in clause.ranks and rank in deck.ranks]


def suits_of(clause: Clause) -> set[str]:
    """The clause's conditions on suits."""
    return {clause.suits, "same" if clause.same == "suit" else "any"} - {"any"}


def sizes_of(clause: Clause, most: int) -> range:
    """The sizes that a `sum` or `same` clause allows, given that at most `most` cards are ever free."""
    if clause.size == "any":
        return range(1 if clause.sum else 2, most + 1)
    return range(clause.size, min(clause.size, most) + 1)


def rank_groups(clause: Clause, deck: Deck, most: int) -> set[RankGroup]:
    """The groups that the deck can supply. For `same: suit` only those of one or two cards: any ranks will do."""
    ranks, copies = ranks_of(clause, deck), deck.count * len(deck.suits)
    groups: set[RankGroup]
    if clause.sum:
        groups = set(_sums(clause.sum, ranks, deck, sizes_of(clause, most)))
    elif clause.same == "rank":
        groups = {(rank,) * size for rank in ranks for size in sizes_of(clause, min(most, copies))}
    elif clause.same:
        groups = {group for size in sizes_of(clause, 2) for group in combinations_with_replacement(ranks, size)}
    elif clause.alone:
        groups = {(RANKS.index(rank),) for rank in clause.alone}
    elif clause.group:
        groups = _choices(clause.group, ranks, copies) if len(clause.group) <= most else set()
    else:
        steps = (0, clause.apart) if clause.apart else range(clause.run or 0)
        starts = range(13 if clause.wrap else 13 - steps[-1])
        groups = {tuple(sorted((start + step) % 13 for step in steps)) for start in starts}
    return {g for g in groups if len(g) <= most and all(rank in ranks and g.count(rank) <= copies for rank in set(g))}


def _sums(total: int, ranks: list[int], deck: Deck, sizes: range) -> Iterator[RankGroup]:
    values, copies = [deck.value_of(RANKS[rank]) for rank in ranks], deck.count * len(deck.suits)
    most = min(sizes[-1] if sizes else 0, total)
    # reach[i][n] has bit t set if n cards of ranks[i:] can total t, so the search below meets no dead end.
    reach = [[1] + [0] * most]
    for value in reversed(values):
        row = [0] * (most + 1)
        for size in range(most + 1):
            for count in range(min(size, copies) + 1):
                row[size] |= reach[0][size - count] << count * value
        reach.insert(0, [bits & (2 << total) - 1 for bits in row])

    def search(start: int, size: int, left: int) -> Iterator[RankGroup]:
        if not size:
            yield ()
            return
        for count in range(min(size, copies, left // values[start]) + 1):
            rest = left - count * values[start]
            if reach[start + 1][size - count] >> rest & 1:
                yield from ((ranks[start],) * count + tail for tail in search(start + 1, size - count, rest))

    found = (group for size in sizes if size <= most and reach[0][size] >> total for group in search(0, size, total))
    for number, group in enumerate(found):
        if number == limits.RANK_GROUPS:
            raise TooManyGroups
        yield group


def _choices(items: Sequence[Sequence[str]], ranks: list[int], copies: int) -> set[RankGroup]:
    groups: set[RankGroup] = {()}
    for item in items:
        options = [rank for rank in ranks if RANKS[rank] in item]
        groups = {tuple(sorted((*group, rank))) for group in groups for rank in options if group.count(rank) < copies}
        if len(groups) > limits.RANK_GROUPS:
            raise TooManyGroups
    return groups


def ways_in_deck(clause: Clause, groups: set[RankGroup], deck: Deck, most: int) -> Counter[int]:
    """For each size, at most how many sets of cards in the whole deck the clause admits."""
    ways: Counter[int] = Counter()
    if clause.same == "suit":
        in_suit = deck.count * len(ranks_of(clause, deck))
        ways.update({size: len(deck.suits) * comb(in_suit, size) for size in sizes_of(clause, most)})
        return ways
    copies, times = (deck.count, len(deck.suits)) if clause.suits == "same" else (deck.count * len(deck.suits), 1)
    for group in groups:
        ways[len(group)] += times * prod(comb(copies, group.count(rank)) for rank in set(group))
    return ways


def suits_agree(conditions: set[str] | frozenset[str], faces: Sequence[int]) -> bool:
    if not conditions or len(faces) < 2:
        return True
    suits = {face & 3 for face in faces}
    colours = {suit in (1, 2) for suit in suits}
    met = {
        "same": len(suits) == 1,
        "different": len(suits) == len(faces),
        "same-colour": len(colours) == 1,
        "different-colour": len(colours) == 2,
    }
    return all(met[condition] for condition in conditions)

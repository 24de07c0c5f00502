"""Which games the kernel takes, and their larger groups as a trie. This needs no numba."""

from collections.abc import Iterator
from itertools import chain, islice, product

from patience.engine.clauses import suits_agree
from patience.engine.game import Game
from patience.engine.matching import Family
from patience.engine.rules import Rules
from patience.solver.fixed import kinds_of, once_a_game, why_cards_move

_MOST_CARDS = 104
_MOST_GROUPS = 200_000


@once_a_game
def why_not_kernel(game: Game) -> str | None:
    rules = game._rules
    if reason := why_cards_move(rules):
        return reason
    if len(rules.wastes) > 1:
        return "it has more than one waste"
    if len(rules.deck) > _MOST_CARDS:
        return f"it has more than {_MOST_CARDS} cards"
    if large_groups(game) is None:
        return f"its groups of three or more come in over {_MOST_GROUPS:,} combinations of faces"
    return None


@once_a_game
def large_groups(game: Game) -> dict[tuple[int, ...], int] | None:
    """Each group of three or more, as sorted kinds, with the place conditions under which it may leave."""
    rules = game._rules
    matching = rules.matching
    if not matching.families:
        return {}
    kinds = kinds_of(game)
    standing_for = {kinds[face]: face for face in rules.deck}
    by_face = len(standing_for) == len(set(rules.deck))
    found = (
        (family, faces)
        for family in matching.families
        for faces in _faces(family, sorted(standing_for.values()), rules, by_face)
    )
    candidates = list(islice(found, _MOST_GROUPS + 1))
    if len(candidates) > _MOST_GROUPS:
        return None
    groups: dict[tuple[int, ...], int] = {}
    for family, faces in candidates:
        if suits_agree(family.suits, faces) and not (matching.vetoes and matching.vetoed_by(tuple(sorted(faces)))):
            group = tuple(sorted(kinds[face] for face in faces))
            groups[group] = groups.get(group, 0) | family.places
    return groups


def _faces(family: Family, faces: list[int], rules: Rules, by_face: bool) -> Iterator[tuple[int, ...]]:
    copies = rules.variant.deck.count if by_face else len(rules.deck)

    def choices(cards: list[int], size: int) -> Iterator[tuple[int, ...]]:
        if size > len(cards) * copies:
            return
        if not size:
            yield ()
            return
        for count in range(min(size, copies) + 1):
            yield from ((cards[0],) * count + rest for rest in choices(cards[1:], size - count))

    for suit in range(4) if "same" in family.suits else (None,):
        held = [face for face in faces if suit in (None, face & 3)]
        for parts in family.groups.values():
            each = [choices([face for face in held if face >> 2 == rank], count) for rank, count in parts]
            yield from (tuple(chain(*picked)) for picked in product(*each))
        for ranks, sizes in family.flushes:
            for size in range(max(3, sizes.start), sizes.stop):
                yield from choices([face for face in held if face >> 2 in ranks], size)

"""Moves from place to place."""

from collections.abc import Sequence

from patience.common.records import record
from patience.rules.clauses import MatchRule
from patience.rules.deck import DeckRules, faces_in
from patience.rules.gather import GatherRules
from patience.rules.layout import Layout, piles_named
from patience.rules.matching import pair_table
from patience.spec.moves import Clause, Shift
from patience.spec.tree import Finding


@record
class ShiftRule:
    sources: frozenset[int]
    targets: tuple[int, ...]
    faces: frozenset[int]
    onto_empty: bool
    onto: tuple[int, ...]  # for each face, a bit for each free top card that it may be laid on
    clause: MatchRule | None
    gathers: bool = False


def compile_shifts(
    shifts: Sequence[Shift], deck: DeckRules, layout: Layout, findings: list[Finding]
) -> tuple[ShiftRule, ...]:
    rules = []
    for number, shift in enumerate(shifts):
        path = ("shifts", number)
        clause, onto = None, (-1 if shift.onto == "any" else 0,) * len(deck.faces)
        if isinstance(shift.onto, Clause):
            clause, onto = pair_table(shift.onto, deck)
        sources = piles_named(layout, getattr(shift, "from"), (*path, "from"), findings)
        targets = piles_named(layout, shift.to, (*path, "to"), findings)
        faces = faces_in(deck, shift.cards)
        rules.append(ShiftRule(frozenset(sources), targets, faces, not clause, onto, clause))
    return tuple(rules)


def gathering_shift(gather: GatherRules, deck: DeckRules, layout: Layout) -> tuple[ShiftRule, ...]:
    if not gather:
        return ()
    sources = frozenset(range(layout.discard))
    return (ShiftRule(sources, gather.piles, gather.faces, True, (0,) * len(deck.faces), None, gathers=True),)

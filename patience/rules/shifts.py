"""Moves from place to place, and the places in which a group is gathered card by card."""

from collections.abc import Sequence

from patience.common.bits import bits
from patience.common.records import record
from patience.rules.clauses import MatchRule, suits_fit
from patience.rules.deck import DeckRules, faces_in
from patience.rules.layout import Layout, piles_named
from patience.rules.matching import pair_table
from patience.spec.moves import Clause, Gather, Shift
from patience.spec.tree import Finding


@record
class GatherRules:
    piles: tuple[int, ...]  # none in a game without the key
    faces: frozenset[int]
    ranks: str
    suits: str
    joins: tuple[int, ...]  # for each face, a bit for each that it may lie beside
    pauses: bool

    def __bool__(self) -> bool:
        return bool(self.piles)


def compile_gather(gather: Gather | None, deck: DeckRules, layout: Layout, findings: list[Finding]) -> GatherRules:
    if gather is None:
        return GatherRules((), frozenset(), "any", "any", (), False)
    piles = piles_named(layout, gather.at, ("gather", "at"), findings)
    if len(piles) < 2 or any(layout.piles[pile].zone != "reserve" or layout.piles[pile].dealt for pile in piles):
        findings.append(Finding(("gather", "at"), "`at` takes two or more reserve places that are dealt no card"))
    conditions = {gather.suits} - {"any"}

    def joins(one: int, other: int) -> bool:
        cards = deck.faces[one], deck.faces[other]
        ranks = "same" if cards[0].rank == cards[1].rank else "different"
        return gather.ranks in ("any", ranks) and suits_fit(conditions, cards)

    held = sorted(set(deck.possible))
    table = tuple(bits(other for other in held if joins(one, other)) for one in range(len(deck.faces)))
    return GatherRules(piles, faces_in(deck, gather.cards), gather.ranks, gather.suits, table, gather.pauses)


@record
class ShiftRule:
    sources: frozenset[int]
    targets: tuple[int, ...]
    faces: frozenset[int]
    onto_empty: bool
    onto: tuple[int, ...]  # for each face, a bit for each free top card that it may be laid on
    clause: MatchRule | None
    keep: int = 0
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
        rules.append(ShiftRule(frozenset(sources), targets, faces, not clause, onto, clause, shift.keep or 0))
    return tuple(rules)


def gathering_shift(gather: GatherRules, deck: DeckRules, layout: Layout) -> tuple[ShiftRule, ...]:
    if not gather:
        return ()
    sources = frozenset(range(layout.discard))
    return (ShiftRule(sources, gather.piles, gather.faces, True, (0,) * len(deck.faces), None, gathers=True),)

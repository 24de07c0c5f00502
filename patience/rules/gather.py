"""Places in which a group is gathered card by card."""

from patience.common.bits import bits
from patience.common.records import record
from patience.rules.clauses import suits_fit
from patience.rules.deck import DeckRules, faces_in
from patience.rules.layout import Layout, piles_named
from patience.spec.moves import Gather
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

    held = sorted(set(deck.contents))
    table = tuple(bits(other for other in held if joins(one, other)) for one in range(len(deck.faces)))
    return GatherRules(piles, faces_in(deck, gather.cards), gather.ranks, gather.suits, table, gather.pauses)

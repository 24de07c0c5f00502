"""The cards that a variant puts in set positions of the deal."""

from collections import Counter
from collections.abc import Mapping

from patience.cards.card import FACES
from patience.cards.text import read_part
from patience.common.words import counted, listed
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout, piles_named
from patience.spec.tree import Finding, Path


def compile_deal(
    deal: str | Mapping[str, str] | None, deck: DeckRules, layout: Layout, findings: list[Finding]
) -> dict[int, int]:
    """The face for each index that has one."""
    named: dict[int, int] = {}
    spare = Counter(deck.cards)
    for place, text in deal.items() if isinstance(deal, Mapping) else [("", deal or "")]:
        path: Path = ("deal", place) if place else ("deal",)
        piles = piles_named(layout, [place], path, findings) if place else range(len(layout.piles))
        room, faces = [index for pile in piles for index in layout.dealt[pile]], read_part(text)
        if len(faces) > len(room) and (piles or not place[-1].isdigit()):
            gets = f"`{place}` gets" if place else "the game deals"
            message = f"`deal` names {counted(len(faces), 'card')}, but {gets} {len(room)}"
            findings.append(Finding(path, message, or_at=(("tableau",), ("reserve",), ("deck",), ("stock", "cards"))))
        own = {index: face for index, face in zip(room, faces, strict=False) if face is not None}
        if twice := own.keys() & named.keys():
            findings.append(Finding(path, f"`deal` already names card {min(twice) + 1} of the deal, under another key"))
        spare.subtract(own.values())
        extra = sorted({face for face in own.values() if spare[face] < 0})
        for fault, cards in (
            ("more often than the deck has it", [FACES[face] for face in extra if face in deck.cards]),
            ("but this game's deck has no such card", [FACES[face] for face in extra if face not in deck.cards]),
        ):
            if cards:
                findings.append(Finding(path, f"`deal` names {listed(cards, most=8)}, {fault}", or_at=(("deck",),)))
        named |= own
    return named

"""The cards that a variant puts in set positions of the deal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from patience.cards.card import FACE_NUMBERS, FACES, RANK_PLURALS
from patience.cards.text import UNKNOWN, is_rank
from patience.common.words import counted, listed
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout, piles_named
from patience.rules.ruleset import Ruleset
from patience.rules.suits import give_suits, why_suits_matter
from patience.spec.tree import Finding, Path

_BY_ZONE = "give each zone a key of its own, as in `deal: {stock: As 2c}`"


def compile_deal(
    deal: str | Mapping[str, str] | None, deck: DeckRules, layout: Layout, findings: list[Finding]
) -> dict[int, int]:
    """The face for each index that has one."""
    named: dict[int, int] = {}
    spare = Counter(deck.cards)
    parts = _parts(deal)
    suited = iter(give_suits([word for words in parts.values() for word in words], deck))
    for place, words in parts.items():
        path: Path = ("deal", place) if place else ("deal",)
        piles = piles_named(layout, [place], path, findings) if place else range(len(layout.piles))
        room = [index for pile in piles for index in layout.dealt[pile]]
        zones = [layout.piles[pile].zone for pile in piles for _ in layout.dealt[pile]]
        faces: list[int | None] = []
        for word in islice(suited, len(words)):
            if word in FACE_NUMBERS or word == UNKNOWN:
                faces.append(FACE_NUMBERS.get(word))
            elif is_rank(word):
                findings.append(Finding(path, f"`deal` names more {RANK_PLURALS[word]} than the deck has"))
                break
            elif not _stands_at(word[:-1], zones, len(faces)):
                findings.append(Finding(path, f"the label `{word}` is not where those cards start: {_BY_ZONE}"))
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


def check_suits(deal: str | Mapping[str, str] | None, rules: Ruleset, findings: list[Finding]) -> None:
    if any(is_rank(word) for words in _parts(deal).values() for word in words) and (why := why_suits_matter(rules)):
        findings.append(Finding(("deal",), f"`deal` gives a rank alone, and this game needs suits too: {why}"))


def _parts(deal: str | Mapping[str, str] | None) -> dict[str, list[str]]:
    return {place: text.split() for place, text in (deal if isinstance(deal, Mapping) else {"": deal or ""}).items()}


def _stands_at(label: str, zones: Sequence[str], at: int) -> bool:
    zone = "stock" if label == "deck" else label
    return list(zones[at : at + 1]) == [zone] and (zone == "tableau" or zone not in zones[:at])

"""The cards that a variant puts in set positions of the deal."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from patience.cards.card import RANK_PLURALS
from patience.common.frozen import frozen
from patience.common.words import counted, listed
from patience.errors import DealError
from patience.rules.deal_order import AS_GIVEN, in_deal_order
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout, piles_named
from patience.rules.ruleset import Ruleset
from patience.rules.stock import StockRules
from patience.rules.suits import give_suits, why_suits_matter
from patience.rules.supply import Entry, read_supply
from patience.spec.fields import ZONES
from patience.spec.tree import Finding, Path

Typed = str | Mapping[str, str] | None


def compile_deal(
    deal: Typed, deck: DeckRules, layout: Layout, stock: StockRules, supply: Sequence[Entry], findings: list[Finding]
) -> dict[int, int]:
    """The face for each index that has one."""
    named: dict[int, int] = {}
    spare, names = Counter(deck.contents), deck.alphabet.names
    parts = _parts(deal, deck, layout, stock, findings)
    if supply and len(whole := parts.get("", [])) == layout.all_cards:
        parts[""], rest = whole[: layout.card_count], whole[layout.card_count :]
        try:
            named = dict(enumerate(read_supply(rest, supply, deck), layout.card_count))
        except DealError as error:
            findings.append(Finding(("deal",), f"in `deal`, {error}"))
    suited = iter(give_suits([word for words in parts.values() for word in words], deck))
    for place, words in parts.items():
        path, piles = _path(place), _piles(place, layout, findings)
        room = [index for pile in piles for index in layout.dealt[pile]]
        cards = list(islice(suited, len(words)))
        faces = [deck.alphabet.numbers.get(card) for card in cards]
        if rank := next(filter(deck.alphabet.is_rank, cards), None):
            findings.append(Finding(path, f"`deal` names more {RANK_PLURALS[rank]} than the deck has"))
        if len(faces) > len(room) and (piles or place in ZONES):
            gets = f"`{place}` gets" if place else "the game deals"
            message = f"`deal` names {counted(len(faces), 'card')}, but {gets} {len(room)}"
            findings.append(Finding(path, message, or_at=(("tableau",), ("reserve",), ("deck",), ("stock", "cards"))))
        own = {index: face for index, face in zip(room, faces, strict=False) if face is not None}
        if twice := own.keys() & named.keys():
            findings.append(Finding(path, f"`deal` already names card {min(twice) + 1} of the deal, under another key"))
        spare.subtract(own.values())
        extra = sorted({face for face in own.values() if spare[face] < 0})
        for fault, cards in (
            ("more often than the deck has it", [names[face] for face in extra if face in deck.contents]),
            ("but this game's deck has no such card", [names[face] for face in extra if face not in deck.contents]),
        ):
            if cards:
                findings.append(Finding(path, f"`deal` names {listed(cards, most=8)}, {fault}", or_at=(("deck",),)))
        named |= own
    return named


def flattened(deal: Typed, rules: Ruleset) -> Typed:
    """As a built game holds it: in deal order, with no lines or labels."""
    parts = {place: " ".join(cards) for place, cards in _parts(deal, rules.deck, rules.layout, rules.stock, []).items()}
    return frozen(parts) if isinstance(deal, Mapping) else deal and parts[""]


def made_up_suits(deal: Typed, rules: Ruleset) -> Iterator[Finding]:
    cards = chain(*_parts(deal, rules.deck, rules.layout, rules.stock, []).values())
    if any(map(rules.deck.alphabet.is_rank, cards)) and (why := why_suits_matter(rules)):
        yield Finding(("deal",), f"`deal` gives a rank alone, and this game needs suits too: {why}")


def _parts(
    deal: Typed, deck: DeckRules, layout: Layout, stock: StockRules, findings: list[Finding]
) -> dict[str, list[str]]:
    """The cards under each key, in deal order."""
    parts = {}
    for place, text in (deal if isinstance(deal, Mapping) else {"": deal} if deal else {}).items():
        lines, piles = [deck.alphabet.read_line(line) for line in text.split("\n")], _piles(place, layout, [])
        try:
            parts[place] = in_deal_order(lines, layout, stock, piles, bool(re.search(AS_GIVEN, text)))
        except DealError as error:
            findings.append(Finding(_path(place), f"in `deal`, {error}", at_key=True))
    return parts


def _path(place: str) -> Path:
    return ("deal", place) if place else ("deal",)


def _piles(place: str, layout: Layout, findings: list[Finding]) -> Sequence[int]:
    return piles_named(layout, [place], _path(place), findings) if place else range(layout.stock + 1)

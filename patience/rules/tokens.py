"""Countdowns on cards or on the game."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from patience.common import limits
from patience.common.bits import bits
from patience.common.records import record
from patience.common.words import did_you_mean, listed, quoted
from patience.rules.deck import DeckRules, widened
from patience.rules.layout import Layout, piles_named
from patience.rules.supply import Entry, entry_for
from patience.spec.fields import ID, ZONES, place_word
from patience.spec.tokens import Add, Gone, Token
from patience.spec.tree import Finding, Path

_MOST_ALIKE = 12  # more copies of a face than any group could tell apart


class Selection(NamedTuple):
    """The cards that were dealt at some indexes, with some faces."""

    cards: int = 0  # a bit for each index
    faces: frozenset[int] | None = None  # None for any
    token: str = ""  # the one that it was named by

    def holds(self, card: int, dealt: Sequence[int]) -> bool:
        return bool(self.cards >> card & 1) and (self.faces is None or dealt[card] in self.faces)


class Addition(NamedTuple):
    entry: int  # of the supply
    to: int
    size: int


@record
class TokenRule:
    name: str
    label: str
    look: str
    holders: Selection | None  # None for the game's
    count: int
    blocks: bool
    ticks: str | None  # `gone` for the cards of `gone`
    gone: Selection
    only_while: str | None
    resets: str | None
    repeats: bool
    score: int
    moves: int
    redeals: int
    rank: int
    turns: tuple[int, ...]  # by face, the one that `rank` makes of it
    removes: Selection
    removes_row: bool
    adds: Addition | None
    loses: bool

    @property
    def takes_cards(self) -> bool:
        return bool(self.removes.cards or self.removes_row)

    @property
    def acts(self) -> bool:
        """Whether anything follows from its firing, but that it is gone."""
        return any((self.score, self.moves, self.redeals, self.rank, self.takes_cards, self.adds, self.loses))

    @property
    def by_face(self) -> bool:
        """Whether it would give a face-down card away."""
        return self.holders is not None and self.holders.faces is not None


def with_turned_cards(deck: DeckRules, tokens: Mapping[str, Token]) -> DeckRules:
    if not any(token.then.rank for token in tokens.values()):
        return deck
    return widened(deck, [face for face in {*deck.possible} if face not in deck.alphabet.jokers] * _MOST_ALIKE)


def row_of(layout: Layout, card: int) -> int:
    """A bit for each card dealt to the same row of the same shape."""
    own = next(pile for pile, cards in zip(layout.piles, layout.dealt, strict=True) if card in cards)
    row = [n for n, pile in enumerate(layout.piles) if (pile.figure, pile.row) == (own.figure, own.row)]
    return layout.cards_dealt_to(row) if own.figure >= 0 else 0


def compile_tokens(
    tokens: Mapping[str, Token], deck: DeckRules, layout: Layout, supply: Sequence[Entry], findings: list[Finding]
) -> tuple[TokenRule, ...]:
    """In order of name, which is the order in which they fire."""
    holders = {name: _holders(name, tokens[name], deck, layout, findings) for name in sorted(tokens)}
    rules = []
    for name, own in holders.items():
        token, then, path = tokens[name], tokens[name].then, ("tokens", name)
        removed = () if then.removes_row else then.remove or ()
        gone = token.ticks.gone if isinstance(token.ticks, Gone) else ()
        if then.removes_row and own and _any_in_piles(layout, own):
            message = "a shape of piles has no `row`: name the places instead"
            findings.append(Finding((*path, "then", "remove"), message))
        rules.append(
            TokenRule(
                name,
                token.label or name,
                token.look,
                own,
                token.count,
                token.blocks,
                "gone" if isinstance(token.ticks, Gone) else token.ticks,
                _selection(gone, holders, deck, layout, (*path, "ticks", "gone"), findings),
                getattr(token, "while"),
                token.resets,
                token.repeats,
                then.score,
                then.moves,
                then.redeals,
                then.rank,
                _turns(deck, then.rank),
                _selection(removed, holders, deck, layout, (*path, "then", "remove"), findings),
                then.removes_row,
                _addition(then.add, deck, layout, supply, (*path, "then", "add"), findings) if then.add else None,
                then.lose,
            )
        )
    placed = sum(own.cards.bit_count() if own else 1 for own in holders.values())
    for size, most, what in (len(tokens), limits.TOKEN_NAMES, "different tokens"), (placed, limits.TOKENS, "tokens"):
        if size > most:
            findings.append(Finding(("tokens",), f"the game could have {size:,} {what}, past the limit of {most:,}"))
    return tuple(rules)


def _any_in_piles(layout: Layout, holders: Selection) -> bool:
    figures = [layout.piles[pile].figure for pile in layout.piles_dealt(holders.cards) if pile < layout.stock]
    return any(layout.figures[figure].name == "piles" for figure in figures)


def _holders(name: str, token: Token, deck: DeckRules, layout: Layout, findings: list[Finding]) -> Selection | None:
    if token.at is None and token.cards is None:
        return None
    at = ("tableau", "reserve", "stock") if token.at is None else token.at
    cards = layout.cards_dealt_to(piles_named(layout, at, ("tokens", name, "at"), findings))
    return Selection(cards, None if token.cards is None else deck.alphabet.read(token.cards), name)


def _selection(
    words: Sequence[str],
    holders: Mapping[str, Selection | None],
    deck: DeckRules,
    layout: Layout,
    path: Path,
    findings: list[Finding],
) -> Selection:
    tokens = {place_word(name): name for name in holders}
    spots = {place_word(name) for pile in layout.piles for name in pile.names}
    found, card_set = list[Selection](), list[str]()
    for word in words:
        plain = place_word(word)
        if name := word if word in holders else tokens.get(plain):
            if holders[name] is None:
                findings.append(Finding(path, f"the token `{name}` is the game's, and so names no card"))
            found.append(holders[name] or Selection())
        elif plain in (*ZONES, *spots) or re.fullmatch(ID, plain):
            found.append(Selection(layout.cards_dealt_to(piles_named(layout, [plain], path, findings))))
        else:
            card_set.append(word)
    try:
        if card_set:
            found.append(Selection((1 << layout.all_cards) - 1, deck.alphabet.read(card_set)))
    except ValueError:
        advice = did_you_mean(card_set[0], [*holders, *spots, "row"]) or f"the tokens are {listed(holders, most=8)}"
        findings.append(Finding(path, f"{quoted(', '.join(card_set))} is not a token, a place or a card set: {advice}"))
    if len(found) == 1:
        return found[0]
    if any(part.faces is not None for part in found):
        findings.append(Finding(path, "a card set, or a token that has `cards`, cannot share a list with others"))
    return Selection(bits(card for card in range(layout.all_cards) if any(part.cards >> card & 1 for part in found)))


def _addition(
    add: Add, deck: DeckRules, layout: Layout, supply: Sequence[Entry], path: Path, findings: list[Finding]
) -> Addition | None:
    entry, known = entry_for(supply, deck, add.cards), len(findings)
    if entry is None:
        advice = f"write `supply: {{{add.cards}: 3}}`, with as many as the game may ever bring in"
        findings.append(Finding((*path, "cards"), f"the supply has no entry `{add.cards}`: {advice}"))
    piles = [pile for pile in piles_named(layout, [add.to], (*path, "to"), findings) if layout.piles[pile].on_table]
    if len(piles) != 1 and len(findings) == known:
        findings.append(Finding((*path, "to"), f"`to` takes one place, and `{add.to}` is {len(piles) or 'none'} here"))
    return Addition(entry, piles[0], add.count) if entry is not None and piles else None


def _turns(deck: DeckRules, steps: int) -> tuple[int, ...]:
    """A card keeps its suit, and passes over the ranks that the deck lacks in it."""
    turns = list(range(len(deck.faces)))
    rounds: dict[tuple[int, int], list[int]] = {}
    alike: Counter[tuple[int, int]] = Counter()
    for face in sorted({*deck.possible} - {*deck.alphabet.jokers}):
        rank, suit = deck.faces[face][:2]
        alike[rank, suit] += 1
        rounds.setdefault((suit, alike[rank, suit]), []).append(face)
    for faces in rounds.values():
        for number, face in enumerate(faces):
            turns[face] = faces[(number + steps) % len(faces)]
    return tuple(turns)

"""A move as far as the player typed it, and the cards that it could mean."""

from collections.abc import Sequence
from typing import NamedTuple

from patience.cards.card import RANK_NAMES, Card
from patience.engine.move import CUSTOM, REMOVE, SHIFT, Move, Refusal
from patience.engine.pack import Pack
from patience.engine.position import Position, face_up, free_cards, pile_holding
from patience.engine.refusals import gone, named_twice, why_not, why_over
from patience.rules.clauses import one_each


class TypedCard(NamedTuple):
    rank: str | None
    suit: str | None = None
    place: str | None = None
    face: Card | None = None  # in place of a rank and a suit, where the deck has `faces`

    @property
    def just_a_place(self) -> bool:
        return self.rank is None and self.face is None

    def fits(self, pack: Pack, at: Position, card: Card) -> bool:
        if self.rank not in (None, card.rank) or self.suit not in (None, card.suit):
            return False
        if self.face and str(self.face) != str(card):
            return False
        if self.place is None:
            return True
        pile = pile_holding(card.index, at.piles, at.free)
        if self.just_a_place and "." not in self.place:
            return pack.rules.layout.ids[pile] == self.place and at.piles[pile][-1] == card.index
        return pack.label(at, pile, card.index) == self.place

    def __str__(self) -> str:
        what = self.rank + self.suit if self.rank and self.suit else RANK_NAMES.get(self.rank or "", "card")
        what = self.face.label if self.face else what
        return f"{what} at {self.place}" if self.place else what


class Typed(NamedTuple):
    name: str | None
    cards: tuple[TypedCard, ...]
    to: str | None

    def fits(self, pack: Pack, at: Position, move: Move) -> bool:
        alike = (self.name, self.to, len(self.cards)) == (move.name, move.to, len(move.cards))
        return alike and bool(move.cards or move.name) and self.assign(pack, at, move.cards) is not None

    def assign(self, pack: Pack, at: Position, cards: Sequence[Card]) -> list[Card] | None:
        """A different one of the cards for each that was typed, preferring the earlier ones."""
        chosen = one_each([[n for n, card in enumerate(cards) if typed.fits(pack, at, card)] for typed in self.cards])
        return None if chosen is None else [cards[n] for n in chosen]

    def refusal(self, pack: Pack, at: Position) -> Refusal:
        if over := why_over(pack, at):
            return over
        rules = pack.rules
        up = [card for pile, cards in enumerate(at.piles[:-1]) for card in cards if face_up(rules, at, pile, card)]
        showing = pack.at(dict.fromkeys([*free_cards(rules, at)[1], *up]))  # free cards are meant first
        for card in self.cards:
            if card.place and rules.layout.shown(card.place.partition(".")[0]) is None:
                return Refusal("no-such-place", f"there is no place {card.place}")
            if not any(card.fits(pack, at, other) for other in showing):
                if not (card.suit or card.face):
                    return Refusal("not-showing", f"no {card} is showing")
                name = str(card.face or f"{card.rank}{card.suit}")
                copies = rules.deck.possible.count(rules.deck.alphabet.numbers.get(name, -1))
                discard = pack.at(other for other in at.piles[-1] if not at.down >> other & 1)
                left = tuple(other for other in discard if card.fits(pack, at, other))
                if not 0 < len(left) == copies:
                    return Refusal("not-showing", f"{card} is not showing")
                return gone(at, card, left)
        cards = self.assign(pack, at, showing)
        if cards is None:
            return named_twice(card for card in showing if sum(one.fits(pack, at, card) for one in self.cards) > 1)
        kind = CUSTOM if self.name else SHIFT if self.to else REMOVE
        return why_not(pack, at, Move(kind, tuple(cards), to=self.to, name=self.name))

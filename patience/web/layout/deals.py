"""A draft's `deal` as a face for each seat, so that it can be written again for another layout."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, takewhile
from typing import Any

import patience
from patience.cards.text import UNKNOWN
from patience.common.words import listed
from patience.spec.editing import ABSENT
from patience.spec.fields import as_list, place_word
from patience.web.layout.draft import Draft

Seat = tuple[str, int]  # a place's id, and how many cards are dealt there before this one
_WHOLE = ""  # the key of a deal that is one list of cards


def seats_of(draft: Draft) -> list[Seat]:
    """Those of the layout, in deal order."""
    piles = draft.rules.layout.piles
    return [(pile.id, depth) for pile in piles if pile.zone in ("tableau", "reserve") for depth in range(pile.dealt)]


class Deal:
    def __init__(self, draft: Draft) -> None:
        self._typed = draft.data.get("deal")
        parts = _parts(draft)
        self.keys = list(parts)
        self.seats = seats_of(draft)
        self.faces: dict[Seat, str] = {}
        self.stock: list[str] = []
        for key, cards in parts.items():
            own = _under(key, self.seats, draft.names)
            self.faces |= {seat: card for seat, card in zip(own, cards, strict=False) if card != UNKNOWN}
            if key in (_WHOLE, "stock"):
                self.stock = cards[len(own) :]
        # In a level the stock has what the layout leaves, so it gives a new card its face and takes an old one back.
        rules = draft.rules
        self._supply: list[str] = []
        if draft.game and len(parts.get(_WHOLE, ())) > rules.layout.card_count:
            self.stock, self._supply = self.stock[: rules.stock.size], self.stock[rules.stock.size :]
        self._is_level = bool(draft.game) and rules.holds_its_cards
        self._takes_all = self._is_level and rules.layout.card_count == len(rules.deck.contents)

    def move(self, moves: Mapping[Seat, Seat], added: Sequence[Seat], notes: list[str]) -> None:
        """Seats that are not among the `moves` go."""
        gone = [card for seat, card in self.faces.items() if seat not in moves]
        self.faces = {moves[seat]: card for seat, card in self.faces.items() if seat in moves}
        self.seats = sorted([*moves.values(), *added], key=lambda seat: (seat[0][0] != "t", int(seat[0][1:]), seat[1]))
        if gone and self._takes_all:
            self.stock += gone
            self.keys += [] if {_WHOLE, "stock"} & {*self.keys} else ["stock"]
            notes.append(f"in `deal`, {listed(gone, most=6)} goes to the bottom of the stock")
        elif gone:
            notes.append(f"{listed(gone, most=6)} is dropped from `deal`")
        if self._takes_all and (taken := {seat: self.stock.pop() for seat in added if self.stock}):
            self.faces |= taken
            notes.append(f"in `deal`, {listed(taken.values(), most=6)} comes from the bottom of the stock")
        if self._is_level and any(seat not in self.faces for seat in added):
            notes.append("`deal` has no face for the new card")

    def written(self, draft: Draft, names: Mapping[str, Sequence[str]], renaming: Mapping[str, list[str]]) -> Draft:
        """Under its old keys, as far as they reach."""
        keys = [new for key in self.keys for new in renaming.get(place_word(key), [key])]
        left, parts = dict(self.faces), {}
        for key in chain(keys, (id for id, _ in self.faces)):
            cards = [left.pop(seat, UNKNOWN) for seat in _under(key, self.seats, names)]
            cards += self.stock if key in (_WHOLE, "stock") else []
            cards += self._supply
            if count := len(cards) - len(list(takewhile(UNKNOWN.__eq__, reversed(cards)))):
                parts[key] = " ".join(cards[:count])
        new: Any = parts.get(_WHOLE, parts)
        return draft if _plain(self._typed) == parts else draft.with_values({("deal",): new or ABSENT})


def _under(key: str, seats: Iterable[Seat], names: Mapping[str, Sequence[str]]) -> list[Seat]:
    if key == _WHOLE:
        return list(seats)
    if place_word(key) in ("tableau", "reserve"):
        return [seat for seat in seats if seat[0][0] == place_word(key)[0]]
    ids = names.get(place_word(key), [place_word(key)])
    return [seat for seat in seats if seat[0] in ids]


def _plain(typed: Any) -> dict[str, str] | None:
    """None if it has lines or labels, whose meaning goes by the layout."""
    parts = typed if isinstance(typed, Mapping) else {_WHOLE: typed} if typed else {}
    texts = {key: " ".join(map(str, as_list(cards))).strip() for key, cards in parts.items() if cards is not None}
    return None if any(sign in text for text in texts.values() for sign in "\n:[#") else texts


def _parts(draft: Draft) -> dict[str, list[str]]:
    parts = _plain(draft.game.variant.deal if draft.game else draft.data.get("deal"))
    if parts is None:
        raise patience.PatienceError("`deal` cannot be read while the text has an error: mend that first")
    return {key: cards.replace(",", " ").split() for key, cards in parts.items()}

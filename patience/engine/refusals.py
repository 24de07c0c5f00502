"""Why a move is not legal. Nothing said here depends on a card that lies face down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from patience.cards.card import RANK_NAMES, RANKS, Card, face_of
from patience.common.words import listed
from patience.engine.clauses import ranks_of, sizes_of, suits_agree, suits_of
from patience.engine.legal import judged, label, proposed_moves
from patience.engine.matching import ANYWHERE, PLACES
from patience.engine.move import Move, MoveKind

if TYPE_CHECKING:
    from patience.engine.state import State

SUIT_CONDITIONS = {
    "same": "of one suit",
    "different": "of different suits",
    "same-colour": "of one colour",
    "different-colour": "of different colours",
}
_WON = "the game is already won"


class TypedCard(NamedTuple):
    """As much of a card as the player typed."""

    rank: str | None
    suit: str | None = None
    place: str | None = None

    def fits(self, state: State, card: Card) -> bool:
        if self.rank not in (None, card.rank) or self.suit not in (None, card.suit):
            return False
        if self.place is None:
            return True
        pile = state._rules.numbers[state.place_of(card)]
        if self.rank is None and "." not in self.place:
            return state._rules.ids[pile] == self.place and state._at.piles[pile][-1] == card.index
        return label(state._rules, state._at, state._pack, pile, card.index) == self.place

    def __str__(self) -> str:
        what = self.rank + self.suit if self.rank and self.suit else RANK_NAMES.get(self.rank or "", "card")
        return f"{what} at {self.place}" if self.place else what


class Typed(NamedTuple):
    name: str | None
    cards: tuple[TypedCard, ...]
    to: str | None

    def assign(self, state: State, cards: Sequence[Card]) -> list[Card] | None:
        """A different one of the cards for each that was typed, preferring the earlier ones."""
        holders: dict[Card, int] = {}

        def give(number: int, tried: set[Card]) -> bool:
            fitting = [card for card in cards if self.cards[number].fits(state, card)]
            for card in sorted(fitting, key=lambda card: card in holders):
                if card not in tried:
                    tried.add(card)
                    if card not in holders or give(holders[card], tried):
                        holders[card] = number
                        return True
            return False

        if not all(give(number, set()) for number in range(len(self.cards))):
            return None
        return sorted(holders, key=holders.__getitem__)


def why_not_typed(state: State, typed: Typed) -> str:
    if state._won():
        return _WON
    rules, at = state._rules, state._at
    face_up = [card for pile, cards in enumerate(at.piles[:-1]) for card in cards if rules.face_up(at, pile, card)]
    showing = state._cards(dict.fromkeys([*rules.free_cards(at)[1], *face_up]))  # free cards are meant first
    for card in typed.cards:
        if card.place and state._game._shown(card.place.partition(".")[0]) is None:
            return f"there is no place {card.place}"
        if not any(card.fits(state, other) for other in showing):
            copies = sum(card.fits(state, other) for other in state.removed)
            if card.suit and copies == rules.variant.deck.count:
                return f"{card} has already been removed"
            return f"{card} is not showing" if card.suit else f"no {card} is showing"
    cards = typed.assign(state, showing)
    if cards is None:
        return "the same card is named twice"
    kind = MoveKind.CUSTOM if typed.name else MoveKind.SHIFT if typed.to else MoveKind.REMOVE
    return why_not(state, Move(kind, tuple(cards), to=typed.to, name=typed.name))


def why_not(state: State, move: Move) -> str:
    if state._won():
        return _WON
    for proposed, veto in judged(state, proposed_moves(state)):
        if veto and proposed == move:
            return veto
    if move.kind is MoveKind.STOCK:
        return _stock(state)
    for card in move.cards:
        if not isinstance(card, Card) or state._pile_of(card) is None or not state.is_face_up(card):
            return f"{card} is not showing"
        if state.place_of(card) == "discard":
            return f"{card} has already been removed"
    if len(set(move.cards)) < len(move.cards):
        return "the same card is named twice"
    if move.name:
        offered = [other for other in state.moves() if other.name]
        advice = f": try {listed(offered, 'or', most=4)}" if offered else ""
        return f"`{move}` is not a legal move here{advice}"
    if not move.cards:
        return "a move needs at least one card"
    if move.to is not None:
        return _shift(state, move)
    return _in_the_way(state, move.cards) or _mismatch(state, move.cards)


def _stock(state: State) -> str:
    rules, piles = state._rules, state._at.piles
    if rules.gaps_on_stock:
        return "there is no gap to close or fill now"
    if not rules.has_stock:
        return "this game has no stock"
    if piles[rules.stock]:
        return "the stock cannot be drawn now" if rules.hooks.apply else "the stock is not drawn in this game"
    if state.redeals_left == 0 or not rules.dealt_to:
        return f"the stock is empty, and {'no redeal is left' if rules.redeals else 'this game has no redeal'}"
    return "the stock is empty, and there are no cards to redeal"


def _shift(state: State, move: Move) -> str:
    if not isinstance(move.to, str) or state._game._shown(move.to) is None:
        return f"there is no place {move.to}"
    if not state._rules.hooks.moves:
        return "cards do not move from place to place in this game"
    targets = [other.to for other in state.moves(move.cards) if other.kind is MoveKind.SHIFT]
    advice = f": it can go to {listed(targets, 'or', most=8)}" if targets else ""
    return _in_the_way(state, move.cards) or f"{listed(move.cards)} cannot go to {move.to}{advice}"


def _in_the_way(state: State, cards: Sequence[Card]) -> str:
    rules, at = state._rules, state._at
    free = state.free_cards
    for card in cards:
        if card in free:
            continue
        pile = rules.numbers[state.place_of(card)]
        if not rules.piles[pile].matches:
            return f"{card} cannot be played from {rules.ids[pile]}"
        above = at.piles[pile][at.piles[pile].index(card.index) + 1 :]
        covers = state._cards(above[::-1] or [at.piles[n][-1] for n in rules.piles[pile].covers if at.piles[n]])
        may_pair = rules.beneath if pile > rules.stock else rules.piles[pile].pair_with_cover
        if may_pair and len(cards) == 2 and len(covers) == 1 and covers[0] in cards and covers[0] in free:
            continue
        names = [str(cover) if state.is_face_up(cover) else "a face-down card" for cover in covers]
        return f"{card} is covered by {listed(names, most=3)}"
    return ""


def _mismatch(state: State, cards: Sequence[Card]) -> str:
    rules = state._rules
    matching, deck = rules.matching, rules.variant.deck
    faces = tuple(sorted(map(face_of, cards)))
    ranks = tuple(face >> 2 for face in faces)
    piles = [rules.numbers[state.place_of(card)] for card in cards]
    names = listed(cards)
    fitting = [
        clause
        for clause, groups in matching.clauses
        if ranks in groups
        or (
            clause.same == "suit"
            and len(ranks) in sizes_of(clause, len(ranks))
            and {*ranks} <= {*ranks_of(clause, deck)}
        )
    ]
    if not fitting:
        if len(cards) == 1:
            with_it = listed(state.moves(cards), "or", most=4)
            return f"{names} cannot leave alone{with_it and ': try ' + with_it}"
        totals = {c.sum for c, _ in matching.clauses if c.sum and c.size in ("any", len(cards))}
        total = sum(deck.value_of(RANKS[rank]) for rank in ranks)
        if totals and total not in totals:
            return f"{names} total {total}, not {listed(sorted(totals), 'or')}"
        return f"{names} do not match"
    suited = [clause for clause in fitting if suits_agree(suits_of(clause), faces)]
    if not suited:
        return f"{names} must be {listed(SUIT_CONDITIONS[condition] for condition in sorted(suits_of(fitting[0])))}"
    if plugin := matching.vetoed_by(faces):
        return f"the rule `{plugin}` does not let {names} leave{' together' * (len(cards) > 1)}"
    if not matching.lie_well(piles, ANYWHERE):
        partners = [zone for zone in rules.variant.waste.pairs_with if zone != "beneath"]
        where = f"only with the {listed(partners, 'or')}" if partners else "with no other free card"
        return f"{names} cannot leave together: a waste card pairs {where}"
    if not any(matching.lie_well(piles, PLACES[clause.places]) for clause in suited):
        return f"{names} {'do not touch' if suited[0].places == 'touching' else 'are not in one row or column'}"
    return f"{names} cannot leave together here"

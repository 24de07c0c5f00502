"""What stays the same through one deal: its cards, its rules, and the plugins that referee it."""

from __future__ import annotations

import copy
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Literal, Protocol

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.engine.move import Move
from patience.engine.position import Draft, Position, pile_holding
from patience.rules.ruleset import Ruleset


class Referee(Protocol):
    """All that the engine asks of plugins. In play it asks only where `Ruleset.hooks` names one."""

    def fix_deal(self, faces: list[int], rng: Rng) -> list[int]: ...

    def start(self, pack: Pack, draft: Draft) -> None: ...

    def offers(self, pack: Pack, at: Position) -> list[Move]:
        """The plugins' moves."""

    def vetoes(self, pack: Pack, at: Position, moves: list[Move]) -> list[str | None]:
        """For each move, the reason why it is forbidden, if it is."""

    def advice(self, pack: Pack, at: Position, move: Move) -> list[str]:
        """What the plugins have to say about a move that no rule offers."""

    def apply(self, pack: Pack, draft: Draft, move: Move, built_in: bool) -> bool:
        """Whether a plugin has carried the move out, as one must unless its effect is `built_in`."""

    def after_move(self, pack: Pack, draft: Draft, move: Move) -> None: ...

    def holds_gaps(self, pack: Pack, at: Position) -> str | None:
        """The name of a plugin that holds `gaps` back."""

    def calls_won(self, pack: Pack, at: Position) -> bool: ...

    def calls_lost(self, pack: Pack, at: Position) -> str | None:
        """The reason, if a plugin ends the game here."""

    def points(self, pack: Pack, before: Position, move: Move, after: Position) -> int:
        """What the plugins add to the points that the move has earned."""


@lru_cache(32)
def _unscored(rules: Ruleset) -> Ruleset:
    return replace(rules, hooks=replace(rules.hooks, score=()))


class Pack:
    turned: tuple[tuple[int, int], ...] = ()  # how `faces` differs from those `dealt`

    def __init__(self, rules: Ruleset, referee: Referee, faces: Iterable[int], secret: bytes = b"") -> None:
        self.rules, self.referee = rules, referee
        self.faces = self.dealt = tuple(faces)
        self.secret = secret or bytes(self.faces)  # it decides every shuffle in play

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.rules.deck.alphabet.dealt(self.faces)  # which a verdict does without

    def showing(self, at: Position | Draft) -> Pack:
        """With the faces that the cards have there, which a token may have changed."""
        if at.tally.turned == self.turned:
            return self
        pack, turned = copy.copy(self), dict(at.tally.turned)
        pack.turned, pack.faces = at.tally.turned, tuple([turned.get(*card) for card in enumerate(self.dealt)])
        vars(pack).pop("cards", None)
        return pack

    def unscored(self) -> Pack:
        """In which no hook gives points."""
        pack = copy.copy(self)
        pack.rules = _unscored(self.rules)
        return pack

    def for_winning(self) -> Pack:
        """For those who ask only how to win: unscored, unless the goal or a hook may go by the points."""
        rules = self.rules
        if not rules.hooks.score or rules.goal.score is not None or rules.hooks or rules.hooks.lost:
            return self
        return self.unscored()

    def as_it_shows(self, card: Card) -> Card:
        """A card that is held from an earlier position may have had another face."""
        turns = any(token.rank for token in self.rules.tokens)
        if turns and isinstance(card, Card) and 0 <= card.index < len(self.faces):
            return self.cards[card.index]
        return card

    def recall(self, what: Literal["points", "redeals"]) -> None:
        """A state's history is being read, which a search must know of."""

    def gone(self, indexes: Iterable[int]) -> tuple[Card, ...]:
        """Cards of the discard, whose order is history too."""
        return self.at(indexes)

    def order(self, redeals: int) -> list[int]:
        """Every card, in the order in which it would come out after this many shuffled redeals. Saves depend on it."""
        cards = list(range(len(self.faces)))
        Rng(int.from_bytes(hashlib.sha256(self.secret + redeals.to_bytes(4)).digest()[:8])).shuffle(cards)
        return cards

    def at(self, indexes: Iterable[int]) -> tuple[Card, ...]:
        cards = self.cards
        return tuple([cards[index] for index in indexes])

    def pile_of(self, at: Position, card: object) -> int | None:
        """None for anything but a card of this deal."""
        cards = self.cards
        if (
            isinstance(card, Card)
            and 0 <= card.index < len(cards)
            and (cards[card.index] is card or cards[card.index] == self.as_it_shows(card))
        ):
            return pile_holding(card.index, at.piles, at.free)
        return None

    def label(self, at: Position, pile: int, card: int) -> str:
        """What follows a card's `@`: its place, and its depth too if a twin lies above it there."""
        cards = at.piles[pile]
        if cards[-1] != card:
            depth = cards.index(card)
            if any(self.faces[above] == self.faces[card] for above in cards[depth + 1 :]):
                return f"{self.rules.layout.ids[pile]}.{depth}"
        return self.rules.layout.ids[pile]

"""The `deck` of the variant format."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from patience.cards.card import FACE_NUMBERS, JOKER, JOKERS, RANKS, SUITS
from patience.cards.sets import Cards, read_faces
from patience.common import limits
from patience.spec.card_fields import LabelKey, Rank, Ranks, Suit
from patience.spec.fields import FILLED, FROZEN, SPACED, Text, in_order, whole
from patience.spec.section import Section

# Two ways to say one thing: a child's or a file's way displaces that of its parent or a plugin.
RIVALS = {"cards": ("ranks", "suits"), "ranks": ("cards",), "suits": ("cards",)}


def _label(text: str) -> str:
    if not 0 < len(text) <= 20:
        raise ValueError("takes a label of 1 to 20 characters")
    return text


class Deck(Section):
    """The cards."""

    count: Annotated[int, whole(1, limits.DECKS)] = Field(
        default=1, description="How many decks are shuffled together."
    )
    ranks: Annotated[Ranks, in_order(RANKS, repeats=False)] = Field(default=RANKS, description="The ranks in a deck.")
    suits: Annotated[tuple[Suit, ...], SPACED, FILLED, in_order(SUITS, repeats=False)] = Field(
        default=SUITS, description="The suits in a deck."
    )
    values: Annotated[dict[Rank, Annotated[int, whole(1, 1000)]], FROZEN] = Field(
        default={},
        validate_default=True,
        description="What ranks count in a `sum`, where that is not A=1 to K=13: `{J: 10}`.",
    )
    cards: Cards | None = Field(
        default=None, description="A card set: the cards of one deck, in place of `ranks` and `suits`."
    )
    jokers: Annotated[int, whole(0, limits.JOKERS)] = Field(
        default=0, description="How many jokers in all. They are written `Xr`, `Xb`, `Xr`..."
    )
    wild: Cards | None = Field(
        default=None,
        description="A card set: those that stand for any other card in a group. By default the jokers.",
    )
    labels: Annotated[dict[LabelKey, Annotated[Text, AfterValidator(_label)]], FROZEN] = Field(
        default={},
        validate_default=True,
        description="What ranks and suits are called when drawn and described: `{A: 1, hearts: Cups}`. Moves are "
        "written as ever.",
    )

    @field_validator("cards")
    @classmethod
    def _makes_a_deck(cls, cards: Cards | None) -> Cards | None:
        if cards is not None and (not cards or any(joker in cards for joker in JOKERS)):
            raise ValueError("cannot hold jokers: count them with `jokers`" if cards else "names no card")
        return cards

    def value_of(self, rank: str) -> int:
        return 0 if rank == JOKER else self.values.get(rank, RANKS.index(rank) + 1)

    def faces(self) -> tuple[int, ...]:
        one_deck = [FACE_NUMBERS[rank + suit] for rank in self.ranks for suit in self.suits]
        jokers = [FACE_NUMBERS[JOKERS[number % 2]] for number in range(self.jokers)]
        return tuple(sorted([*(read_faces(self.cards) if self.cards else one_deck)] * self.count + jokers))

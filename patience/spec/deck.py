"""The `deck` of the variant format."""

import functools
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from patience.cards.alphabet import PLAYING_CARDS, Alphabet
from patience.cards.card import JOKERS, RANKS, SUITS
from patience.cards.own import OwnAlphabet
from patience.cards.sets import Cards
from patience.common import limits
from patience.common.words import quoted
from patience.spec.card_fields import LabelKey, PlayingRank, PlayingSuit, Ranks, single_card
from patience.spec.faces import FaceItem, listed_faces
from patience.spec.fields import (
    FILLED,
    FROZEN,
    SPACED,
    OneOrMany,
    Reads,
    Text,
    as_list,
    choice,
    in_order,
    split_ranks,
    whole,
)
from patience.spec.section import Section
from patience.spec.tree import Finding, ItemFault

_WORDS = OneOrMany(split_ranks)
OF_PLAYING_CARDS = ("ranks", "suits", "cards", "values", "labels")
# Two ways to say one thing: a child's or a file's way displaces that of its parent or a plugin.
RIVALS = {
    "cards": ("ranks", "suits", "faces", "look"),
    "ranks": ("cards", "faces", "look"),
    "suits": ("cards", "faces", "look"),
    "faces": OF_PLAYING_CARDS,
}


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
    suits: Annotated[tuple[PlayingSuit, ...], SPACED, FILLED, in_order(SUITS, repeats=False)] = Field(
        default=SUITS, description="The suits in a deck."
    )
    values: Annotated[dict[PlayingRank, Annotated[int, whole(1, 1000)]], FROZEN] = Field(
        default={},
        validate_default=True,
        description="What ranks count in a `sum`, where that is not A=1 to K=13: `{J: 10}`.",
    )
    cards: Cards | None = Field(
        default=None, description="A card set: the cards of one deck, in place of `ranks` and `suits`."
    )
    faces: Annotated[tuple[FaceItem, ...], _WORDS, FILLED] | None = Field(
        default=None,
        description="One deck's cards, in place of `ranks` and `suits`. Each is a word or a number; a list of those, "
        "which share a rank; or a face in full.",
    )
    extra: Annotated[tuple[Annotated[str, Reads(single_card, {"type": ["string", "number"]})], ...], _WORDS] | None = (
        Field(default=None, description="Single cards added to the pack, repeats included: `[Kh, Kh, As]`.")
    )
    look: Annotated[str, choice("cards", "tiles")] | None = Field(
        default=None, description="How `faces` are drawn: as `cards`, the default, or as `tiles` that stack."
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

    @field_validator("faces")
    @classmethod
    def _each_once(cls, items: tuple[FaceItem, ...] | None) -> tuple[FaceItem, ...] | None:
        names = set[str]()
        for path, face in listed_faces(items or ()):
            if face.name in names:
                advice = "for more cards, give it `copies`; for two that look alike, give them one `label`"
                raise ItemFault(path, f"names {quoted(face.name)} twice: {advice}")
            if len(names) == limits.FACES:
                raise ItemFault(path, f"goes past the limit of {limits.FACES} faces")
            names.add(face.name)
        return items

    @field_validator("extra")
    @classmethod
    def _in_one_order(cls, extra: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return tuple(sorted(extra)) if extra else None

    @model_validator(mode="after")
    def _few_enough(self) -> Self:
        if (self.faces or self.extra) and (size := self.size()) > limits.CARDS:
            message = f"makes {size:,} cards, which is past the limit of {limits.CARDS}"
            raise ItemFault(("extra" if self.extra else "faces",), message)
        return self

    def alphabet(self) -> Alphabet:
        return _own_alphabet(self.faces) if self.faces else PLAYING_CARDS

    def size(self) -> int:
        return len(self._one_deck()) * self.count + self.jokers + len(self.extra or ())

    def contents(self) -> tuple[int, ...]:
        """The face of each card, sorted. Seeds shuffle from this order."""
        others = [*(JOKERS[number % 2] for number in range(self.jokers)), *(self.extra or ())]
        return tuple(sorted(map(self.alphabet().numbers.__getitem__, self._one_deck() * self.count + others)))

    def _one_deck(self) -> list[str]:
        if isinstance(alphabet := self.alphabet(), OwnAlphabet):
            return [face.name for face in alphabet.faces for _ in range(face.copies)]
        if self.cards:
            return list(map(str, self.cards))
        return [rank + suit for rank in self.ranks for suit in self.suits]


@functools.lru_cache(32)
def _own_alphabet(items: tuple[FaceItem, ...]) -> OwnAlphabet:
    return OwnAlphabet([face for _, face in listed_faces(items)])


def alphabet_in(variant: object) -> Alphabet:
    """By which the rest of a variant's data is read. Raises `ValidationError` for faulty `faces`."""
    deck = variant.get("deck") if isinstance(variant, dict) else None
    if isinstance(deck, dict) and deck.get("faces") is not None:
        deck = Deck.model_validate({"faces": deck["faces"]})
    return deck.alphabet() if isinstance(deck, Deck) else PLAYING_CARDS


def repeated_cards(variant: dict[str, Any]) -> Iterator[Finding]:
    """For data that is valid. Once it is read, a card set no longer shows that it named a card again."""
    given = (variant.get("deck") or {}).get("cards")
    terms = [term for item in as_list(given or []) for term in (item.split(",") if isinstance(item, str) else [item])]
    sets = list(map(PLAYING_CARDS.read, terms))
    if again := [min(one) for one in sets if len(one) == 1 and sum(one <= other for other in sets) > 1]:
        name = PLAYING_CARDS.names[again[0]]
        advice = f"for more copies, write `extra: [{name}]` under `deck`"
        yield Finding(("deck", "cards"), f"`cards` is a set, so it holds {name} only once: {advice}", warning=True)

"""The `match` clauses, the `shifts`, `gather` and `forced` of the variant format."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Discriminator,
    Field,
    Tag,
    create_model,
    field_serializer,
    field_validator,
    model_validator,
)

from patience.cards.card import RANKS
from patience.cards.sets import Cards
from patience.common import limits
from patience.common.words import listed
from patience.spec.card_fields import CardWords, RankSet, WithFaces, split_group
from patience.spec.faces import NUMBER_FORMS, read_number
from patience.spec.fields import (
    FILLED,
    WORDS,
    ZONES,
    Flag,
    OneOrMany,
    choice,
    in_order,
    places,
    whole,
)
from patience.spec.section import Section

CLAUSE_KINDS = ("sum", "same", "apart", "run", "alone", "group")
_KINDS = ("remove", "shift", "stock")


def _total(value: Any) -> int | str:
    text = read_number(value)
    return int(text) if text.isdecimal() and int(text) else text


def _in_own_ranks(low: int) -> WithFaces:
    number = whole(low, limits.FACES)
    return WithFaces(number.read, number.schema)


class Clause(Section):
    """One way for free cards to leave. It has just one of `sum`, `same`, `apart`, `run`, `alone` and `group`."""

    sum: Annotated[int | str, whole(1, 10_000), WithFaces(_total, NUMBER_FORMS)] | None = Field(
        default=None, description="Cards whose values total this. With `deck.faces`, any number, decimal or fraction."
    )
    same: Annotated[str, choice("rank", "suit")] | None = Field(
        default=None, description="Cards of one `rank`, or of one `suit`."
    )
    apart: Annotated[int, whole(1, len(RANKS) - 1), _in_own_ranks(1)] | None = Field(
        default=None, description="Two cards this many ranks apart."
    )
    run: Annotated[int, whole(2, len(RANKS)), _in_own_ranks(2)] | None = Field(
        default=None, description="This many cards of consecutive ranks."
    )
    alone: CardWords | None = Field(default=None, description="A card of this card set, by itself.")
    group: Annotated[tuple[CardWords, ...], OneOrMany(split_group), FILLED] | None = Field(
        default=None,
        description="One card for each item, which is a rank or any card set: `[[J, Q, K], 5, 5]`.",
    )
    size: Annotated[int | Literal["any"], whole(1, limits.PLACES, "any")] = Field(
        default=2,
        description="How many cards a `sum` or a `same` takes. `any` is one or more for `sum`, two or more for `same`.",
    )
    ranks: RankSet = Field(default=RANKS, description="Only these ranks take part.")
    suits: Annotated[str, choice("any", "same", "different", "same-colour", "different-colour")] = Field(
        default="any",
        description="A condition on suits. `different`: no two alike. `different-colour`: both red and black.",
    )
    places: Annotated[str, choice("anywhere", "touching", "same-line")] = Field(
        default="anywhere",
        description="Where in one shape the cards must lie. `touching`: joined across, down or diagonally, never over "
        "a gap. `same-line`: in one row or one column.",
    )
    wrap: Flag = Field(default=False, description="For `apart` and `run`, the ace follows the king.")
    cards: Cards | None = Field(default=None, description="A card set: only these take part.")
    onto: Annotated[str, choice("discard")] | None = Field(
        default=None,
        description="`discard`: one card of the group is the discard's top card, which stays. On an empty discard any "
        "free card may go.",
    )
    top: Cards | None = Field(
        default=None,
        description="With `onto: discard`, a card set that the top card must be in: `A-Q` for nothing on a king. "
        "A wild top card always passes.",
    )
    leaves: Annotated[str, choice("lower")] | None = Field(
        default=None, description="`lower`: of a pair, only the card of lower value leaves. Ties and wild cards stay."
    )

    def takes(self) -> int | None:
        """How many cards make its group; None for any number."""
        if self.sum or self.same:
            return None if self.size == "any" else self.size
        return 2 if self.apart else self.run or len(self.group or "1")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = [f"`{kind}`" for kind in self.changed(*CLAUSE_KINDS)]
        if not kinds:
            raise ValueError(f"has a clause that needs one of {listed([f'`{k}`' for k in CLAUSE_KINDS], 'or')}")
        if len(kinds) > 1:
            raise ValueError(f"has {listed(kinds)} in one clause: give each its own line, starting with `- `")
        if self.onto and self.leaves:
            raise ValueError(
                "has `onto` and `leaves` in one clause: a card goes on the discard, or the lower one leaves"
            )
        if self.top is not None and not self.onto:
            raise ValueError("has `top`, which is the discard's top card: add `onto: discard`")
        if self.onto and self.takes() == 1:
            raise ValueError("has `onto: discard` for a card that leaves alone: the discard's top makes a second card")
        if self.onto and self.places != "anywhere":
            raise ValueError(f"has `onto: discard` with `places: {self.places}`, but the discard lies in no shape")
        if self.leaves and self.takes() != 2:
            raise ValueError("has `leaves: lower`, which needs a clause of just two cards")
        return self

    @field_serializer("group")
    def _plain_group(self, group: tuple[tuple[str, ...], ...] | None) -> list[str | list[str]] | None:
        return [ranks[0] if len(ranks) == 1 else list(ranks) for ranks in group] if group else None


def _onto_tag(data: Any) -> str:
    return "<word>" if isinstance(data, str) else "<clause>"


# `from` is a Python keyword, so no class body can declare it.
_FROM = (
    Annotated[tuple[str, ...], places(*ZONES), FILLED],
    Field(default=ZONES, description="The zones or places that it may come from."),
)
_Source: Any = create_model("_Source", __base__=Section, **{"from": _FROM})  # type: ignore[call-overload]


class Shift(_Source):  # type: ignore[misc]
    """One way for a free card to move to another place."""

    to: Annotated[tuple[str, ...], places("tableau", "reserve", "waste"), FILLED] = Field(
        description="The zones or places that it may go to."
    )
    onto: Annotated[
        Annotated[str, choice("empty", "any"), Tag("<word>")] | Annotated[Clause, Tag("<clause>")],
        Discriminator(_onto_tag),
    ] = Field(
        default="empty",
        description="`empty`: an empty place. `any`: that, or a free card. A clause of two cards, such as `{sum: 14}`: "
        "a free card that it matches.",
    )
    cards: Cards | None = Field(default=None, description="A card set: only these may move.")
    keep: Annotated[int, whole(0, limits.CARDS)] | None = Field(
        default=None, description="How many cards its pile must keep."
    )

    @field_validator("onto")
    @classmethod
    def _of_two_cards(cls, onto: str | Clause) -> str | Clause:
        if isinstance(onto, Clause) and (onto.takes() != 2 or onto.changed("onto", "leaves", "places")):
            raise ValueError("takes a clause of just two cards, without `onto`, `leaves` or `places`")
        return onto


class Gather(Section):
    """Places in which a group is gathered card by card. A free card may go to an empty one, and is not free there.
    When the last is filled, all their cards leave."""

    at: Annotated[tuple[str, ...], places("reserve"), FILLED] = Field(
        description="Two or more reserve places that are dealt no card."
    )
    cards: Cards | None = Field(default=None, description="A card set: only these may go there.")
    ranks: Annotated[str, choice("any", "same", "different")] = Field(
        default="any", description="A condition on the ranks of each two."
    )
    suits: Annotated[str, choice("any", "same", "different", "same-colour")] = Field(
        default="any", description="A condition on the suits of each two."
    )
    pauses: Flag = Field(default=False, description="While a card waits there, the stock and `gaps` wait too.")


class Forced(Section):
    """A removal that comes first: while it is legal, some other moves are not."""

    alone: Cards | None = Field(
        default=None, description="A card set: only the removal of a lone card of it comes first. Without it, any does."
    )
    before: Annotated[tuple[Annotated[str, choice(*_KINDS)], ...], WORDS, FILLED, in_order(_KINDS)] | None = Field(
        default=None, description="The moves that wait: `remove`, `shift` and `stock`. Without it, every other move."
    )

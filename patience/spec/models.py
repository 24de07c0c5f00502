"""The variant format. The JSON Schema and the format reference are generated from these models."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.functional_validators import ModelWrapValidatorHandler

from patience.cards.alphabet import reading_by
from patience.common import limits
from patience.common.frozen import frozen
from patience.common.words import quoted
from patience.spec.card_fields import CardsKey, Deal
from patience.spec.deck import Deck, alphabet_in
from patience.spec.fields import (
    FILLED,
    FROZEN,
    SPACED,
    WORDS,
    ZONES,
    Count,
    Draws,
    Flag,
    OneOrMany,
    Opening,
    Points,
    Reads,
    Text,
    choice,
    in_order,
    places,
    whole,
)
from patience.spec.moves import Clause, Forced, Gather, Shift
from patience.spec.section import Section
from patience.spec.shapes import Shapes
from patience.spec.tokens import Token, TokenName

FORMAT = 1
PARTNERS = ("any", *ZONES, "beneath")


class Spare(Section):
    """A few draws onto a spare place, which are then the game's only stock action."""

    at: Annotated[str, choice(ids=True)] = Field(description="The id of the place. It must be empty for a draw.")
    draws: Count = Field(description="How many there are in a game, of one card each.")


class Stock(Section):
    """The cards that the layout does not take."""

    draw: Draws = Field(
        default=1,
        description="Cards turned at a time, onto each pile in turn. A list gives a number for each pass, the last one "
        "repeating: `[3, 2, 1]`.",
    )
    redeals: Annotated[int | Literal["unlimited"], whole(0, word="unlimited")] = Field(
        default=0,
        description="How often an empty stock is made again: a number, or `unlimited`. One waste is turned "
        "over as a move of its own. Several piles are gathered, the last one first, and dealt to in the same move. "
        "The discard gives back the drawn cards under its top, as a move of its own.",
    )
    open: Opening = Field(
        default=False, description="The stock's top card is face up and free; or with a number, that many from the top."
    )
    opening_draw: Flag = Field(default=False, description="The first draw is made as part of the deal.")
    deal_to: Annotated[str, choice("waste", "tableau", "discard", "none")] | None = Field(
        default=None,
        description="Where a draw goes: the `waste`, every `tableau` pile, face up on the `discard`, or `none` for no "
        "draw. The default is `waste`, or `none` if `gaps` uses the stock.",
    )
    cards: Annotated[int, whole(0)] | None = Field(
        default=None, description="Only this many of the undealt cards are in play."
    )
    shuffle: Flag = Field(default=False, description="Each redeal is shuffled. Redeals must be limited.")
    last_cards: Annotated[tuple[str, ...], places("tableau", "reserve")] | None = Field(
        default=None,
        description="Zones or places. When a draw leaves no more cards than there are empty ones, they go there.",
    )
    spare: Spare | None = Field(default=None, description="A few draws onto a spare place: `{at: r0, draws: 2}`.")


class Waste(Section):
    """Where drawn cards go. The top card is free."""

    piles: Annotated[int, whole(1, limits.PLACES)] = Field(default=1, description="How many wastes.")
    bottom_free: Flag = Field(default=False, description="The bottom card is free too.")
    pairs_with: Annotated[tuple[Annotated[str, choice(*PARTNERS)], ...], WORDS, in_order(PARTNERS)] = Field(
        default=("any",),
        description="What a free waste card may leave with: `any` free card, or those in the `tableau`, `reserve`, "
        "`stock` or `waste`. Add `beneath` for the top card and the one under it. A card may always go alone.",
    )


class Gaps(Section):
    """What happens to empty tableau places."""

    steps: Annotated[tuple[Annotated[str, choice("slide", "slide-up", "stock", "waste")], ...], WORDS] = Field(
        default=(),
        description="In order: `slide` closes up in reading order, `slide-up` within each column; `stock` and "
        "`waste` give each gap one card, in reading order.",
    )
    when: Annotated[str, choice("at-once", "on-stock")] = Field(
        default="at-once",
        description="`at-once`: after every move. `on-stock`: as the stock action, legal when it changes something.",
    )


class Win(Section):
    """When the game is won. All of its conditions must hold at once."""

    clear: Annotated[tuple[str, ...], places(*ZONES)] = Field(
        default=ZONES, description="The zones or places that must be empty: `[tableau]`, `[t0]`, or `[]` for none."
    )
    leave: Annotated[int, whole(0)] = Field(
        default=0, description="Cards that may remain in them, but never in the stock."
    )
    remove: Annotated[dict[CardsKey, Count], FROZEN] = Field(
        default={}, validate_default=True, description="For card sets, how many must have been removed: `{A: 4}`."
    )
    score: Points | None = Field(default=None, description="The score to reach, before any points for the win itself.")
    within: Count | None = Field(
        default=None, description="The most moves, draws included but not the opening one. The last may win."
    )
    homes: Annotated[dict[CardsKey, Annotated[tuple[str, ...], places("tableau", "reserve")]], FROZEN] | None = Field(
        default=None,
        description="Card sets and their places: `{K: [t0, t3]}`. A second way to win, whatever `clear`, `remove` and "
        "`score` ask: every card left lies on one of its homes.",
    )


class Scoring(Section):
    """Points, which may be negative. Without this key a card scores 1, unless a plugin scores the move."""

    card: Points = Field(default=0, description="For each card removed.")
    cards: Annotated[dict[CardsKey, Points], FROZEN] = Field(
        default={}, validate_default=True, description="For card sets, more for each such card removed: `{K: 10}`."
    )
    removal: Points = Field(default=0, description="For each move that removes cards.")
    streak: Points = Field(default=0, description="More, for each earlier removal since the last stock action.")
    draw: Points = Field(default=0, description="For each stock action but a redeal.")
    redeal: Points = Field(default=0, description="For each redeal.")
    shift: Points = Field(default=0, description="For each shift.")
    rows: Annotated[tuple[Points, ...], SPACED] = Field(
        default=(), description="For clearing each row of the tableau, from the base on."
    )
    win: Points = Field(default=0, description="For the win.")
    left_in_stock: Points = Field(default=0, description="On a win, for each card still in the stock.")


def _format(value: Any) -> int:
    number: int = whole(1).read(value)
    if number > FORMAT:
        raise ValueError(f"is {quoted(value)}, but this release reads up to {FORMAT}: upgrade pairing-patience")
    return number


class Variant(Section):
    """A game's rules as data, with all that it inherits. Its attributes are the keys of a variant file."""

    format: Annotated[int, Reads(_format, whole(1, FORMAT).schema)] = Field(
        default=FORMAT, description="The version of this file format."
    )
    name: Text = Field(default="", description="The game's title. Not inherited.")
    aliases: Annotated[tuple[Text, ...], OneOrMany()] = Field(
        default=(), description="Other names for it. Not inherited."
    )
    description: Text = Field(default="", description="A sentence or two about it. Not inherited.")
    deck: Deck = Field(default_factory=Deck, description="The cards.")
    supply: Annotated[dict[CardsKey, Annotated[int, whole(1, limits.CARDS)]], FROZEN] | None = Field(
        default=None,
        description="Extra cards that wait off the table, unseen, until a token or an edit brings them in. For card "
        "sets, how many: `{joker: 3, A-K: 10}`.",
    )
    tableau: Annotated[Shapes, FILLED] = Field(description="The main layout: one shape, or a list of shapes.")
    reserve: Shapes = Field(default=(), description="A second layout, which `gaps` and row deals leave alone.")
    match: Annotated[tuple[Clause, ...], OneOrMany()] = Field(
        default=(), description="A list of clauses. Free cards may leave together if any clause admits them."
    )
    shifts: Annotated[tuple[Shift, ...], OneOrMany()] = Field(
        default=(), description="A list of ways for a free card to move to another place."
    )
    gather: Gather | None = Field(default=None, description="Places in which a group is gathered card by card.")
    forced: Annotated[tuple[Forced, ...], OneOrMany()] | None = Field(
        default=None,
        description="A list of removals that come first. Each narrows the moves that those before it leave.",
    )
    stock: Stock = Field(default_factory=Stock, description="The cards that the layout does not take.")
    waste: Waste = Field(default_factory=Waste, description="Where drawn cards go.")
    gaps: Gaps = Field(default_factory=Gaps, description="What happens to empty tableau places.")
    win: Win = Field(default_factory=Win, description="When the game is won.")
    scoring: Scoring | None = Field(default=None, description="What earns points.")
    tokens: Annotated[dict[TokenName, Token], FROZEN] | None = Field(
        default=None, description="Countdowns on cards or on the game, by name: ice, locks, bombs, bonuses and meters."
    )
    deal: Deal | None = Field(
        default=None,
        description="The cards in deal order, or for zones and places their first cards: `{stock: As}`. `??`, and what "
        "is not named, come from the seed's shuffle. A child's replaces its parent's.",
    )
    meta: Annotated[Any, FROZEN] = Field(
        default=None, description="Your own data, read as `game.meta`. Not inherited, and no part of the rules."
    )
    plugins: Annotated[dict[str, dict[str, Any]], FROZEN] = Field(
        default={},
        validate_default=True,
        description="Each plugin's name, with its options. Only plugins named here take part.",
    )

    _overruling: tuple[tuple[str, ...], ...] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _by_its_own_deck(cls, data: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        with reading_by(alphabet_in(data)):
            return read(data)

    @property
    def deal_to(self) -> str:
        """Where a draw goes, with the default worked out."""
        return self.stock.deal_to or ("none" if "stock" in self.gaps.steps or self.gaps.when == "on-stock" else "waste")


def overruling(variant: Variant) -> tuple[tuple[str, ...], ...]:
    """The keys that the file sets against a plugin's value. Even at its default, such a key may not be left out."""
    return variant._overruling  # noqa: SLF001


def as_built(variant: Variant, plugins: dict[str, Any], overruling: Iterable[tuple[str, ...]]) -> Variant:
    """With what is known once its plugins are made: all their options, and the keys that overrule theirs."""
    built = variant.model_copy(update={"plugins": frozen(plugins)})
    built._overruling = tuple(sorted(overruling))  # noqa: SLF001
    return built

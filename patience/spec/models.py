"""The variant format. The JSON Schema and the format reference are generated from these models."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    Tag,
    create_model,
    field_serializer,
    field_validator,
    model_validator,
)

from patience.cards.card import FACE_NUMBERS, JOKER, JOKERS, RANKS, SUITS
from patience.cards.sets import Cards, read_faces
from patience.common import limits
from patience.common.words import listed, quoted
from patience.spec.fields import (
    FILLED,
    MANY,
    CardsKey,
    CardWords,
    Count,
    Deal,
    Draws,
    Flag,
    LabelKey,
    OneOrMany,
    Opening,
    Rank,
    Ranks,
    RankSet,
    Reads,
    Suit,
    Text,
    choice,
    in_order,
    places,
    split_ranks,
    split_words,
    whole,
)
from patience.spec.frozen import frozen
from patience.spec.section import Section
from patience.spec.shapes import Shapes

FORMAT = 1
ZONES = ("tableau", "reserve", "stock", "waste")
PARTNERS = ("any", *ZONES, "beneath")
CLAUSE_KINDS = ("sum", "same", "apart", "run", "alone", "group")

Points = Annotated[int, whole(-1000 * MANY, 1000 * MANY)]
_FROZEN = AfterValidator(frozen)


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
    suits: Annotated[tuple[Suit, ...], OneOrMany(split_ranks), FILLED, in_order(SUITS, repeats=False)] = Field(
        default=SUITS, description="The suits in a deck."
    )
    values: Annotated[dict[Rank, Annotated[int, whole(1, 1000)]], _FROZEN] = Field(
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
        description="A card set, by default the jokers. In a group of two or more, a wild card stands for any face of "
        "the deck that is not wild. For card sets, goals and points it is itself.",
    )
    labels: Annotated[dict[LabelKey, Annotated[Text, AfterValidator(_label)]], _FROZEN] = Field(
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


class Clause(Section):
    """One way for free cards to leave. It has just one of `sum`, `same`, `apart`, `run`, `alone` and `group`."""

    sum: Annotated[int, whole(1, 10_000)] | None = Field(default=None, description="Cards whose values total this.")
    same: Annotated[str, choice("rank", "suit")] | None = Field(
        default=None, description="Cards of one `rank`, or of one `suit`."
    )
    apart: Annotated[int, whole(1, len(RANKS) - 1)] | None = Field(
        default=None, description="Two cards this many ranks apart."
    )
    run: Annotated[int, whole(2, len(RANKS))] | None = Field(
        default=None, description="This many cards of consecutive ranks."
    )
    alone: CardWords | None = Field(default=None, description="A card of this card set, by itself.")
    group: Annotated[tuple[CardWords, ...], OneOrMany(split_ranks), FILLED] | None = Field(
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
    return "<clause>" if isinstance(data, dict | Clause) else "<word>"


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

    @field_validator("onto")
    @classmethod
    def _of_two_cards(cls, onto: str | Clause) -> str | Clause:
        if isinstance(onto, Clause) and (onto.takes() != 2 or onto.changed("onto", "leaves", "places")):
            raise ValueError("takes a clause of just two cards, without `onto`, `leaves` or `places`")
        return onto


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
        "over as a move of its own. Several piles are gathered, the last one first, and dealt to in the same move.",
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


class Waste(Section):
    """Where drawn cards go. The top card is free."""

    piles: Annotated[int, whole(1, limits.PLACES)] = Field(default=1, description="How many wastes.")
    bottom_free: Flag = Field(default=False, description="The bottom card is free too.")
    pairs_with: Annotated[tuple[Annotated[str, choice(*PARTNERS)], ...], OneOrMany(split_words), in_order(PARTNERS)] = (
        Field(
            default=("any",),
            description="What a free waste card may leave with: `any` free card, or those in the `tableau`, `reserve`, "
            "`stock` or `waste`. Add `beneath` for the top card and the one under it. A card may always go alone.",
        )
    )

    def reaches(self, zone: str) -> bool:
        return "any" in self.pairs_with or zone in self.pairs_with


class Gaps(Section):
    """What happens to empty tableau places."""

    steps: Annotated[
        tuple[Annotated[str, choice("slide", "slide-up", "stock", "waste")], ...], OneOrMany(split_words)
    ] = Field(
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
    remove: Annotated[dict[CardsKey, Count], _FROZEN] = Field(
        default={}, validate_default=True, description="For card sets, how many must have been removed: `{A: 4}`."
    )
    score: Points | None = Field(default=None, description="The score to reach, before any points for the win itself.")
    within: Count | None = Field(
        default=None, description="The most moves, draws included but not the opening one. The last may win."
    )


class Scoring(Section):
    """Points, which may be negative. Without this key a card scores 1, unless a plugin scores the move."""

    card: Points = Field(default=0, description="For each card removed.")
    cards: Annotated[dict[CardsKey, Points], _FROZEN] = Field(
        default={}, validate_default=True, description="For card sets, more for each such card removed: `{K: 10}`."
    )
    removal: Points = Field(default=0, description="For each move that removes cards.")
    streak: Points = Field(default=0, description="More, for each earlier removal since the last stock action.")
    draw: Points = Field(default=0, description="For each stock action but a redeal.")
    redeal: Points = Field(default=0, description="For each redeal.")
    shift: Points = Field(default=0, description="For each shift.")
    rows: Annotated[tuple[Points, ...], OneOrMany(split_ranks)] = Field(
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
    tableau: Annotated[Shapes, FILLED] = Field(description="The main layout: one shape, or a list of shapes.")
    reserve: Shapes = Field(default=(), description="A second layout, which `gaps` and row deals leave alone.")
    match: Annotated[tuple[Clause, ...], OneOrMany()] = Field(
        default=(), description="A list of clauses. Free cards may leave together if any clause admits them."
    )
    shifts: Annotated[tuple[Shift, ...], OneOrMany()] = Field(
        default=(), description="A list of ways for a free card to move to another place."
    )
    stock: Stock = Field(default_factory=Stock, description="The cards that the layout does not take.")
    waste: Waste = Field(default_factory=Waste, description="Where drawn cards go.")
    gaps: Gaps = Field(default_factory=Gaps, description="What happens to empty tableau places.")
    win: Win = Field(default_factory=Win, description="When the game is won.")
    scoring: Scoring | None = Field(default=None, description="What earns points.")
    deal: Deal | None = Field(
        default=None,
        description="The cards in deal order, or for zones and places their first cards: `{stock: As}`. `??`, and what "
        "is not named, come from the seed's shuffle. A child's replaces its parent's.",
    )
    meta: Annotated[Any, _FROZEN] = Field(
        default=None, description="Your own data, read as `game.meta`. Not inherited, and no part of the rules."
    )
    plugins: Annotated[dict[str, dict[str, Any]], _FROZEN] = Field(
        default={},
        validate_default=True,
        description="Each plugin's name, with its options. Only plugins named here take part.",
    )

    @property
    def deal_to(self) -> str:
        """Where a draw goes, with the default worked out."""
        return self.stock.deal_to or ("none" if "stock" in self.gaps.steps or self.gaps.when == "on-stock" else "waste")

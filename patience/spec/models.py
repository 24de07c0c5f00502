"""The variant format. The JSON Schema and the format reference are generated from these models."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag, field_serializer, model_validator

from patience.cards.card import FACE_NUMBERS, RANKS, SUITS
from patience.common import limits
from patience.common.words import listed, quoted, slug
from patience.spec.fields import (
    FILLED,
    Drawing,
    Flag,
    OneOrMany,
    Point,
    Rank,
    Ranks,
    RankSet,
    Reads,
    Suit,
    Text,
    choice,
    in_order,
    split_ranks,
    split_words,
    whole,
)
from patience.spec.frozen import frozen

FORMAT = 1
ZONES = ("tableau", "reserve", "stock", "waste")
PARTNERS = ("any", *ZONES, "beneath")
CLAUSE_KINDS = ("sum", "same", "apart", "run", "alone", "group")

Count = Annotated[int, whole(1)]
_FROZEN = AfterValidator(frozen)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _nulls_mean_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}

    def changed(self, *keys: str) -> list[str]:
        """Those of the keys (by default, all) whose values are not the default."""
        fields = type(self).model_fields
        return [key for key in keys or fields if getattr(self, key) != fields[key].get_default()]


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

    def value_of(self, rank: str) -> int:
        return self.values.get(rank, RANKS.index(rank) + 1)

    def faces(self) -> tuple[int, ...]:
        one_deck = [FACE_NUMBERS[rank + suit] for rank in self.ranks for suit in self.suits]
        return tuple(sorted(one_deck * self.count))


class Shape(Section):
    """Keys that every shape takes."""

    shape: Annotated[str, Reads(lambda name: slug(str(name)), {"type": "string"})] = Field(
        description="`pyramid`, `picture`, `piles`, `grid`, or a shape from a plugin."
    )
    at: Point | None = Field(
        default=None,
        description="`[x, y]` of the shape's top left corner, in card widths and heights. Without it, shapes lie "
        "side by side, with the reserve under the tableau.",
    )
    face_down: Flag = Field(default=False, description="Covered cards lie face down, and turn up when they are free.")


class Stacked(Shape):
    pair_with_cover: Flag = Field(
        default=False, description="A face-up card may pair with the one free card that still covers it."
    )


class Overlapping(Stacked):
    exposure: Annotated[str, choice("bottom-up", "top-down")] = Field(
        default="bottom-up",
        description="`bottom-up`: the bottom row is free, and a row covers the one above. `top-down`: the reverse.",
    )
    free_when: Annotated[str, choice("all", "any")] = Field(
        default="all", description="A card is free when `all` the cards that overlap it are gone, or when `any` one is."
    )


class Pyramid(Overlapping):
    """Overlapping rows, each one card longer than the last."""

    rows: Count = Field(description="The number of rows.")
    orientation: Annotated[str, choice("upright", "inverted")] = Field(
        default="upright", description="`upright` has one card on top; `inverted` has the widest row on top."
    )


class Picture(Overlapping):
    """A layout that you draw. A card is covered by those that overlap it in the next row."""

    picture: Drawing = Field(
        description="Rows of text: `o` for a card, `.` or a space for none. A column is half a card wide."
    )


class Piles(Stacked):
    """Piles whose top cards are free."""

    count: Count | None = Field(default=None, description="How many piles. A list of `cards` implies it.")
    cards: Annotated[tuple[Annotated[int, whole(0)], ...], OneOrMany(split_ranks), FILLED] = Field(
        default=(1,), description="Cards in each pile (0 for none), or a list with one number a pile."
    )
    columns: Count | None = Field(default=None, description="Start a new row after this many piles.")
    distinct_ranks: Flag = Field(
        default=False, description="Seeded deals avoid a repeated rank in a pile where they can."
    )

    @model_validator(mode="after")
    def _counts_agree(self) -> Self:
        if self.count is None and len(self.cards) == 1:
            raise ValueError("needs `count`, the number of piles")
        if self.count not in (None, len(self.cards)) and len(self.cards) > 1:
            raise ValueError(f"has a `count` of {self.count}, but `cards` lists {len(self.cards)} piles")
        return self


class Grid(Shape):
    """Single places in rows and columns, none of them covered."""

    rows: Count = Field(description="The number of rows.")
    columns: Count = Field(description="The number of columns.")
    count: Count | None = Field(default=None, description="How many places, if the last row is short.")

    @model_validator(mode="after")
    def _count_fits(self) -> Self:
        if self.count and self.count > self.rows * self.columns:
            raise ValueError(f"has a `count` of {self.count}, too many for {self.rows} rows of {self.columns}")
        return self


class PluginShape(Stacked):
    """A shape from a plugin. Its other keys are that plugin's to define."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="after")
    def _freeze_extra(self) -> Self:
        object.__setattr__(self, "__pydantic_extra__", frozen(self.model_extra))
        return self


SHAPES: dict[str, type[Shape]] = {"pyramid": Pyramid, "picture": Picture, "piles": Piles, "grid": Grid}


def _shape_tag(data: Any) -> str | None:
    name = data.get("shape") if isinstance(data, dict) else getattr(data, "shape", None)
    if not isinstance(name, str):
        return None
    return f"<{slug(name)}>" if slug(name) in SHAPES else "<plugin>"


AnyShape = Annotated[
    Annotated[Pyramid, Tag("<pyramid>")]
    | Annotated[Picture, Tag("<picture>")]
    | Annotated[Piles, Tag("<piles>")]
    | Annotated[Grid, Tag("<grid>")]
    | Annotated[PluginShape, Tag("<plugin>")],
    Discriminator(_shape_tag),
]
Shapes = Annotated[tuple[AnyShape, ...], OneOrMany()]


class Clause(Section):
    """One way for free cards to leave. It has just one of `sum`, `same`, `apart`, `run`, `alone` and `group`."""

    sum: Annotated[int, whole(1, 10_000)] | None = Field(default=None, description="Cards whose values total this.")
    same: Annotated[str, choice("rank", "suit")] | None = Field(
        default=None, description="Cards of one `rank`, or of one `suit`."
    )
    apart: Annotated[int, whole(1, 12)] | None = Field(default=None, description="Two cards this many ranks apart.")
    run: Annotated[int, whole(2, 13)] | None = Field(default=None, description="This many cards of consecutive ranks.")
    alone: RankSet | None = Field(default=None, description="A card of one of these ranks, by itself.")
    group: Annotated[tuple[RankSet, ...], OneOrMany(split_ranks), FILLED] | None = Field(
        default=None,
        description="One card for each item, which is a rank or a list of alternatives: `[[J, Q, K], 5, 5]`.",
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

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = [f"`{kind}`" for kind in self.changed(*CLAUSE_KINDS)]
        if not kinds:
            raise ValueError(f"has a clause that needs one of {listed([f'`{k}`' for k in CLAUSE_KINDS], 'or')}")
        if len(kinds) > 1:
            raise ValueError(f"has {listed(kinds)} in one clause: give each its own line, starting with `- `")
        return self

    @field_serializer("group")
    def _plain_group(self, group: tuple[tuple[str, ...], ...] | None) -> list[str | list[str]] | None:
        return [ranks[0] if len(ranks) == 1 else list(ranks) for ranks in group] if group else None


class Stock(Section):
    """The cards that the layout does not take."""

    draw: Annotated[int, whole(1, 52 * limits.DECKS)] = Field(
        default=1, description="Cards turned at a time, onto each pile in turn."
    )
    redeals: Annotated[int | Literal["unlimited"], whole(0, word="unlimited")] = Field(
        default=0,
        description="How often an empty stock is made again, unshuffled: a number, or `unlimited`. One waste is turned "
        "over as a move of its own. Several piles are gathered, the last one first, and dealt to in the same move.",
    )
    open: Flag = Field(default=False, description="The stock's top card is face up and free.")
    opening_draw: Flag = Field(default=False, description="The first draw is made as part of the deal.")
    deal_to: Annotated[str, choice("waste", "tableau", "none")] | None = Field(
        default=None,
        description="Where a draw goes: the `waste`, every `tableau` pile, or `none` for no draw. The default is "
        "`waste`, or `none` if `gaps` uses the stock.",
    )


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
    """When the game is won."""

    clear: Annotated[tuple[Annotated[str, choice(*ZONES)], ...], OneOrMany(split_words), FILLED, in_order(ZONES)] = (
        Field(default=ZONES, description="The zones that must be empty.")
    )
    leave: Annotated[int, whole(0)] = Field(
        default=0, description="Cards that may remain in them, but never in the stock."
    )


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
    stock: Stock = Field(default_factory=Stock, description="The cards that the layout does not take.")
    waste: Waste = Field(default_factory=Waste, description="Where drawn cards go.")
    gaps: Gaps = Field(default_factory=Gaps, description="What happens to empty tableau places.")
    win: Win = Field(default_factory=Win, description="When the game is won.")
    plugins: Annotated[dict[str, dict[str, Any]], _FROZEN] = Field(
        default={},
        validate_default=True,
        description="Each plugin's name, with its options. Only plugins named here take part.",
    )

    @property
    def deal_to(self) -> str:
        """Where a draw goes, with the default worked out."""
        return self.stock.deal_to or ("none" if "stock" in self.gaps.steps or self.gaps.when == "on-stock" else "waste")

"""The shapes of the variant format."""

import re
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Discriminator, Field, Tag, model_validator

from patience.cards.alphabet import in_force
from patience.common import limits
from patience.common.frozen import frozen
from patience.common.words import printable, quoted, slug
from patience.spec.fields import (
    ALL_ZONES,
    FILLED,
    ID,
    NAME,
    SPACED,
    WORDS,
    Angle,
    Count,
    Drawing,
    Flag,
    OneOrMany,
    Point,
    Reads,
    as_list,
    choice,
    place_word,
    places,
    text_like,
    whole,
)
from patience.spec.section import Section

Layer = Annotated[int, whole(-1000, 1000)]


class Shape(Section):
    """Keys that every shape takes."""

    shape: Annotated[str, Reads(lambda name: slug(str(name)), {"type": "string"})] = Field(
        description="`pyramid`, `picture`, `piles`, `grid`, `free`, or a shape from a plugin."
    )
    at: Point | None = Field(
        default=None,
        description="`[x, y]` of the shape's top left corner, in card widths and heights. Without it, shapes lie "
        "side by side, with the reserve under the tableau.",
    )
    face_down: Flag = Field(default=False, description="Covered cards lie face down, and turn up when they are free.")
    layer: Layer | None = Field(
        default=None, description="The shape covers what it overlaps of shapes with a lower layer. Without it, 0."
    )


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
        description="Rows of text: `o` for a card, `x` for one that lies face down until it is free, `.` or a space "
        "for none. A column is half a card wide."
    )


class Piles(Stacked):
    """Piles whose top cards are free."""

    count: Count | None = Field(default=None, description="How many piles. A list of `cards` implies it.")
    cards: Annotated[tuple[Annotated[int, whole(0)], ...], SPACED, FILLED] = Field(
        default=(1,), description="Cards in each pile (0 for none), or a list with one number a pile."
    )
    columns: Count | None = Field(default=None, description="Start a new row after this many piles.")
    distinct_ranks: Flag = Field(
        default=False, description="Seeded deals avoid a repeated rank in a pile where they can."
    )

    @model_validator(mode="before")
    @classmethod
    def _a_list_of_one_is_one_pile(cls, data: Any) -> Any:
        """Once read, `[10]` is the same as `10`, which says nothing of how many piles there are."""
        cards = data.get("cards") if isinstance(data, dict) and data.get("count") is None else None
        return data | {"count": 1} if isinstance(cards, list | tuple) and len(cards) == 1 else data

    @model_validator(mode="after")
    def _counts_agree(self) -> Self:
        if self.count is None and len(self.cards) == 1:
            raise ValueError("needs `count`, the number of piles, or a list of `cards` with one number a pile")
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


def _name(value: Any) -> str:
    """Of a spot. Keys take such names beside ids, zones and card sets, so it may be none of those."""
    name = value.strip() if isinstance(value, str) else ""
    if not re.fullmatch(NAME, name) or printable(name) != name:
        raise ValueError(f"takes one word, such as `peak` or `left-peak`, not {quoted(value)}")
    if taken := _other_meaning(name):
        raise ValueError(f"cannot be {quoted(name)}, which is {taken}: choose another name")
    return name


def _other_meaning(name: str) -> str | None:
    word = place_word(name)
    if re.fullmatch(ID, word):
        return "a place's id"
    if word in ALL_ZONES:
        return "a zone"
    if word == "row":
        return "a word of `remove`"
    try:
        return "a card set" if in_force().read(name) else None
    except ValueError:
        return None


Name = Annotated[str, Reads(_name, {"anyOf": [text_like("[^ ,]+")]})]


class FreeSpot(Section):
    """One card of a `free` shape."""

    at: Point = Field(description="`[x, y]` of its top left corner before it is turned, in card widths and heights.")
    layer: Layer = Field(default=0, description="It is covered by each spot of a higher layer that overlaps it.")
    angle: Angle = Field(default=0.0, description="Degrees clockwise, about the card's centre.")
    face_down: Flag = Field(default=False, description="It lies face down until nothing covers it.")
    name: Annotated[tuple[Name, ...], WORDS] | None = Field(
        default=None,
        description="A word, or a list of them, that stands wherever a place's id does. Spots may share one.",
    )
    covered_by: Annotated[tuple[str, ...], places()] | None = Field(
        default=None, description="Names or ids of the places that cover it, instead of those that overlap it."
    )


def _few_enough(spots: Any) -> Any:
    if isinstance(spots, list | tuple) and len(spots) > limits.PLACES:
        raise ValueError(f"has {len(spots):,} spots, which is past the limit of {limits.PLACES} places")
    return as_list(spots)


class Free(Stacked):
    """Cards wherever you put them, in layers. A card is 5 wide by 7 high, and edges that only touch do not cover."""

    spots: Annotated[tuple[FreeSpot, ...], OneOrMany(_few_enough), FILLED] = Field(
        description="The cards, in deal order: `{at: [2, 0.5], layer: 1, angle: 15}`."
    )
    open_side: Flag | None = Field(
        default=None,
        description="A card with a neighbour on both its left and its right is not free, as in Mahjong. A neighbour is "
        "in its layer, one card's width across, and less than one card's height up or down.",
    )


class PluginShape(Stacked):
    """A shape from a plugin. Its other keys are that plugin's to define."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="after")
    def _freeze_extra(self) -> Self:
        object.__setattr__(self, "__pydantic_extra__", frozen(self.model_extra))
        return self


SHAPES: dict[str, type[Shape]] = {"pyramid": Pyramid, "picture": Picture, "piles": Piles, "grid": Grid, "free": Free}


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
    | Annotated[Free, Tag("<free>")]
    | Annotated[PluginShape, Tag("<plugin>")],
    Discriminator(_shape_tag),
]
Shapes = Annotated[tuple[AnyShape, ...], OneOrMany()]

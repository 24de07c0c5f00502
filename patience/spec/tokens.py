"""The `tokens` of the variant format."""

import re
from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, create_model, model_validator

from patience.cards.sets import Cards
from patience.common import limits
from patience.common.words import did_you_mean, letters_of, listed, printable, quoted
from patience.spec.card_fields import CardsKey
from patience.spec.fields import NAME, Flag, Points, Reads, Text, as_list, choice, places, whole
from patience.spec.section import Section
from patience.spec.tree import ItemFault

_EVENTS = ("move", "draw", "removal")
_LOOKS = ("ice", "lock", "key", "bomb", "star", "plain")
Turns = Annotated[int, whole(-1000, 1000)]


def _name(value: Any) -> str:
    if not (isinstance(value, str) and re.fullmatch(NAME, value) and printable(value) == value):
        raise ValueError("is not one word, such as `ice` or `time-bomb`: other text goes in the token's `label`")
    return value


def _look(value: Any) -> str:
    text = str(value).strip()
    if text.lower() in _LOOKS:
        return text.lower()
    longest = 2 if text.isascii() and text.isalpha() else 3
    if isinstance(value, str) and printable(text) == text and len(letters_of(text)) <= longest:
        return text
    advice = did_you_mean(text, _LOOKS) or "longer text goes in the token's `label`"
    looks = listed(f"`{look}`" for look in _LOOKS)
    raise ValueError(f"is one of {looks}, or a short sign such as an emoji or `x2`, not {quoted(value)}: {advice}")


def _which(value: Any) -> tuple[str, ...]:
    """Only the whole game can tell what the words stand for."""
    items = as_list(value)
    if any(isinstance(item, bool) or not isinstance(item, str | int | float) for item in items):
        raise ValueError(f"takes a token's name, places or a card set, not {quoted(value)}")
    if not (words := [word.strip() for item in items for word in str(item).split(",") if word.strip()]):
        raise ValueError("names no card: give a token's name, places or a card set")
    return tuple(words)


_WORD = {"type": ["string", "number"]}
Which = Annotated[tuple[str, ...], Reads(_which, {"anyOf": [_WORD, {"type": "array", "items": _WORD}]})]
TokenName = Annotated[str, Reads(_name, {"type": "string"})]


class Gone(Section):
    """It ticks for each of some cards that leaves."""

    gone: Which = Field(description="A token's name, places or a card set: the cards that it meant at the deal.")


class Add(Section):
    """Cards that enter play, as far as the supply still has them. They carry no tokens."""

    cards: CardsKey = Field(description="An entry of `supply`.")
    to: Annotated[str, choice("stock", "waste", "discard", ids=True)] = Field(
        description="The place that they go on top of. On the discard they count as drawn."
    )
    count: Annotated[int, whole(1, limits.CARDS)] = Field(default=1, description="How many.")


class Then(Section):
    """What a token does when it fires, in this order."""

    score: Points = Field(default=0, description="Points, which may be negative.")
    moves: Turns = Field(default=0, description="More moves under `win.within`, or fewer.")
    redeals: Turns = Field(default=0, description="More redeals, or fewer.")
    rank: Turns = Field(
        default=0, description="Its card moves so many ranks on or back, round the corner. A joker does not change."
    )
    remove: Which | None = Field(
        default=None,
        description="These cards leave, though covered or blocked: a token's name, places, a card set, or `row` for "
        "those dealt to the same row of its card's shape.",
    )
    add: Add | None = Field(default=None, description="Cards from the supply: `{cards: joker, to: stock, count: 1}`.")
    lose: Flag = Field(default=False, description="The game is lost, unless this move wins it.")

    @property
    def removes_row(self) -> bool:
        return [word.lower() for word in self.remove or ()] == ["row"]


def _ticks_tag(data: Any) -> str:
    return "<clause>" if isinstance(data, dict | Gone) else "<word>"


# `while` is a Python keyword, so no class body can declare it.
_WHILE = (
    Annotated[str, choice("face-up", "free")] | None,
    Field(default=None, description="It ticks only if its card was `face-up`, or `free`, before the move."),
)
_Waking: Any = create_model("_Waking", __base__=Section, **{"while": _WHILE})  # type: ignore[call-overload]


class Token(_Waking):  # type: ignore[misc]
    """A countdown that sits on a card, or with neither `at` nor `cards`, on the game. At 0 it fires and is gone."""

    at: Annotated[tuple[str, ...], places("tableau", "reserve", "stock")] | None = Field(
        default=None, description="The cards dealt to these places or zones each get one, which goes where they go."
    )
    cards: Cards | None = Field(default=None, description="A card set: only these cards get one.")
    count: Annotated[int, whole(1, limits.TOKEN_COUNT)] = Field(default=1, description="Where it starts.")
    blocks: Flag = Field(default=False, description="Its card is not free while it is there, though it may be drawn.")
    ticks: (
        Annotated[
            Annotated[str, choice(*_EVENTS, "played", "leaves"), Tag("<word>")] | Annotated[Gone, Tag("<clause>")],
            Discriminator(_ticks_tag),
        ]
        | None
    ) = Field(
        default=None,
        description="What takes 1 off: each `move`, `draw` or `removal`; `played`, when its card is one of a removal, "
        "and stays until 0; `leaves`, when its card leaves in any way; or `{gone: CARDS}`. Without it, the token only "
        "names its cards.",
    )
    resets: Annotated[str, choice(*_EVENTS)] | None = Field(
        default=None, description="What puts its count back, after that move's ticks: `draw`, for a streak."
    )
    then: Then = Field(default_factory=Then, description="What it does when it fires.")
    repeats: Flag = Field(default=False, description="At 0 it fires and starts again at once.")
    label: Text = Field(default="", description="What players call it. Without it, its name.")
    look: Annotated[str, Reads(_look, {"type": ["string", "number"]})] = Field(
        default="",
        description="How it is drawn: `ice`, `lock`, `key`, `bomb`, `star` or `plain`, or a short sign such as an "
        "emoji. Without it, a token of one of those names has that look.",
    )

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.repeats and self.blocks:
            raise ItemFault(("repeats",), "has `blocks` too, so it would never free its card")
        of_cards = {
            ("blocks",): self.blocks,
            ("while",): getattr(self, "while"),
            ("ticks",): self.ticks in ("played", "leaves"),
            ("then", "rank"): self.then.rank,
            ("then", "remove"): self.then.removes_row,
        }
        for path, used in of_cards.items():
            if used and self.at is None and self.cards is None:
                raise ItemFault(path, "needs a card, and this token is the game's: add `at` or `cards`")
        return self

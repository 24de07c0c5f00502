"""An exported level. The docstrings go into its JSON Schema, and are the manual for a program that plays one."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from patience.rules.shapes import Zone
from patience.solver.budget import Verdict

Effect = Literal["leave", "onto-discard", "lower-leaves"]
Where = Literal["anywhere", "touching", "same-line"]


class Part(BaseModel):
    # A part is made from a view's or a rule's fields, and keeps those that it names.
    model_config = ConfigDict(
        use_attribute_docstrings=True, defer_build=True, json_schema_extra={"additionalProperties": False}
    )


class Table(Part):
    """The table runs from 0, 0 at the top left. All `x` are in card widths, and all `y` in card heights."""

    width: float
    """In card widths."""
    height: float
    """In card heights."""
    card_shape: tuple[int, int]
    """A card's width to its height, for which the covering was worked out."""


class Place(Part):
    """Where a pile of cards lies. In the tableau and the reserve, its top card is free unless it is covered."""

    id: str
    """`t0`..., `r0`..., `stock`, `w0`..., `supply` or `discard`. The supply is not drawn."""
    zone: Zone
    """`tableau`, `reserve`, `stock`, `waste`, `supply` or `discard`."""
    cards: list[int]
    """The indexes of its cards when play begins, bottom first. Any opening draw has been made."""
    x: float
    """The left edge, before turning."""
    y: float
    """The top edge, before turning."""
    angle: float
    """Degrees clockwise about the card's centre."""
    z: int
    """Draw places by rising `z`."""
    layer: int
    """0 if it covers no place; otherwise one more than the highest that it covers."""
    fan: list[tuple[float, float]]
    """The `x` and `y` of each card of a pile that is spread in full, bottom first. A longer pile closes up."""
    covered_by: list[str]
    """The places that cover it while they hold a card."""
    free_when: Literal["all", "any"]
    """Whether `all` of `covered_by` must be empty to uncover it, or `any` one."""
    playable: bool
    """If false, its cards are never free."""
    pair_with_cover: bool
    """Whether a face-up card here may pair with a free card that is all that lies on it: the next of its pile, or the
    only card of the only one of `covered_by` that is not empty."""
    touches: list[str]
    """The places whose cards touch its own. In a shape, it is one of them."""
    lines: list[str]
    """Names for its row and its column."""


class Card(Part):
    """A card, as it lies when play begins. It turns face up once nothing covers it, or it is drawn."""

    index: int
    """Its position in `cards`, which is the order of the deal."""
    face: str
    """Rank and suit, as moves write it: `6d`, `Tc`, or `Xr` and `Xb` for jokers. Or a name from `deck.faces`."""
    name: str
    """In words, by the deck's labels."""
    kind: str
    """What `groups` calls it: its rank or, where that does not say enough, its face."""
    value: int | float
    """What it counts for."""
    wild: bool
    """For drawing only: `groups` already lists all that it may stand for."""
    place: str
    """The id of its place."""
    x: float
    """The left edge, before turning."""
    y: float
    """The top edge, before turning."""
    angle: float
    """Degrees clockwise about its centre."""
    z: int
    """Draw cards by rising `z`."""
    face_up: bool
    """Whether the player sees it."""


class Match(Part):
    """Free cards make a move if their kinds, sorted, are one of `groups`. What leaves goes on the discard, in order."""

    effect: Effect
    """`leave`: they all do. `onto-discard`: one of the group is the discard's top card, and the rest leave.
    `lower-leaves`: of two cards that are not wild and differ in `value`, the lower does. A move names what leaves."""
    where: Where
    """`anywhere`; `touching`, if their places are all joined through `touches`; or `same-line`, if they share one of
    `lines`."""
    groups: list[list[str]]
    """Each is sorted by character code."""


class Shift(Part):
    """A free card may move to the top of another place."""

    sources: list[str]
    """The places that it may come from."""
    targets: list[str]
    """The places that it may go to."""
    faces: list[str]
    """The cards that may move."""
    onto: Literal["empty", "any", "pair"]
    """An `empty` place; `any`, which is that or a free card; or a free card with which it makes a `pair`."""
    pairs: list[tuple[str, str]]
    """The face that moves, and a face that it may lie on."""


class Stock(Part):
    """The move `draw`. The top of the stock is its last card."""

    deal_to: list[str]
    """The places that get cards from a draw, each in turn. With none, there is no draw and no redeal."""
    draw: list[int]
    """How many cards each gets, one by one, in each pass. The last number repeats."""
    open: int
    """How many cards from the top are face up and free."""
    redeals: int | None
    """How often a `draw` on an empty stock may refill it, or null for no limit. Each place of `deal_to` in turn gives
    its cards back, top first. There must be some."""
    shuffles: list[list[int]]
    """If redeals are shuffled: for each, all card indexes in the order in which those in the stock then come out."""
    draw_after_redeal: bool
    """Whether a redeal draws too, in the same move."""


class Waste(Part):
    """The top card of each waste is free."""

    bottom_free: bool
    """Whether its bottom card is, too."""
    pairs_with: list[Zone]
    """The zones whose free cards may be in a group with a waste card."""
    beneath: bool
    """Whether the top card may also pair with the one under it."""


class Gaps(Part):
    """What happens to empty places."""

    when: Literal["never", "at-once", "on-stock"]
    """`at-once` is after every move. With `on-stock`, this is all that `draw` does, and it must move a card."""
    steps: list[str]
    """In order. `slide` moves the tableau's piles to its first places, and `slide-up` does so in each of `columns`.
    `stock` and `waste` give each empty place of `refilled` the top card of the stock, or of the first waste
    that has one."""
    columns: list[list[str]]
    """Each from the top."""
    refilled: list[str]
    """In the order in which they are filled."""


class Quota(Part):
    """Cards to remove. Those that were drawn onto the discard do not count, here or for points."""

    faces: list[str]
    """The cards that count."""
    count: int
    """How many of them."""


class Goal(Part):
    """The game is won, and ends, as soon as all of these hold."""

    clear: list[str]
    """The places to empty."""
    leave: int
    """How many cards may stay in them, though none in the stock."""
    remove: list[Quota]
    """Each must be met."""
    score: int | None
    """The points to reach, without those for the win."""
    within: int | None
    """The most moves, draws included."""


class Row(Part):
    """Points for each move that empties the last of some places, once gaps have been filled."""

    places: list[str]
    """A row of the tableau."""
    points: int
    """What it earns."""


class Scoring(Part):
    """Points, which may be negative."""

    cards: dict[str, int]
    """For removing a card, by its face."""
    removal: int
    """For each move that removes cards."""
    streak: int
    """More for such a move, times the number of them since the last `draw`."""
    draw: int
    """For a `draw` that is no redeal."""
    redeal: int
    """For one that is."""
    shift: int
    """For a shift."""
    rows: list[Row]
    """From the base on."""
    win: int
    """For the win."""
    left_in_stock: int
    """For each card in the stock, on a win."""


class Rules(Part):
    """All that decides play, but for what `not_exported` names."""

    match: list[Match]
    """The groups that may be played."""
    starts_discard: list[str]
    """The kinds of the free cards that may go alone on an empty discard."""
    shifts: list[Shift]
    """The moves from place to place."""
    stock: Stock | None
    """Null if there is none."""
    waste: Waste | None
    """Null if there is none."""
    gaps: Gaps
    """Closing and filling."""
    goal: Goal
    """How to win."""
    scoring: Scoring
    """What earns points."""


class Level(Part):
    """One deal of a pairing patience, with all that it takes to draw and play it."""

    type: Literal["patience-level"]
    """Always `patience-level`."""
    format: Literal[1]
    """1. It rises only if a key changes its meaning."""
    id: str
    """The stem of the variant's file."""
    name: str
    """Its title."""
    meta: Any
    """The variant's own `meta`. A level's grade in it is measured again if its rules or cards have changed."""
    verdict: Verdict
    """`win`; `loss`, if the deal cannot be won; or `unknown`, if the solver reached a limit."""
    line: list[str] | None
    """Moves that win, or null: `6d+7h`, `Kc`, `draw`, `5c>t3`. If a deck has twins, each card carries its place,
    `6d@t21`, and also its depth from the bottom, `6d@w0.3`, if a twin lies above it there."""
    shortest_proved: bool = False
    """True only if the shortest win was asked for, and it is proved that none is shorter than `line`."""
    score: int | None
    """What `line` earns by `scoring`, or null."""
    not_exported: list[str]
    """A sentence for each rule that this document lacks. If there is any, `rules` is not the whole game."""
    table: Table
    """Its size."""
    labels: dict[str, str]
    """What the deck calls a rank or a suit, by its letter in `face`."""
    places: list[Place]
    """The tableau and the reserve in deal order, then the stock, the wastes, any supply and the discard."""
    cards: list[Card]
    """Every card, hidden or not."""
    rules: Rules
    """How to play, for a program that has its own engine."""
    runtime: dict[str, Any] | None = None
    """What the runtimes for JavaScript, C and C# play from; or null, and then `not_exported` says why. It is a build
    product, which only the same release's runtime reads. In it, `rules` holds the compiled rules in base64, and `deal`
    the faces in deal order."""

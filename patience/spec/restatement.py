"""What `patience_tables` may answer."""

from typing import Annotated

from pydantic import Field

from patience.cards.sets import Cards
from patience.spec.card_fields import CardsKey
from patience.spec.fields import FILLED, Count, Flag, OneOrMany, places
from patience.spec.moves import Clause, Shift
from patience.spec.section import Section

_Places = Annotated[tuple[str, ...], places("tableau", "reserve")]


class Gather(Section):
    """Cells whose cards are not free, and all leave when the last is filled."""

    at: Annotated[_Places, FILLED] = Field(description="The cells. Any free card may be shifted to an empty one.")
    cards: Cards | None = Field(default=None, description="A card set: only these may go there.")
    each_two: Annotated[tuple[Clause, ...], OneOrMany()] = Field(
        description="Clauses of two cards. A card must match each that is already there by one of them."
    )
    pauses: Flag = Field(default=False, description="While a cell holds a card, the stock and `gaps` wait.")


class LimitedDraws(Section):
    """A stock action in place of the game's own. The plugin must `remember` how many have been made."""

    to: Annotated[_Places, FILLED] = Field(description="The place that one card is drawn to, when it is empty.")
    times: Count = Field(description="How often in a game.")


class Restatement(Section):
    shifts: Annotated[tuple[Shift, ...], OneOrMany()] = Field(default=(), description="As in a variant file.")
    homes: dict[CardsKey, _Places] = Field(
        default={}, description="Card sets and their places. It is also a win when every card left lies at home."
    )
    gather: Gather | None = Field(default=None, description="Cells in which a group is gathered card by card.")
    draws: LimitedDraws | None = Field(default=None, description="A few draws onto a spare place.")
    last_cards: _Places = Field(
        default=(),
        description="After a stock action, a stock that the empty ones among these places can hold goes there.",
    )

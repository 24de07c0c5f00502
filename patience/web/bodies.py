"""What the documented routes take and give. The OpenAPI description is generated from these."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from patience import Event, MoveView, Problem, View

MOST_DEALS = 10_000


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class VariantChoice(Asked):
    """A variant, as just one of `variant` and `yaml`."""

    variant: str | None = Field(default=None, max_length=200, description="An id or an alias, never a path.")
    yaml: str | None = Field(default=None, description="The text of a variant file. It may extend an id, not a path.")

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        if (self.variant is None) == (self.yaml is None):
            raise ValueError("give either `variant`, a game's id, or `yaml`, the text of its file")
        return self


class DealChoice(Asked):
    seed: int | None = Field(default=None, description="The number of the deal. Without it, the deal is random.")
    cards: str | None = Field(default=None, description="Every card in deal order, as in `6d 5h Ah ...`.")
    winnable: bool = Field(default=False, description="Deal a game that perfect play can win.")

    @model_validator(mode="after")
    def _cards_come_alone(self) -> Self:
        if self.cards is not None and (self.seed is not None or self.winnable):
            raise ValueError("`cards` are dealt as given, so they cannot go with `seed` or `winnable`")
        return self


class NewGame(DealChoice, VariantChoice):
    """A variant and how to deal it."""


class Play(Asked):
    move: str = Field(description="The `text` of one of the view's moves, such as `6d+7h` or `draw`.")


class RateRequest(VariantChoice):
    """A variant and the deals to try it on."""

    deals: int = Field(default=1000, ge=1, le=MOST_DEALS, description="Fewer are played if the time runs out.")
    seed: int = Field(default=0, description="Which series of deals.")
    player: Literal["solver", "fair", "greedy", "random"] = "solver"


class Checked(BaseModel):
    """A variant that loads."""

    id: str
    name: str
    rules: list[str] = Field(description="The rules in sentences.")
    warnings: list[Problem]


class GameReply(BaseModel):
    """A game as the player sees it, with the events that the request caused."""

    id: str
    view: View
    events: list[Event]


class Hint(BaseModel):
    move: MoveView | None = Field(description="Chosen from the seen cards alone; null if there is none to suggest.")


class SolveReply(BaseModel):
    """The solver sees all cards, so `moves` gives away those that the player has not seen."""

    verdict: Literal["win", "loss", "unknown"]
    moves: list[str] = Field(description="For a win, the moves to play from here.")
    cause: str | None = Field(description="For a loss, a simple cause in words, if there is one.")


class Estimate(BaseModel):
    """`rate` is the fraction of deals won, and `low` to `high` its 95% interval."""

    model_config = ConfigDict(from_attributes=True)

    deals: int
    wins: int
    losses: int
    unknown: int
    rate: float
    low: float
    high: float


class Failure(BaseModel):
    """Why the request failed. For a faulty variant, `error` is what `patience check` prints."""

    error: str
    problems: list[Problem]


# What the OpenAPI description calls these, which clients generated from it rely on.
PUBLISHED_NAMES = {VariantChoice: "Rules", GameReply: "Position", SolveReply: "Solution", RateRequest: "Trial"}

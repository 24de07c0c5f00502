"""What the documented routes take and give. The OpenAPI description is generated from these."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WithJsonSchema, model_validator

from patience import Event, MoveView, Problem, View
from patience.cards.rng import SEEDS, checked_seed

MOST_DEALS = 10_000
MOST_PLAYS = 10_000
_EXACT = 2**53  # from here on, a float may no longer be the number that was written

Seed = Annotated[
    int, AfterValidator(checked_seed), WithJsonSchema({"type": "integer", "minimum": 0, "exclusiveMaximum": SEEDS})
]
Skill = Annotated[float, Field(ge=0, le=1, description="Of the `casual` player.")]


def given(field: str, kind: str) -> dict[str, Any]:
    """The JSON Schema of a body in which the field is there, and is not null."""
    return {"required": [field], "properties": {field: {"type": kind}}}


def _state_conditions(schema: dict[str, Any], body: type) -> None:
    if conditions := [vars(base)["condition"] for base in body.__mro__ if "condition" in vars(base)]:
        schema["allOf"] = conditions


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT else value


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, json_schema_extra=_state_conditions)

    # What a class's own validator asks of several fields together, as JSON Schema. Those of its bases hold too.
    condition: ClassVar[dict[str, Any]]

    @model_validator(mode="before")
    @classmethod
    def _whole_floats_are_integers(cls, body: Any) -> Any:
        """As in JSON Schema, and in the languages that have one kind of number."""
        if not isinstance(body, dict):
            return body
        return {key: [*map(_whole, value)] if isinstance(value, list) else _whole(value) for key, value in body.items()}


class VariantChoice(Asked):
    """A variant, as just one of `variant` and `yaml`."""

    variant: str | None = Field(default=None, max_length=200, description="An id or an alias, never a path.")
    yaml: str | None = Field(default=None, description="The text of a variant file. It may extend an id, not a path.")

    condition: ClassVar[dict[str, Any]] = {"oneOf": [given("variant", "string"), given("yaml", "string")]}

    @model_validator(mode="after")
    def _just_one(self) -> Self:
        if (self.variant is None) == (self.yaml is None):
            raise ValueError("give either `variant`, a game's id, or `yaml`, the text of its file")
        return self


class DealChoice(Asked):
    seed: Seed | None = Field(default=None, description="The number of the deal. Without it, the deal is random.")
    cards: str | None = Field(default=None, description="Every card in deal order, as in `6d 5h Ah ...`.")
    winnable: bool = Field(default=False, description="Deal a game that perfect play can win.")

    condition: ClassVar[dict[str, Any]] = {
        "if": given("cards", "string"),
        "then": {"properties": {"seed": {"type": "null"}, "winnable": {"const": False}}},
    }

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
    seed: Seed = Field(default=0, description="Which series of deals.")
    player: Literal["solver", "fair", "greedy", "random", "casual"] = "solver"
    skill: Skill = 0.5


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
    code: str = Field(default="", description="With a 409 for a refused move, which kind of refusal it is.")
    cards: list[int] = Field(default=[], description="With `code`, the indexes of the cards at fault.")


# Any route may fail, since the guard, the store and the solvers stand behind them all.
FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": Failure, "description": cause}
    for status, cause in {
        "4XX": "Bad input, or a limit",
        "503": "The solver's process stopped",
        "507": "The game cannot be written to disk",
        "5XX": "A fault in the server",
    }.items()
}


class Skilled(Asked):
    skill: Skill = 0.5

    @property
    def player(self) -> str:
        return f"casual:{self.skill}"


class Search(Skilled):
    ease: float = Field(ge=0, le=1, description="The share of its plays that the casual player should win.")
    seed: Seed | None = Field(default=None, description="Which deals are tried. Without it, they are random.")


class DealOfEase(Search, VariantChoice):
    """A variant, and how easy a deal of it is wanted."""


class Grading(Skilled):
    plays: int = Field(default=200, ge=1, le=MOST_PLAYS, description="Fewer are made if the time runs out.")
    seed: Seed = Field(default=0, description="Decides the player's luck.")


class Naming(Grading):
    name: str | None = Field(default=None, min_length=1, max_length=200, description="By default, after the game's.")


class FoundDeal(GameReply):
    """A new game, and the share of the search's plays of it that were won. Luck may flatter that: a grade does not."""

    ease: float


class GradeReply(BaseModel):
    """As Python's `Grade`, but without the winning line. `ease` lies from `low` to `high` (a 95% interval)."""

    model_config = ConfigDict(from_attributes=True)

    verdict: Literal["win", "loss", "unknown"]
    ease: float
    low: float
    high: float
    plays: int
    player: str
    shortest: int | None
    shortest_proved: bool
    best_score: int | None
    best_score_proved: bool
    closeness: float | None
    forgiveness: float | None
    move_limit: int | None
    stars: list[int] | None = Field(min_length=3, max_length=3)  # few client generators can read a tuple's schema


class LevelReply(BaseModel):
    yaml: str = Field(description="A variant file that extends nothing and names every card.")
    grade: GradeReply


class ReviewReply(BaseModel):
    """As Python's `Review`, but without the winning line."""

    verdict: Literal["won", "winnable", "thrown-away", "never-winnable", "unknown"]
    losing_move: int | None = Field(description="For `thrown-away`, how many moves came before the one that did it.")
    played: str | None
    by_host: bool
    better: str | None = Field(description="A move that would have kept the win.")
    winnable_until: int | None = Field(description="After how many moves a win was last proved.")
    lost_from: int | None = Field(description="From how many moves on a loss is proved.")

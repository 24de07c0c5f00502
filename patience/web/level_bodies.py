"""What the routes for level design take and give."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from patience.web.bodies import Asked, GameReply, Seed, Skill, VariantChoice

MOST_PLAYS = 10_000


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

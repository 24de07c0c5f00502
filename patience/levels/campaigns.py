"""`campaign`: levels whose ease follows a curve."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from patience.cards.rng import SEEDS, Rng, checked_seed
from patience.common.files import StrPath
from patience.common.words import quoted
from patience.engine.game import Game, State
from patience.errors import DealError, PatienceError
from patience.levels.checks import checked_count, checked_ease
from patience.levels.files import check_folder, file_name, level_text, levels_in, write_levels
from patience.levels.finding import Found, deals_near, slack_for
from patience.levels.grading import Grade, grade
from patience.solver.budget import Cancel, cancelled
from patience.survey.own import PlayerFunction
from patience.survey.plays import Who, check_player
from patience.survey.workers import Workers

MOST_LEVELS = 1_000
_NEAR = 0.05


@dataclass(frozen=True)
class Level:
    """One level of a `Campaign`: its `number` from 1, the ease that was `asked`, and its opening `state`.

    `grade` comes from fresh plays, made after the deal was chosen. `reached` is false if no deal of the asked ease was
    found, and this is the nearest. `text` is its level file.
    """

    number: int
    asked: float
    reached: bool
    grade: Grade
    state: State = field(repr=False)
    text: str = field(repr=False)


@dataclass(frozen=True)
class Campaign:
    """What `campaign` found: its `levels`, in order."""

    levels: tuple[Level, ...]

    @property
    def miss(self) -> float:
        """How far a level's measured ease lies from the asked one, on average."""
        return sum(abs(level.grade.ease - level.asked) for level in self.levels) / len(self.levels)

    def write(self, folder: StrPath, *, overwrite: bool = False) -> list[Path]:
        """Write `level-01.yaml` and so on, all or none. It refuses old levels, or with `overwrite` removes them all."""
        texts = {file_name(level.number, len(self.levels)): level.text for level in self.levels}
        check_folder(Path(folder), overwrite)
        write_levels(Path(folder), texts, levels_in(Path(folder)))
        return [Path(folder, name) for name in texts]


def campaign(
    game: Game,
    eases: Iterable[float],
    *,
    player: str | PlayerFunction = "casual",
    plays: int = 200,
    seed: int = 0,
    jobs: int = 1,
    cancel: Cancel = None,
    progress: Callable[[int, int, int], object] | None = None,
) -> Campaign:
    """A different winnable deal for each of the `eases`, such as `[0.9, 0.7, 0.8, 0.4]`, as `grade` measures them.

    More `plays` follow the curve more closely. A `seed` gives the same levels for any number of `jobs`. `DealError`
    says when the game has too few winnable deals, or if `cancel` stopped the search.
    `progress(measured, found, tried)` is told how many levels have been measured and found, and how many deals tried.
    """
    if not isinstance(game, Game):
        raise PatienceError(f"`campaign` takes a game from `patience.load`, not {game!r}")
    if isinstance(eases, str) or not isinstance(eases, Iterable):
        raise PatienceError(f"`campaign` takes an ease for each level, such as `[0.9, 0.6, 0.3]`, not {quoted(eases)}")
    asked = [checked_ease(ease) for ease in eases]
    if not 1 <= len(asked) <= MOST_LEVELS:
        raise PatienceError(f"a campaign has from 1 to {MOST_LEVELS:,} levels, not {len(asked):,}")
    who, show = check_player(player), progress or max
    plays, jobs = checked_count(plays, "plays"), checked_count(jobs, "jobs")
    rng, grades = Rng(checked_seed(seed)), list[Grade]()
    with Workers(jobs, cancel=cancel) as workers:
        found = deals_near(workers, game, asked, who, 2 * plays, rng.below(SEEDS), cancel, partial(show, 0))
        deals = [(deal.seed, rng.below(SEEDS)) for deal in found]
        for batch in workers.run(partial(_grades, player=who, plays=plays), game, deals):
            grades += batch
            show(len(grades), len(found), 0)
    if cancelled(cancel):
        raise DealError("the search for deals was cancelled")
    levels = zip(range(1, len(asked) + 1), asked, found, grades, strict=True)
    return Campaign(tuple(_level(game, *level) for level in levels))


def _grades(game: Game, deals: Sequence[tuple[int, int]], cancel: Cancel, *, player: Who, plays: int) -> list[Grade]:
    return [grade(game.deal(deal), player=player, plays=plays, seed=luck, cancel=cancel) for deal, luck in deals]


def _level(game: Game, number: int, asked: float, found: Found, grade: Grade) -> Level:
    state = game.deal(found.seed)
    # It takes both measures to tell a miss from luck.
    reached = abs(found.ease - asked) <= max(_NEAR, slack_for(grade.plays)) or grade.low <= asked <= grade.high
    meta = {"level": number, "game": game.id, "seed": found.seed, "asked": round(asked, 3)}
    return Level(number, asked, reached, grade, state, level_text(state, grade, f"{game.name} {number}", **meta))

"""`campaign`: levels whose ease follows a curve."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from patience.cards.rng import SEEDS, Rng, checked_seed
from patience.common.files import StrPath
from patience.common.words import quoted
from patience.engine.game import Game, State, cards_of
from patience.errors import DealError, PatienceError
from patience.levels.checks import checked_count, checked_ease
from patience.levels.exchanging import Draft, exchanged
from patience.levels.files import check_folder, file_name, level_text, levels_in, write_levels
from patience.levels.finding import deals_near, slack_for
from patience.levels.grading import Grade, grade
from patience.solver.budget import Cancel, cancelled
from patience.survey.own import PlayerFunction
from patience.survey.plays import Who, check_player, plays_quickly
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
    game: Game | Sequence[Game],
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

    With a list of games, the levels take them in turn. Where no random deal has an ease, cards are exchanged in the
    nearest. More `plays` follow the curve more closely. A `seed` gives the same levels for any number of `jobs`.
    `DealError` says when the game has too few winnable deals, or if `cancel` stopped the search.
    `progress(measured, found, tried)` is told how many levels have been measured and found, and how many deals tried.
    """
    games: list[Any] = list(game) if isinstance(game, list | tuple) else [game]
    if not games or not all(isinstance(its, Game) for its in games):
        raise PatienceError(f"`campaign` takes a game from `patience.load`, or a list of them, not {game!r}")
    if isinstance(eases, str) or not isinstance(eases, Iterable):
        raise PatienceError(f"`campaign` takes an ease for each level, such as `[0.9, 0.6, 0.3]`, not {quoted(eases)}")
    asked = [checked_ease(ease) for ease in eases]
    if not 1 <= len(asked) <= MOST_LEVELS:
        raise PatienceError(f"a campaign has from 1 to {MOST_LEVELS:,} levels, not {len(asked):,}")
    who, show = check_player(player), progress or (lambda *_: None)
    plays, jobs = checked_count(plays, "plays"), checked_count(jobs, "jobs")
    turns: list[Game] = list(islice(cycle(games), len(asked)))
    rng, levels = Rng(checked_seed(seed)), list[Level]()
    with Workers(jobs, cancel=cancel) as workers:
        for its in dict.fromkeys(turns):  # a game that is given twice still has no deal twice
            numbers = [number for number, turn in enumerate(turns) if turn == its]
            done = len(levels)

            def finding(found: int, tried: int, done: int = done) -> None:
                show(done, done + found, tried)

            drafts = _drafts(workers, its, [asked[number] for number in numbers], who, plays, rng, cancel, finding)
            grades = chain.from_iterable(workers.run(partial(_grades, player=who, plays=plays), its, drafts))
            for number, draft, measured in zip(numbers, drafts, grades, strict=False):
                levels.append(_level(turns[number], number + 1, draft, measured))
                show(len(levels), done + len(drafts), 0)
    if cancelled(cancel):
        raise DealError("the search for deals was cancelled")
    return Campaign(tuple(sorted(levels, key=lambda level: level.number)))


def _drafts(
    workers: Workers,
    game: Game,
    eases: Sequence[float],
    player: Who,
    plays: int,
    rng: Rng,
    cancel: Cancel,
    show: Callable[[int, int], object],
) -> list[Draft]:
    if plays_quickly(game, player):
        plays *= 2
    found = deals_near(workers, game, eases, player, plays, rng.below(SEEDS), cancel, show)
    drafts = [
        Draft(ease, rng.below(SEEDS), cards_of(game.deal(deal.seed)), deal.ease, deal.seed)
        for ease, deal in zip(eases, found, strict=True)
    ]
    taken = {draft.cards for draft in drafts}
    work = partial(exchanged, player=player, plays=plays, slack=slack_for(plays), taken=frozenset(taken))
    for number, better in enumerate(list(chain.from_iterable(workers.run(work, game, drafts)))):
        if better.cards not in taken:  # in a small game, two may come to the same cards
            taken.add(better.cards)
            drafts[number] = better
    return drafts


def _grades(game: Game, drafts: Sequence[Draft], cancel: Cancel, *, player: Who, plays: int) -> list[Grade]:
    return [
        grade(game.deal(cards=draft.cards), player=player, plays=plays, seed=draft.luck, cancel=cancel)
        for draft in drafts
    ]


def _level(game: Game, number: int, draft: Draft, grade: Grade) -> Level:
    state, asked = game.deal(cards=draft.cards), draft.asked
    # It takes both measures to tell a miss from luck.
    reached = abs(draft.ease - asked) <= max(_NEAR, slack_for(grade.plays)) or grade.low <= asked <= grade.high
    meta = {"level": number, "game": game.id, "seed": draft.seed, "asked": round(asked, 3)}
    return Level(number, asked, reached, grade, state, level_text(state, grade, f"{game.name} {number}", **meta))

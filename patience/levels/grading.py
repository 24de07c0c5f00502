"""`grade`: how hard one deal is."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce

from patience.cards.rng import checked_seed
from patience.common.numbers import plain
from patience.engine.game import Game, State, rules_of
from patience.engine.move import Move
from patience.errors import PatienceError, PluginError
from patience.levels.checks import checked_count
from patience.solver.budget import Cancel, Verdict
from patience.solver.scores import BestScore, best_score
from patience.solver.solving import check_limits, check_state, choose, solve
from patience.survey.model import Played
from patience.survey.own import PlayerFunction
from patience.survey.plays import Who, check_player, play_out
from patience.survey.tally import WinRate, seed_of
from patience.survey.workers import Workers

# Positions, by solver, for each of the shortest win, the best score and forgiveness.
_NODES = {"kernel": 300_000, "reference": 3_000}
_FOR_THE_VERDICT = 10  # times as many
_MOVES_JUDGED = 300


@dataclass(frozen=True)
class Grade:
    """How hard a deal is, for a player and for the solver.

    - `verdict`: `win`, `loss` or `unknown`, as in a `Solution`.
    - `ease`: the share of its `plays` that `player` won, between `low` and `high` (a 95% interval). A deal that is
      proved lost is not played, and all four are 0.
    - `closeness`: how much of the way to the goal its lost plays came, on average. None if none was lost.
    - `line`: the shortest win found, of `shortest` moves; `shortest_proved` if there is none shorter.
    - `best_score`: the most points found, or None if there is no most; `best_score_proved` if no line earns more.
    - `forgiveness`: wherever `line` has a choice, the share of the legal moves that keep the win.
    - `move_limit`: enough moves for nine in ten of the player's wins, and for one with three stars.
    - `stars`: three scores, which all, half and a tenth of the player's wins reach.

    Without a win, `shortest` and the last three are None. If only the solver won, the last two come from its wins.
    """

    verdict: Verdict
    ease: float
    low: float
    high: float
    plays: int
    player: str
    line: tuple[Move, ...] = field(repr=False)
    shortest: int | None
    shortest_proved: bool
    best_score: int | None
    best_score_proved: bool
    forgiveness: float | None
    move_limit: int | None
    stars: tuple[int, int, int] | None
    closeness: float | None = None


def grade(
    state: State,
    *,
    player: str | PlayerFunction = "casual",
    plays: int = 200,
    seed: int = 0,
    node_limit: int | None = None,
    jobs: int = 1,
    cancel: Cancel = None,
    progress: Callable[[int], object] | None = None,
) -> Grade:
    """How hard a deal is from this position. `player` is as in `win_rate`, and `seed` decides its luck.

    Each search is short, unless `node_limit` gives it more positions. The result is the same for any number of `jobs`.
    If `cancel` stops it, it holds the plays made so far. `progress(plays)` is told how many have been made.
    """
    check_state("grade", state)
    who = check_player(player)
    plays, jobs = checked_count(plays, "plays"), checked_count(jobs, "jobs")
    node_limit = plain(node_limit)
    check_limits(node_limit=node_limit)
    work = partial(_plays, state=state, player=who, series=checked_seed(seed))
    nodes = node_limit or _NODES[choose(rules_of(state.game))[0]]
    found = solve(state, node_limit=node_limit or nodes * _FOR_THE_VERDICT, cancel=cancel)
    played: list[Played] = []
    with Workers(jobs, cancel=cancel) as workers:
        for batch in workers.run(work, state.game, range(0 if found.verdict == "loss" else plays)):
            played += batch
            if progress:
                progress(len(played))
    wins = [play for play in played if play.won]
    lost = [play.closeness for play in played if not play.won]
    rate = WinRate(state.game.id, str(who), len(wins), len(played) - len(wins))
    line, proved, solved = found.moves, False, found.verdict == "win"
    if solved:
        short = solve(state, shortest=True, node_limit=nodes, cancel=cancel)
        line, proved = min(short.best or line, line, key=len), short.verdict == "win"
    best = _best_score(state, nodes, cancel)
    move_limit, stars = _suggestions(wins) if wins else (None, None)
    if solved and not wins:
        lines = [line, found.moves, best.moves] if best and best.won else [line, found.moves]
        move_limit, stars = _from_the_solver(
            state, [Played(True, len(its), reduce(State.play, its, state).score - state.score) for its in lines]
        )
    return Grade(
        verdict="win" if wins else found.verdict,
        ease=rate.rate,
        low=rate.low,
        high=0.0 if found.verdict == "loss" else rate.high,
        plays=len(played),
        player=str(who),
        line=line,
        shortest=len(line) if solved else None,
        shortest_proved=proved,
        best_score=max([best.score, *(play.score for play in played)]) if best else None,  # a search may trail them
        best_score_proved=bool(best and best.proved),
        forgiveness=_forgiveness(state, line, nodes, cancel) if solved else None,
        move_limit=move_limit,
        stars=stars,
        closeness=sum(lost) / len(lost) / 1000 if lost else None,
    )


def _plays(game: Game, numbers: range, cancel: Cancel, *, state: State, player: Who, series: int) -> list[Played]:
    return play_out(state, player, seed_of(series, numbers.start), len(numbers), cancel)


def _best_score(state: State, nodes: int, cancel: Cancel) -> BestScore | None:
    if rules_of(state.game).hooks.score:  # which takes the Python search, whatever gives the verdict
        nodes = min(nodes, _NODES["reference"])
    try:
        return best_score(state, node_limit=nodes, cancel=cancel)
    except PluginError:
        raise
    except PatienceError:  # points can be earned without end
        return None


def _forgiveness(state: State, line: Sequence[Move], nodes: int, cancel: Cancel) -> float | None:
    """Moves that the solver cannot judge soon are left out. None if that is all of the others."""
    choices = []
    for played in line:
        if len(state.moves()) > 1:
            choices += [(state, move, move == played) for move in state.moves()]
        state = state.play(played)
    if not choices:
        return 1.0
    others = [(before, move) for before, move, own in choices if not own]
    sample = others[:: math.ceil(len(others) / _MOVES_JUDGED)]
    each = max(100, nodes * _FOR_THE_VERDICT // len(sample))
    verdicts = [solve(before.play(move), node_limit=each, cancel=cancel).verdict for before, move in sample]
    if not (judged := len(verdicts) - verdicts.count("unknown")):
        return None
    return 1 - len(others) * verdicts.count("loss") / judged / len(choices)


def _suggestions(wins: Sequence[Played]) -> tuple[int, tuple[int, int, int]]:
    moves, scores = sorted(play.moves for play in wins), sorted(play.score for play in wins)
    stars = scores[0], scores[len(wins) // 2], scores[len(wins) * 9 // 10]
    return max(moves[len(wins) * 9 // 10], min(play.moves for play in wins if play.score >= stars[2])), stars


def _from_the_solver(state: State, wins: Sequence[Played]) -> tuple[int, tuple[int, int, int]]:
    """From the first and shortest win up to the best, with a quarter more moves where the rules allow them."""
    first, best = wins[0], max(wins, key=lambda play: play.score)
    roomy = math.ceil(first.moves * 1.25)
    limit = max(min(roomy, state.moves_left or roomy), best.moves)
    return limit, (first.score, (first.score + best.score) // 2, best.score)

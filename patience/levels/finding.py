"""Finding winnable deals of given eases, in few plays.

Each deal is played only while it could still turn out to have an ease that is wanted, so most get a play or two. The
work goes in rounds, each decided by the counts of those before it: the result is the same for any number of jobs.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from patience.cards.rng import SEEDS, Rng, checked_seed
from patience.common.words import counted
from patience.engine.game import Game, inside, rules_of
from patience.errors import DealError
from patience.levels.checks import checked_count, checked_ease
from patience.solver.budget import Cancel, cancelled
from patience.solver.solving import choose, solve
from patience.survey.plays import AnyPlayer, Who, check_player, play_out, plays_quickly
from patience.survey.tally import seed_of
from patience.survey.workers import Workers

_SHORT_SEEDS = 1_000_000_000  # short enough to note down
_SCREENING = 16  # the most plays in a deal's first round. Each later round trebles them
_QUICK_PLAYS = 8  # so many cost little more than one
_FEWEST_DEALS, _MOST_DEALS = 16, 256  # new ones in a round
# By solver: the positions for a deal's verdict, and about how many cost as much as a play.
_SOLVING = {"kernel": (20_000, 500), "reference": (400, 25)}
# Effort is counted in plays, never in seconds, so that results repeat.
_PATIENCE = 16  # times a full measure: the effort without a find, after which a wider miss will do
_SLOW_PATIENCE = 1  # where plays are slow
_HOPELESS = 1_500  # the effort after which no win at all is taken to mean that there will be none


class Found(NamedTuple):
    """A winnable deal, which is `game.deal(seed)`. It was chosen for its `ease`, so luck may flatter that."""

    seed: int
    ease: float


class _Deal(NamedTuple):
    seed: int
    wins: int = 0
    plays: int = 0
    winnable: bool = False
    faces: bytes = b""

    @property
    def ease(self) -> float:
        return self.wins / self.plays


class _Aim(NamedTuple):
    """A deal has an ease if, after `plays` plays, it has won that share of them, give or take `slack`."""

    plays: int
    slack: float

    def outlook(self, deal: _Deal) -> tuple[float, float]:
        """The share that the deal will have won by then, and the standard deviation of that."""
        guess, left = (deal.wins + 0.5) / (deal.plays + 1), self.plays - deal.plays
        spread = math.sqrt(guess * (1 - guess) * (left + left**2 / (deal.plays + 2)))
        return (deal.wins + guess * left) / self.plays, spread / self.plays

    def may_have(self, deal: _Deal, eases: Sequence[float]) -> bool:
        centre, spread = self.outlook(deal)
        return any(abs(centre - ease) <= self.slack + spread for ease in eases)

    def doubt(self, deal: _Deal, ease: float) -> float:
        """Less, the likelier an unfinished deal is to end at this ease."""
        centre, spread = self.outlook(deal)
        return (max(0, abs(centre - ease) - self.slack / 2) / spread) ** 2 / 2 + math.log(spread)


def slack_for(plays: int) -> float:
    """The miss that will do at first: the standard error of an ease of a half."""
    return 0.5 / math.sqrt(plays)


def deal_near(
    game: Game, ease: float, *, player: AnyPlayer = "casual", plays: int = 60, seed: int = 0, cancel: Cancel = None
) -> Found:
    """One winnable deal of about this ease, or else the nearest found in a short search, or before `cancel`."""
    plays = checked_count(plays, "plays")
    with Workers(cancel=cancel) as workers:
        eases, who = [checked_ease(ease)], check_player(player)
        return deals_near(workers, game, eases, who, plays, seed, cancel, makes_do=True)[0]


def deals_near(
    workers: Workers,
    game: Game,
    eases: Sequence[float],
    player: Who,
    plays: int,
    seed: int,
    cancel: Cancel = None,
    show: Callable[[int, int], object] = lambda *_: None,
    makes_do: bool = False,
) -> list[Found]:
    """A different deal for each ease. `show` is told how many have been found, and how many deals tried."""
    search = _Search(game, eases, _Aim(plays, slack_for(plays)), checked_seed(seed), plays_quickly(game, player))
    while search.wanted:
        wanted, short = sorted(set(search.wanted)), len(search.seen) < 2 * len(eases)
        work = partial(_try, player=player, aim=search.aim, series=search.series, eases=wanted, short=short)
        for batch in workers.run(work, game, search.next_round()):
            for deal, effort in batch:
                search.note(deal, effort)
            show(len(search.chosen), search.tried)
        if cancelled(cancel) and not (makes_do and search.make_do()):
            raise DealError("the search for deals was cancelled")
        search.choose()
    # The easiest deal goes to the easiest level, and so on: no other way of sharing them out misses by less.
    ranks = sorted(range(len(eases)), key=eases.__getitem__)
    chosen = dict(zip(ranks, sorted(search.chosen, key=lambda deal: deal.ease), strict=True))
    return [Found(chosen[number].seed, chosen[number].ease) for number in range(len(eases))]


class _Search:
    def __init__(self, game: Game, eases: Sequence[float], aim: _Aim, seed: int, quick: bool) -> None:
        self.game, self.count, self.aim, self.rng = game, len(eases), aim, Rng(seed)
        self.series = self.rng.below(SEEDS)
        self.wanted = list(eases)
        self.chosen: list[_Deal] = []
        self.spare: dict[int, _Deal] = {}  # winnable and not chosen, by seed
        self.seen: set[bytes] = set()  # the cards of every winnable deal
        self.tried = self.wins = self.effort = self.idle = 0
        self.patience = (_PATIENCE if quick else _SLOW_PATIENCE) * aim.plays
        self.widening = 1.6 if quick else 2.5
        self.hopeless = _HOPELESS * (_QUICK_PLAYS if quick else 1)

    def next_round(self) -> list[_Deal]:
        """For each wanted ease the likeliest deal so far, and new deals if some have none."""
        alike: dict[tuple[int, int], list[_Deal]] = {}
        for deal in self.spare.values():
            if deal.plays < self.aim.plays:
                alike.setdefault((deal.wins, deal.plays), []).append(deal)
        deals = []
        for ease in self.wanted:
            if likely := [group for group in alike.values() if group and self.aim.may_have(group[0], [ease])]:
                deals.append(min(likely, key=lambda group: self.aim.doubt(group[0], ease)).pop())
        if lacking := len(self.wanted) - len(deals):
            fresh = min(_MOST_DEALS, max(_FEWEST_DEALS, 2 * lacking, self.idle // 8))
            deals += [_Deal(self.rng.below(_SHORT_SEEDS)) for _ in range(fresh)]
            self.tried += fresh
        return deals

    def note(self, deal: _Deal, effort: int) -> None:
        self.effort, self.wins = self.effort + effort, self.wins + deal.wins
        # Deals are refined side by side, one for each wanted ease, and none is found until they near the end.
        self.idle += math.ceil(effort / len(self.wanted)) if deal.seed in self.spare else effort
        if deal.winnable and (deal.seed in self.spare or deal.faces not in self.seen):
            if deal.faces not in self.seen and len(self.seen) < self.count:
                self.idle = 0
            self.seen.add(deal.faces)
            self.spare[deal.seed] = deal

    def choose(self) -> None:
        """Takes the finished deals that are near enough, after settling for less if finds have dried up."""
        if len(self.seen) < self.count:
            if self.idle > max(self.hopeless, 8 * (self.effort - self.idle) / max(1, len(self.seen))):  # the usual wait
                raise DealError(self._shortage())
        elif not self.wins and self.effort > self.hopeless:
            self.aim = self.aim._replace(slack=1)
        elif self.idle > self.patience + self.aim.plays:
            self.aim = self.aim._replace(slack=self.aim.slack * self.widening)
            self.idle, self.patience = 0, self.patience // 2
        finished = [deal for deal in self.spare.values() if deal.plays == self.aim.plays]
        pairs = [(abs(deal.ease - ease), ease, deal) for deal in finished for ease in set(self.wanted)]
        for _, ease, deal in sorted(pair for pair in pairs if pair[0] <= self.aim.slack):
            if deal.seed in self.spare and ease in self.wanted:
                self.wanted.remove(ease)
                self.chosen.append(self.spare.pop(deal.seed))
                self.idle = 0

    def make_do(self) -> bool:
        """Takes the nearest of the deals that have had a fair trial, if there are enough of them."""
        tried = [deal for deal in self.spare.values() if deal.plays >= min(_SCREENING // 2, self.aim.plays)]
        while self.wanted and tried:
            ease = self.wanted.pop()
            tried.sort(key=lambda deal: abs(deal.ease - ease) + self.aim.outlook(deal)[1], reverse=True)
            self.chosen.append(self.spare.pop(tried.pop().seed))
        return not self.wanted

    def _shortage(self) -> str:
        name, tried = self.game.name, counted(self.tried, "deal")
        if not self.seen:
            return f"gave up after {tried}: {name} is never won, or its wins are too rare or too hard to find"
        why = ": its `deal` leaves too little to the shuffle" if rules_of(self.game).named else ""
        return f"found only {counted(len(self.seen), 'different winnable deal')} of {name} in {tried}{why}"


def _try(
    game: Game,
    deals: Sequence[_Deal],
    cancel: Cancel,
    *,
    player: Who,
    aim: _Aim,
    series: int,
    eases: Sequence[float],
    short: bool,
) -> list[tuple[_Deal, int]]:
    """Each deal after a round of plays, with their effort. While deals are `short`, all that are winnable matter."""
    nodes, nodes_a_play = _SOLVING[choose(rules_of(game))[0]]
    fewest, tried = _QUICK_PLAYS if plays_quickly(game, player) else 1, []
    for deal in deals:
        state, most = game.deal(deal.seed), min(aim.plays, max(_SCREENING, 3 * deal.plays))
        effort, luck = -deal.plays, seed_of(series, deal.seed << 24)
        while deal.plays < most and not cancelled(cancel):
            count, is_new = min(most - deal.plays, max(fewest, deal.plays // 8)), not deal.plays
            played = play_out(state, player, (luck + deal.plays) % SEEDS, count, cancel)
            wins = deal.wins + sum(play.won for play in played)
            deal = deal._replace(wins=wins, plays=deal.plays + len(played), winnable=deal.winnable or wins > 0)
            hopeful = aim.may_have(deal, eases)
            if not deal.winnable and is_new and (hopeful or short):
                found = solve(state, node_limit=nodes, cancel=cancel)
                deal, effort = deal._replace(winnable=found.verdict == "win"), effort + found.nodes // nodes_a_play
                hopeful &= found.verdict != "loss"
            if not hopeful:
                break
        tried.append((deal._replace(faces=bytes(inside(state)[0].faces)), effort + deal.plays))
    return tried

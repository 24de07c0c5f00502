"""Bringing a deal nearer to an ease that chance did not reach, by exchanging two cards at a time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from patience.cards.rng import SEEDS, Rng
from patience.engine.game import Game, State, cards_of, inside
from patience.solver.budget import Cancel, cancelled
from patience.survey.plays import Who, play_out, plays_quickly

# Effort is counted in full measures, never in seconds, so that results repeat.
_QUICK_EFFORT, _SLOW_EFFORT = 100, 2
_SCREENING = 8, 32, 128  # fresh plays each time, so that luck in one is not carried on
_DRIFT = 10  # thousandths of the way to the goal


class Draft(NamedTuple):
    """A level in the making. It was chosen for its `ease`, so luck may flatter that."""

    asked: float
    luck: int  # for its exchanges and plays
    cards: str
    ease: float
    seed: int | None  # that deals these cards, until some are exchanged


def exchanged(
    game: Game,
    drafts: Sequence[Draft],
    cancel: Cancel,
    *,
    player: Who,
    plays: int,
    slack: float,
    taken: Collection[str],
) -> list[Draft]:
    """Each within `slack` of its asked ease, or as near as a short search comes. None gets cards that are `taken`."""
    return [_climb(game, draft, player, plays, slack, taken, cancel) for draft in drafts]


def _climb(
    game: Game, draft: Draft, player: Who, plays: int, slack: float, taken: Collection[str], cancel: Cancel
) -> Draft:
    rng, state = Rng(draft.luck), game.deal(cards=draft.cards)
    effort = plays * (_QUICK_EFFORT if plays_quickly(game, player) else _SLOW_EFFORT)
    closest = 0.0
    while (miss := abs(draft.ease - draft.asked)) > slack and effort > 0 and not cancelled(cancel):
        effort -= 1
        other = _with_two_exchanged(state, rng)
        if other is None or cards_of(other) in taken:
            continue
        for count in (*(count for count in _SCREENING if count < plays), plays):
            effort -= count
            played = play_out(other, player, rng.below(SEEDS), count, cancel)
            ease = sum(play.won for play in played) / count
            if not ease or abs(ease - draft.asked) >= miss + (0.5 / count if count < plays else 0):
                break
        else:
            state, draft = other, draft._replace(cards=cards_of(other), ease=ease, seed=None)
        # Until some play is won, coming about as close counts. Such a deal may have no win, so it is only a step.
        closeness = sum(play.closeness for play in played) / count
        if not draft.ease and not ease and closeness >= closest - _DRIFT:
            state, closest = other, closeness
    return draft


def _with_two_exchanged(state: State, rng: Rng) -> State | None:
    """None unless the game's own shuffle could have dealt it."""
    pack = inside(state)[0]
    rules, count = pack.rules, pack.rules.layout.card_count  # the supply's cards come after, and follow from these
    cards, faces = list(state.deal[:count]), list(pack.faces[:count])
    one, other = rng.below(len(cards)), rng.below(len(cards))
    if faces[one] == faces[other] or one in rules.named or other in rules.named:
        return None
    cards[one], cards[other] = cards[other], cards[one]
    faces[one], faces[other] = faces[other], faces[one]
    for dealt, pile in zip(rules.layout.dealt, rules.layout.piles, strict=True):
        changed = one in dealt or other in dealt
        if changed and pile.distinct_ranks and len({cards[card].rank for card in dealt}) < len(dealt):
            return None
    if pack.referee.fix_deal(list(faces), Rng(0)) != faces:
        return None
    return state.game.deal(cards=map(str, cards))

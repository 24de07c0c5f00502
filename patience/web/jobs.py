"""Work for a solver process, whose answer goes back as plain data. Level design's winning lines stay here."""

from typing import Any

import patience
from patience.cards.rng import fresh_seed
from patience.engine.game import rules_of
from patience.levels.files import level_text
from patience.levels.finding import Found, deal_near
from patience.levels.meta import current_meta, with_grade
from patience.solver.budget import Cancel, cancelled
from patience.spec.editing import ABSENT, own_keys, with_keys
from patience.web.bodies import GradeReply, Grading, LevelReply, Naming, ReviewReply, SolveReply


def start(cancel: Cancel) -> None:
    """A worker's first job, so that starting it counts against no time limit."""


def hint(state: patience.State, cancel: Cancel) -> str | None:
    move = patience.hint(state, cancel=cancel)
    return str(move) if move else None


def solve(state: patience.State, cancel: Cancel) -> SolveReply:
    found = patience.solve(state, cancel=cancel)
    return SolveReply(verdict=found.verdict, moves=[str(move) for move in found.moves], cause=found.cause)


def winnable(game: patience.Game, seed: int | None, cancel: Cancel) -> list[str]:
    try:
        return [str(card) for card in patience.deal_winnable(game, seed, cancel=cancel).deal]
    except patience.DealError:
        if not cancelled(cancel):
            raise
    raise patience.DealError(f"no winnable deal turned up within the time limit: {game.name} may be seldom won")


def deal_of_ease(game: patience.Game, ease: float, player: str, seed: int, cancel: Cancel) -> Found:
    try:
        return deal_near(game, ease, player=player, seed=seed, cancel=cancel)
    except patience.DealError:
        if not cancelled(cancel):
            raise
    raise patience.DealError(f"no deal of about that ease turned up within the time limit: {game.name} may have none")


def grade(state: patience.State, asked: Grading, cancel: Cancel) -> GradeReply:
    return GradeReply.model_validate(_graded(state, asked, cancel))


def level(state: patience.State, asked: Naming, cancel: Cancel) -> LevelReply:
    found, game = _graded(state, asked, cancel), state.game
    text = level_text(state, found, asked.name or f"{game.name} Level", game=game.id)
    return LevelReply(yaml=text, grade=GradeReply.model_validate(found))


def review(session: patience.Session, cancel: Cancel) -> ReviewReply:
    found = patience.review(session, cancel=cancel)
    moves = {name: move and str(move) for name, move in (("played", found.played), ("better", found.better))}
    return ReviewReply.model_validate({name: getattr(found, name) for name in ReviewReply.model_fields} | moves)


def _graded(state: patience.State, asked: Grading, cancel: Cancel) -> patience.Grade:
    found = patience.grade(state, player=asked.player, plays=asked.plays, seed=asked.seed, cancel=cancel)
    if not found.plays and found.verdict != "loss":
        raise patience.PatienceError("no play was finished within the time limit: use `patience grade`")
    return found


def is_fixed(game: patience.Game) -> bool:
    """Whether its `deal` names every card, as a level's does."""
    return rules_of(game).holds_its_cards


def deal_beyond(game: patience.Game, than: float, step: float, asked: Grading, cancel: Cancel) -> tuple[int, float]:
    """A deal's seed and ease, which differs from `than` the way that `step` does, when measured as a grade is."""
    while not cancelled(cancel):
        try:
            found = deal_of_ease(game, min(1, max(0, than + step)), asked.player, fresh_seed(), cancel)
        except patience.DealError:
            break
        ease = patience.grade(game.deal(found.seed), player=asked.player, plays=asked.plays, seed=asked.seed).ease
        if (ease - than) * step > 0:
            return found.seed, ease
    raise patience.DealError(f"no {'easier' if step > 0 else 'harder'} deal turned up in the time, so this one stays")


def regraded(text: str, game: patience.Game, cancel: Cancel) -> str:
    """A level's text, with a grade that is true of it."""
    return _with_meta(text, current_meta(game.deal(0), cancel))


def as_level(text: str, game: patience.Game, seed: int, cancel: Cancel) -> str:
    """The text with a grade, and with this seed's cards if it left any to the shuffle."""
    state = game.deal(seed)
    if not is_fixed(game):
        text = with_keys(text, {("deal",): " ".join(map(str, state.deal))})
    return _with_meta(text, with_grade(state, _graded(state, Grading(), cancel)))


def exported(game: patience.Game, cancel: Cancel) -> dict[str, Any]:
    state = game.deal(0) if is_fixed(game) else game.deal(cards=winnable(game, None, cancel))
    return patience.export(state, cancel=cancel)


def _with_meta(text: str, new: dict[str, Any]) -> str:
    old = own_keys(text).get("meta") or {}
    if not isinstance(old, dict):
        return with_keys(text, {("meta",): new})
    return with_keys(text, {("meta", key): new.get(key, ABSENT) for key in old | new})

"""The grade in a level's `meta`, and keeping it true of the level's rules and cards."""

import re
from typing import Any

from patience.engine.game import Game, State, cards_of, rules_of
from patience.levels import grading
from patience.solver.budget import Cancel
from patience.spec.writer import variant_data
from patience.survey.identity import code_of, run_id
from patience.survey.plays import PLAYERS

_SHARES = ("ease", "low", "high", "closeness", "forgiveness")
_COUNTS = ("player", "plays", "shortest", "move_limit", "best_score")
_KEYS = (*_SHARES, *_COUNTS, "shortest_proved", "best_score_proved", "stars", "graded_stars", "graded")


def with_grade(state: State, grade: grading.Grade, **about: Any) -> dict[str, Any]:
    """The author's `meta` and a level's keys. What of the author's has no room beside them goes under `own`."""
    meta, own = variant_data(state.game.variant).get("meta", {}), {}
    if not isinstance(meta, dict):
        meta = {"own": meta}
    elif not holds_a_grade(meta):
        own = {key: meta[key] for key in (*about, *_KEYS, "own") if key in meta}
    stars = _authors_stars(meta)
    meta = {key: value for key, value in meta.items() if key not in _KEYS} | about
    meta |= {key: round(share, 3) for key in _SHARES if (share := getattr(grade, key)) is not None}
    meta |= {key: count for key in _COUNTS if (count := getattr(grade, key)) is not None}
    for key in ("shortest", "best_score"):
        if key in meta and not getattr(grade, f"{key}_proved"):
            meta[f"{key}_proved"] = False
    if stars or grade.stars:
        meta |= {"stars": stars or list(grade.stars or ()), "graded_stars": list(grade.stars or ())}
    if own.keys() - {"own"}:
        meta["own"] = own
    return meta | {"graded": _id(state)}


def without_grade(game: Game) -> Any:
    meta: Any = variant_data(game.variant).get("meta")
    if not holds_a_grade(meta):
        return meta
    kept = ("stars",) if _authors_stars(meta) else ()
    return {key: value for key, value in meta.items() if key not in _KEYS or key in kept}


def _authors_stars(meta: dict[str, Any]) -> Any:
    """Those that were changed by hand since the last grade, if any."""
    stars = meta.get("stars")
    return stars if holds_a_grade(meta) and meta.get("graded_stars", stars) != stars else None


def current_meta(state: State, cancel: Cancel = None) -> Any:
    """The game's `meta`, where a grade that was for other rules or cards is measured again."""
    game = state.game
    meta = variant_data(game.variant).get("meta", {})
    if not holds_a_grade(meta) or is_current(meta, state):
        return meta
    if not rules_of(game).holds_its_cards:
        return without_grade(game)
    player = meta["player"]
    if player not in PLAYERS and not re.fullmatch(r"casual:(1|0|0\.\d+)", player):
        player = "casual"  # a file must not be able to run code by naming a player
    grade = grading.grade(state, player=player, cancel=cancel)
    if not grade.plays and grade.verdict != "loss":
        return without_grade(game)
    fresh = with_grade(state, grade)
    return meta if "graded" not in meta and _still_true(meta, fresh, state) else fresh


def is_current(meta: dict[str, Any], state: State) -> bool:
    """Whether its grade was measured on these rules and cards."""
    return meta.get("graded") == _id(state)


def holds_a_grade(meta: Any) -> bool:
    kinds: dict[str, Any] = {"ease": int | float, "low": int | float, "high": int | float, "player": str, "plays": int}
    return isinstance(meta, dict) and all(isinstance(meta.get(key), kind) for key, kind in kinds.items())


def _id(state: State) -> str:
    """The same for a game with these cards as for the level that is written from it."""
    return run_id(state.game, "solver", 0, None, *code_of(state.game), cards=cards_of(state))


def _still_true(old: dict[str, Any], fresh: dict[str, Any], state: State) -> bool:
    """For a level file that does not say what was graded."""
    if any(old.get(key) != fresh.get(key) for key in ("shortest", "best_score")):
        return False
    if state.moves_left is not None and old.get("move_limit") not in range(state.moves_left + 1):
        return False
    return old["player"] != fresh["player"] or bool(old["low"] <= fresh["high"] and fresh["low"] <= old["high"])

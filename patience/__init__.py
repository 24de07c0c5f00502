"""Pairing patience: Pyramid, Triangle and their family. The names here are the public API."""

import importlib
from typing import TYPE_CHECKING

from patience.common.release import VERSION as _VERSION

# Each name is imported when it is first used, so a program waits only for the parts that it needs.
_HOMES = {
    "cards.card": ("Card",),
    "cards.rng": ("Rng",),
    "cards.sets": ("Cards",),
    "catalogue.listing": ("GameInfo", "list_games"),
    "catalogue.loading": ("load", "loads"),
    "engine.edit": ("Edit",),
    "engine.game": ("Game", "State"),
    "engine.move": ("Move", "MoveKind"),
    "engine.notation": ("AmbiguousMove",),
    "engine.status": ("Status",),
    "errors": (
        "DealError",
        "IllegalMove",
        "PatienceError",
        "PluginError",
        "Problem",
        "SaveError",
        "UnreadableMove",
        "VariantError",
    ),
    "levels.campaigns": ("Campaign", "Level", "campaign"),
    "levels.export": ("export",),
    "levels.grading": ("Grade", "grade"),
    "levels.review": ("Review", "review"),
    "levels.tuning": ("Trial", "Tuning", "tune"),
    "plugins.base": ("PlaceId", "Plugin", "PluginOptions"),
    "plugins.ordering": ("hookimpl",),
    "render.prose": ("describe",),
    "render.svg": ("to_svg",),
    "render.text": ("to_text",),
    "rules.drawing": ("Place",),
    "rules.shapes": ("Cell", "Spot"),
    "session.clicks": ("Hit", "Selection", "hit"),
    "session.events": ("Event",),
    "session.progress": ("GoalView",),
    "session.session": ("Session",),
    "session.view": ("Bounds", "CardView", "MoveView", "PlaceView", "View"),
    "solver.scores": ("BestScore", "best_score"),
    "solver.solving": ("Solution", "solve"),
    "solver.winnable": ("deal_winnable",),
    "spec.card_fields": ("Rank", "Suit"),
    "survey.players": ("hint",),
    "survey.rates": ("win_rate",),
    "survey.tally": ("WinRate",),
}


if TYPE_CHECKING:  # PyInstaller follows these imports too
    from patience.cards.card import Card
    from patience.cards.rng import Rng
    from patience.cards.sets import Cards
    from patience.catalogue.listing import GameInfo, list_games
    from patience.catalogue.loading import load, loads
    from patience.engine.edit import Edit
    from patience.engine.game import Game, State
    from patience.engine.move import Move, MoveKind
    from patience.engine.notation import AmbiguousMove
    from patience.engine.status import Status
    from patience.errors import (
        DealError,
        IllegalMove,
        PatienceError,
        PluginError,
        Problem,
        SaveError,
        UnreadableMove,
        VariantError,
    )
    from patience.levels.campaigns import Campaign, Level, campaign
    from patience.levels.export import export
    from patience.levels.grading import Grade, grade
    from patience.levels.review import Review, review
    from patience.levels.tuning import Trial, Tuning, tune
    from patience.plugins.base import PlaceId, Plugin, PluginOptions
    from patience.plugins.ordering import hookimpl
    from patience.render.prose import describe
    from patience.render.svg import to_svg
    from patience.render.text import to_text
    from patience.rules.drawing import Place
    from patience.rules.shapes import Cell, Spot
    from patience.session.clicks import Hit, Selection, hit
    from patience.session.events import Event
    from patience.session.progress import GoalView
    from patience.session.session import Session
    from patience.session.view import Bounds, CardView, MoveView, PlaceView, View
    from patience.solver.scores import BestScore, best_score
    from patience.solver.solving import Solution, solve
    from patience.solver.winnable import deal_winnable
    from patience.spec.card_fields import Rank, Suit
    from patience.survey.players import hint
    from patience.survey.rates import win_rate
    from patience.survey.tally import WinRate
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(importlib.import_module(f"patience.{module}"), name))
        raise AttributeError(f"module 'patience' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__version__ = _VERSION

__all__ = [
    "AmbiguousMove",
    "BestScore",
    "Bounds",
    "Campaign",
    "Card",
    "CardView",
    "Cards",
    "Cell",
    "DealError",
    "Edit",
    "Event",
    "Game",
    "GameInfo",
    "GoalView",
    "Grade",
    "Hit",
    "IllegalMove",
    "Level",
    "Move",
    "MoveKind",
    "MoveView",
    "PatienceError",
    "Place",
    "PlaceId",
    "PlaceView",
    "Plugin",
    "PluginError",
    "PluginOptions",
    "Problem",
    "Rank",
    "Review",
    "Rng",
    "SaveError",
    "Selection",
    "Session",
    "Solution",
    "Spot",
    "State",
    "Status",
    "Suit",
    "Trial",
    "Tuning",
    "UnreadableMove",
    "VariantError",
    "View",
    "WinRate",
    "best_score",
    "campaign",
    "deal_winnable",
    "describe",
    "export",
    "grade",
    "hint",
    "hit",
    "hookimpl",
    "list_games",
    "load",
    "loads",
    "review",
    "solve",
    "to_svg",
    "to_text",
    "tune",
    "win_rate",
]

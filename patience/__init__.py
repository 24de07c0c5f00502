"""Pairing patience: Pyramid, Triangle and their family. The names here are the public API."""

from patience.cards.card import Card
from patience.cards.rng import Rng
from patience.cards.sets import Cards
from patience.catalogue.listing import GameInfo, list_games
from patience.catalogue.loading import load, loads
from patience.common.release import VERSION as _VERSION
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
from patience.plugins.base import PlaceId, Plugin, PluginOptions, hookimpl
from patience.render.prose import describe
from patience.render.svg import to_svg
from patience.render.text import to_text
from patience.rules.drawing import Place
from patience.rules.shapes import Cell, Spot
from patience.session.clicks import Hit, Selection, hit
from patience.session.events import Event
from patience.session.session import Session
from patience.session.view import CardView, MoveView, PlaceView, View
from patience.solver.scores import BestScore, best_score
from patience.solver.solving import Solution, solve, warm_up
from patience.solver.winnable import deal_winnable
from patience.spec.card_fields import Rank, Suit
from patience.survey.players import hint
from patience.survey.rates import win_rate
from patience.survey.tally import WinRate

__version__ = _VERSION

__all__ = [
    "AmbiguousMove",
    "BestScore",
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
    "warm_up",
    "win_rate",
]

"""All that later layers know of a game."""

from collections.abc import Mapping
from dataclasses import dataclass

from patience.rules.additions import PlayHooks, Sentence
from patience.rules.deck import DeckRules
from patience.rules.drawing import Room
from patience.rules.gaps import GapRules
from patience.rules.goal import Goal
from patience.rules.layout import Layout
from patience.rules.matching import Matching
from patience.rules.stock import StockRules


@dataclass(frozen=True, slots=True, eq=False)
class Ruleset:
    """Equal only to itself, so tables worked out from it can be cached: a twin may have other plugin code behind it."""

    deck: DeckRules
    layout: Layout
    rooms: tuple[Room, ...]  # by pile
    matching: Matching
    stock: StockRules
    gaps: GapRules
    goal: Goal
    hooks: PlayHooks
    sentences: tuple[Sentence, ...]  # the plugins' own
    features: Mapping[str, str]

"""All that later layers know of a game."""

from collections.abc import Mapping

from patience.common.records import record
from patience.rules.additions import PlayHooks, Sentence
from patience.rules.clauses import MatchRule
from patience.rules.deck import DeckRules
from patience.rules.drawing import Room
from patience.rules.forced import ForcedRule
from patience.rules.gaps import GapRules
from patience.rules.goal import Goal
from patience.rules.layout import Layout
from patience.rules.matching import Matching
from patience.rules.scoring import ScoreRules
from patience.rules.shifts import GatherRules, ShiftRule
from patience.rules.stock import StockRules
from patience.rules.supply import Entry
from patience.rules.tokens import TokenRule


@record
class Ruleset:
    """Equal only to itself, so tables worked out from it can be cached: a twin may have other plugin code behind it."""

    deck: DeckRules
    supply: tuple[Entry, ...]
    named: Mapping[int, int]  # the faces that `deal` fixes, by index
    layout: Layout
    rooms: tuple[Room, ...]  # by pile
    clauses: tuple[MatchRule, ...]  # as the variant lists them, then the plugins' groups
    matching: Matching  # of those whose cards all leave
    onto: Matching | None  # of those that count the discard's top card
    onto_top: tuple[Matching, ...]  # by that card's face: of those among them whose `top` it is in
    lower: Matching | None  # of those whose lower card leaves
    shifts: tuple[ShiftRule, ...]  # as the variant lists them, then that of `gather`
    gather: GatherRules
    forced: tuple[ForcedRule, ...]
    stock: StockRules
    gaps: GapRules
    goal: Goal
    scoring: ScoreRules
    tokens: tuple[TokenRule, ...]
    counts: bool  # whether moves add to the tally
    hooks: PlayHooks
    sentences: tuple[Sentence, ...]  # the plugins' own
    features: Mapping[str, str]

    @property
    def every_clause(self) -> list[MatchRule]:
        """With those that shifts go `onto`."""
        return [*self.clauses, *(shift.clause for shift in self.shifts if shift.clause)]

    @property
    def by_place(self) -> bool:
        """Whether a clause minds where its cards lie."""
        return any(rule.places != "anywhere" for rule in self.clauses)

    @property
    def cards_shift(self) -> bool:
        """Whether a move may name a place to go to."""
        return bool(self.shifts or self.hooks.moves)

    @property
    def holds_its_cards(self) -> bool:
        """Whether every seed gives the same deal, as in a level."""
        return len(self.named) >= self.layout.card_count

    @property
    def discard_in_play(self) -> bool:
        """Whether the player needs to see the discard's top card."""
        return bool(self.onto) or self.layout.discard in self.stock.dealt_to

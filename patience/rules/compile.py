"""Variant -> Ruleset, or the reasons why not."""

from patience.rules.additions import Additions, PlayHooks
from patience.rules.deck import compile_deck
from patience.rules.drawing import arrange
from patience.rules.features import features_of
from patience.rules.gaps import compile_gaps
from patience.rules.goal import compile_goal
from patience.rules.layout import compile_layout
from patience.rules.matching import compile_matching
from patience.rules.ruleset import Ruleset
from patience.rules.stock import compile_stock
from patience.spec.models import Variant
from patience.spec.tree import Finding


def compile_rules(variant: Variant, plugins: Additions, findings: list[Finding]) -> Ruleset | None:
    """None if `findings` has gained the reason why there can be no such game."""
    deck = compile_deck(variant.deck)
    layout = compile_layout(variant, len(deck.cards), plugins, findings)
    if layout is None:
        return None
    stock = compile_stock(variant, layout)
    forbids = plugins.forbids if plugins.implementers["patience_match"] else None
    matching = compile_matching([*variant.match, *plugins.clauses()], deck, layout, stock, forbids, findings)
    if matching is None:
        return None
    return Ruleset(
        deck,
        layout,
        arrange(layout, stock),
        matching,
        stock,
        compile_gaps(variant.gaps, layout),
        compile_goal(variant.win, layout),
        PlayHooks(*(plugins.implementers[f"patience_{step}"] for step in PlayHooks.__match_args__)),
        tuple(plugins.sentences()),
        features_of(variant, layout, plugins.implementers),
    )

"""Variant -> Ruleset, or the reasons why not."""

from functools import partial

from patience.rules.additions import Additions, PlayHooks
from patience.rules.complete import Whole
from patience.rules.deal import compile_deal
from patience.rules.deck import compile_deck
from patience.rules.drawing import arrange
from patience.rules.features import features_of
from patience.rules.gaps import compile_gaps
from patience.rules.goal import compile_goal
from patience.rules.layout import compile_layout, with_layers
from patience.rules.matching import compile_clauses, compile_matching
from patience.rules.ruleset import Ruleset
from patience.rules.scoring import compile_scoring
from patience.rules.shifts import compile_gather, compile_shifts, gathering_shift
from patience.rules.stock import compile_stock
from patience.spec.tree import Finding


def compile_rules(whole: Whole, plugins: Additions, findings: list[Finding]) -> Ruleset | None:
    """None if `findings` has gained the reason why there can be no such game."""
    variant = whole.variant
    deck = compile_deck(variant.deck)
    layout = compile_layout(whole, len(deck.contents), findings)
    if layout is None:
        return None
    stock = compile_stock(variant, layout, findings)
    if len({figure.layer for figure in layout.figures}) > 1:
        layout = with_layers(layout, [room.box() for room in arrange(layout, stock)])
    clauses = compile_clauses([*variant.match, *plugins.clauses()], deck, layout, stock, findings)
    if clauses is None:
        return None
    forbids = partial(plugins.forbids, deck.alphabet) if plugins.implementers["patience_match"] else None
    by_effect = {effect: [rule for rule in clauses if rule.effect == effect] for effect in ("leave", "onto", "lower")}
    tables = {
        effect: compile_matching(rules, deck, layout, stock, forbids)
        for effect, rules in by_effect.items()
        if rules or effect == "leave"
    }
    goal = compile_goal(variant.win, deck, layout, findings)
    hooks = PlayHooks(*(plugins.implementers[f"patience_{step}"] for step in PlayHooks.__match_args__))
    shifts = compile_shifts(variant.shifts, deck, layout, findings)
    gather = compile_gather(variant.gather, deck, layout, findings)
    return Ruleset(
        deck,
        compile_deal(variant.deal, deck, layout, stock, findings),
        layout,
        arrange(layout, stock),
        clauses,
        tables["leave"],
        tables.get("onto"),
        tables.get("lower"),
        shifts + gathering_shift(gather, deck, layout),
        gather,
        stock,
        compile_gaps(variant.gaps, layout),
        goal,
        compile_scoring(variant.scoring, deck, layout),
        variant.scoring is not None or goal.within is not None,
        hooks,
        tuple(plugins.sentences()),
        features_of(variant, layout, plugins.implementers),
    )

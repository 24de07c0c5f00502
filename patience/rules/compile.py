"""Variant -> Ruleset, or the reasons why not."""

from functools import cache, partial

from patience.rules.additions import Additions, PlayHooks
from patience.rules.clauses import MatchRule
from patience.rules.complete import Whole
from patience.rules.deal import compile_deal
from patience.rules.deck import compile_deck, widened
from patience.rules.drawing import arrange
from patience.rules.features import features_of
from patience.rules.forced import compile_forced
from patience.rules.gaps import compile_gaps
from patience.rules.goal import compile_goal
from patience.rules.layout import compile_layout, with_layers, with_named_covers
from patience.rules.matching import Matching, compile_clauses, compile_matching
from patience.rules.ruleset import Ruleset
from patience.rules.scoring import compile_scoring
from patience.rules.shifts import compile_gather, compile_shifts, gathering_shift
from patience.rules.stock import compile_stock
from patience.rules.supply import compile_supply
from patience.rules.tokens import compile_tokens, with_turned_cards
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
    layout = with_named_covers(layout, variant, findings)
    if supply := compile_supply(variant, deck, layout, findings):
        deck = widened(deck, (face for entry in supply for face in entry.faces for _ in entry.cards))
    deck = with_turned_cards(deck, variant.tokens or {})
    clauses = compile_clauses([*variant.match, *plugins.clauses()], deck, layout, stock, findings)
    if clauses is None:
        return None
    forbids = partial(plugins.forbids, deck.alphabet) if plugins.implementers["patience_match"] else None
    by_effect = {effect: [rule for rule in clauses if rule.effect == effect] for effect in ("leave", "onto", "lower")}

    @cache
    def table(*rules: MatchRule) -> Matching:
        return compile_matching(rules, deck, layout, stock, forbids)

    onto = by_effect["onto"]
    tops = range(len(deck.faces) if onto else 0)
    goal = compile_goal(variant.win, deck, layout, findings)
    hooks = PlayHooks(*(plugins.implementers[f"patience_{step}"] for step in PlayHooks.__match_args__))
    shifts = compile_shifts(variant.shifts, deck, layout, findings)
    gather = compile_gather(variant.gather, deck, layout, findings)
    return Ruleset(
        deck,
        supply,
        compile_deal(variant.deal, deck, layout, stock, supply, findings),
        layout,
        arrange(layout, stock),
        clauses,
        table(*by_effect["leave"]),
        table(*onto) if onto else None,
        tuple(table(*[rule for rule in onto if rule.top is None or face in rule.top | deck.wild]) for face in tops),
        table(*by_effect["lower"]) if by_effect["lower"] else None,
        shifts + gathering_shift(gather, deck, layout),
        gather,
        compile_forced(variant.forced or (), deck),
        stock,
        compile_gaps(variant.gaps, layout),
        goal,
        compile_scoring(variant.scoring, deck, layout),
        compile_tokens(variant.tokens or {}, deck, layout, supply, findings),
        variant.scoring is not None or goal.within is not None,
        hooks,
        tuple(plugins.sentences()),
        features_of(variant, layout, plugins.implementers),
    )

"""Warnings of keys that can have no effect."""

from collections.abc import Iterator
from itertools import chain, combinations

from patience.rules.clauses import compile_clause
from patience.rules.layout import shapes_of
from patience.rules.ruleset import Ruleset
from patience.spec.models import Variant
from patience.spec.section import Section
from patience.spec.shapes import Piles
from patience.spec.tree import Finding, Path

_Idle = Iterator[tuple[Path, str]]


def idle_options(variant: Variant, rules: Ruleset) -> Iterator[Finding]:
    for path, reason in chain(*(part(variant, rules) for part in (_stock, _deck, _shapes, _clauses))):
        subject = "shape" if path[0] in ("tableau", "reserve") else "clause"
        subject = f"`{path[-1]}`" if isinstance(path[-1], str) else f"this {subject}"
        yield Finding(path, f"{subject} has no effect: {reason}", warning=True, at_key=True)
    drawn = [(pile, room) for pile, room in zip(rules.layout.piles, rules.rooms, strict=True) if pile.figure >= 0]
    for (lower, one), (upper, other) in combinations(drawn, 2):
        layered = rules.layout.figures[lower.figure].layer != rules.layout.figures[upper.figure].layer
        in_column = lower.figure < upper.figure and not layered and abs(one.place.x - other.place.x) < 0.99
        if in_column and one.place.y < other.extent()[1] - 0.01 and other.place.y < one.extent()[1] - 0.01:
            message = f"{upper.id} lies on {lower.id} without covering it: move its shape with `at`"
            yield Finding((upper.zone,), message, warning=True)
            break


def _set(path: Path, section: Section, reason: str, *keys: str) -> _Idle:
    for key in section.changed(*keys):
        yield (*path, key), reason


def _stock(variant: Variant, rules: Ruleset) -> _Idle:
    no_stock = "the layout takes every card, so there is no stock"
    if not rules.stock.cards:
        yield from _set(("stock",), variant.stock, no_stock, "draw", "redeals", "open", "opening_draw")
        if {"stock", "waste"} & {*rules.gaps.steps}:
            yield ("gaps", "steps"), no_stock
    elif not rules.stock.dealt_to:
        yield from _set(("stock",), variant.stock, "the stock is never drawn", "draw", "redeals", "opening_draw")
    if not rules.layout.wastes:
        yield from _set(("waste",), variant.waste, "this game has no waste")


def _deck(variant: Variant, rules: Ruleset) -> _Idle:
    if not any(
        rule.kind == "sum" or rule.effect == "lower"
        for rule in (*rules.clauses, *filter(None, (s.clause for s in rules.shifts)))
    ):
        yield from _set(("deck",), variant.deck, "only a `sum` uses values", "values")
    elif absent := [rank for rank in variant.deck.values if rank not in variant.deck.ranks]:
        yield ("deck", "values", absent[0]), "the deck has no such rank"


def _shapes(variant: Variant, rules: Ruleset) -> _Idle:
    for number, (zone, path, shape) in enumerate(shapes_of(variant)):
        piles, keys = rules.layout.of_figure(number), type(shape).model_fields
        deep, dealt_on = any(pile.dealt > 1 for pile in piles), zone == rules.stock.onto
        if not deep and not any(pile.covers for pile in piles):
            yield from _set(path, shape, "no card of this shape is covered", "face_down")
            if "pair_with_cover" in keys and not (dealt_on or rules.hooks or rules.shifts):
                yield from _set(path, shape, "no card of this shape is covered", "pair_with_cover")
        elif shape.face_down and "pair_with_cover" in keys and not dealt_on and not rules.gaps.steps:
            yield from _set(path, shape, "a covered card lies face down here, so it cannot pair", "pair_with_cover")
        if "distinct_ranks" in keys and not deep:
            yield from _set(path, shape, "no pile has two cards", "distinct_ranks")
        if "free_when" in keys and all(len(pile.covers) < 2 for pile in piles):
            yield from _set(path, shape, "no card has two covers", "free_when")
        fed = (
            dealt_on
            or any(rules.layout.piles[n].figure == number for s in rules.shifts for n in s.targets)
            or rules.hooks.move_cards
            or (zone == "tableau" and rules.gaps.steps)
        )
        if not fed and not any(pile.dealt for pile in piles):
            yield (*path, "cards") if isinstance(shape, Piles) else path, "no card can ever get to these empty places"


def _clauses(variant: Variant, rules: Ruleset) -> _Idle:
    piles = rules.layout.piles
    for number, (clause, rule) in enumerate(zip(variant.match, rules.clauses, strict=False)):
        path = ("match", number)
        if not (clause.sum or clause.same):
            yield from _set(path, clause, "only `sum` and `same` take a size", "size")
        if not (clause.apart or clause.run):
            yield from _set(path, clause, "only `apart` and `run` wrap", "wrap")
        elif rule.wrap and rule.groups:
            unwrapped = compile_clause(clause.model_copy(update={"wrap": False}), rules.deck, len(rules.deck.cards))
            if unwrapped.groups == rule.groups:
                yield (*path, "wrap"), "the ranks go round from king to ace, and no group here passes that corner"
        if rule.groups and all(len(group) == 1 for group in rule.groups) and not rule.flushes:
            yield from _set(path, clause, "these cards leave alone", "suits", "places")
        elif not rule.ways(rules.deck).total() or rule.suits == {"same", "different"}:
            yield path, "no cards that can be free together fit it"
        elif rule.places == "touching" and not any(pile.touches[1:] or pile.pair_with_cover for pile in piles):
            yield path, "no two places touch, as they lie over 1.25 cards apart"

"""Warnings of keys that can have no effect."""

from collections.abc import Iterator
from itertools import chain, islice

from patience.cards.card import RANKS
from patience.cards.sets import Cards
from patience.common.words import counted, listed, quoted
from patience.rules import bounds
from patience.rules.clauses import MatchRule, compile_clause
from patience.rules.deck import faces_in
from patience.rules.layout import Pile
from patience.rules.matching import pair_table
from patience.rules.overlap import Box, pairs_in_reach
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import shapes_of
from patience.spec.models import Variant
from patience.spec.moves import Clause
from patience.spec.section import Section
from patience.spec.shapes import Free, Picture, Piles, Shape
from patience.spec.tree import Finding, Path

_Idle = Iterator[tuple[Path, str]]
_SUBJECTS = {
    "tableau": "shape",
    "reserve": "shape",
    "match": "clause",
    "shifts": "shift",
    "forced": "rule",
    "stock": "number",
    "scoring": "number",
}
_ABSENT = "the deck has no such card"


class _Own(str):
    """A whole message, where only a part of a key is idle."""

    __slots__ = ()


def idle_options(variant: Variant, rules: Ruleset) -> Iterator[Finding]:
    parts = _stock, _deck, _shapes, _clauses, _shifts, _forced, _win, _scoring
    for path, reason in chain(*(part(variant, rules) for part in parts)):
        subject = f"`{path[-1]}`" if isinstance(path[-1], str) else f"this {_SUBJECTS[str(path[0])]}"
        message = reason if isinstance(reason, _Own) else f"{subject} has no effect: {reason}"
        yield Finding(path, message, warning=True, at_key=True)
    yield from islice(_shapes_in_a_heap(rules), 1)
    for number, (_, path, shape) in enumerate(shapes_of(variant)):
        if isinstance(shape, Free):
            yield from islice(_spots_in_a_heap(path, shape, rules.layout.of_figure(number)), 1)


def _shapes_in_a_heap(rules: Ruleset) -> Iterator[Finding]:
    drawn = [(pile, room.box()) for pile, room in zip(rules.layout.piles, rules.rooms, strict=True) if pile.figure >= 0]
    layers = [figure.layer for figure in rules.layout.figures]
    for first, second in pairs_in_reach([box for _, box in drawn]):
        (lower, one), (upper, other) = drawn[first], drawn[second]
        if lower.figure < upper.figure and layers[lower.figure] == layers[upper.figure] and one.overlaps(other):
            message = f"{upper.id} lies on {lower.id} without covering it: move its shape with `at`"
            yield Finding((upper.zone,), message, warning=True)


def _spots_in_a_heap(path: Path, shape: Free, piles: list[Pile]) -> Iterator[Finding]:
    spots, boxes = shape.spots, [Box(*spot.at, spot.angle) for spot in shape.spots]
    for lower, upper in pairs_in_reach(boxes):
        named = spots[lower].covered_by is not None or spots[upper].covered_by is not None
        level = spots[lower].layer == spots[upper].layer
        if lower < upper and level and not named and boxes[lower].overlaps(boxes[upper]):
            message = f"{piles[upper].id} lies on {piles[lower].id} without covering it: move it, or raise its `layer`"
            yield Finding((*path, "spots", upper), message, warning=True)


def _set(path: Path, section: Section, reason: str, *keys: str) -> _Idle:
    for key in section.changed(*keys):
        yield (*path, key), reason


def _stock(variant: Variant, rules: Ruleset) -> _Idle:
    stock, given = rules.stock, variant.stock
    no_stock = f"{'`cards` is 0' if given.cards == 0 else 'the layout takes every card'}, so there is no stock"
    if not stock.size:
        yield from _set(("stock",), given, no_stock, "draw", "redeals", "open", "opening_draw", "shuffle")
        yield from _set(("stock",), given, no_stock, "last_cards", "spare")
        if given.deal_to == "discard":
            yield ("stock", "deal_to"), no_stock
        if {"stock", "waste"} & {*rules.gaps.steps}:
            yield ("gaps", "steps"), no_stock
    elif not stock.dealt_to:
        yield from _set(("stock",), given, "the stock is never drawn", "draw", "redeals", "opening_draw", "shuffle")
    elif stock.redeals is not None and not (rules.hooks.move_cards or any(token.redeals for token in rules.tokens)):
        if not stock.redeals:
            yield from _set(("stock",), given, "the stock is never redealt", "shuffle")
        if len(stock.draws) > stock.redeals + 1:
            has = counted(stock.redeals, "redeal") if stock.redeals else "no redeal"
            yield ("stock", "draw", stock.redeals + 1), f"the game has {has}, so that pass never comes"
    if given.cards is not None and given.cards > stock.size:
        yield ("stock", "cards"), f"the layout leaves {f'only {stock.size}' if stock.size else 'none'}"
    if not rules.layout.wastes:
        yield from _set(("waste",), variant.waste, "this game has no waste")


def _deck(variant: Variant, rules: Ruleset) -> _Idle:
    deck, given, clauses = rules.deck, variant.deck, rules.every_clause
    if not any(rule.kind == "sum" or rule.effect == "lower" for rule in clauses):
        yield from _set(("deck",), given, "only a `sum` uses values", "values")
    elif absent := [rank for rank in given.values if RANKS.index(rank) not in deck.ranks]:
        yield ("deck", "values", absent[0]), "the deck has no such rank"
    if given.wild is not None and not deck.wild and (given.wild or not deck.jokers):
        yield ("deck", "wild"), _ABSENT if given.wild else "without `jokers`, no card is wild anyway"
    elif given.wild and not any(map(_joins_cards, clauses)):
        yield ("deck", "wild"), "a wild card stands for another only in a group of two or more"
    if not given.faces:
        yield from _set(("deck",), given, "playing cards are always drawn as cards", "look")
    for key in given.labels:
        if not any(key in deck.alphabet.names[face] for face in deck.possible):
            yield ("deck", "labels", key), _Own(f"the label {quoted(given.labels[key])} has no effect: {_ABSENT}")


def _joins_cards(rule: MatchRule) -> bool:
    return bool(rule.flushes) or any(len(group) > 1 for group in rule.groups)


def _narrowing(path: Path, cards: Cards | None, rules: Ruleset) -> _Idle:
    if cards is not None and faces_in(rules.deck, cards).issuperset(rules.deck.possible):
        yield (*path, "cards"), "it names every card of the deck"


def _shapes(variant: Variant, rules: Ruleset) -> _Idle:
    for number, (zone, path, shape) in enumerate(shapes_of(variant)):
        piles, keys = rules.layout.of_figure(number), type(shape).model_fields
        deep, dealt_on = any(pile.dealt > 1 for pile in piles), zone == rules.stock.onto
        if not deep and not any(pile.covers for pile in piles):
            yield from _set(path, shape, "no card of this shape is covered", "face_down")
            if isinstance(shape, Picture) and not shape.layer and piles[-1].row:
                yield (*path, "picture"), _Own(f"no card of this picture covers another: {_why_flat(shape)}")
            if "pair_with_cover" in keys and not (dealt_on or rules.hooks or rules.shifts):
                yield from _set(path, shape, "no card of this shape is covered", "pair_with_cover")
        elif shape.face_down and "pair_with_cover" in keys and not dealt_on and not rules.gaps.steps:
            yield from _set(path, shape, "a covered card lies face down here, so it cannot pair", "pair_with_cover")
        if "distinct_ranks" in keys and not deep:
            yield from _set(path, shape, "no pile has two cards", "distinct_ranks")
        if "free_when" in keys and all(len(pile.covers) < 2 for pile in piles):
            yield from _set(path, shape, "no card has two covers", "free_when")
        if isinstance(shape, Free) and shape.open_side and not any(pile.left for pile in piles):
            why = "no spot has a neighbour exactly one card's width to its left, and another to its right"
            yield (*path, "open_side"), why
        yield from _layers(path, shape, number, rules)
        if not (dealt_on or rules.hooks.move_cards or (zone == "tableau" and rules.gaps.steps)):
            targets = {
                rules.layout.ids[target] for shift in rules.shifts for target in shift.targets if shift.onto_empty
            }
            targets |= {rules.layout.ids[pile] for pile in rules.stock.feeds}
            dead = [pile.id for pile in piles if pile.id not in targets]
            if dead and not any(pile.dealt for pile in piles):
                where = (*path, "cards") if isinstance(shape, Piles) else path
                if len(dead) == len(piles):
                    yield where, "no card can ever get to these empty places"
                else:
                    message = f"no card can ever get to {listed(dead, most=4)}: name more places in `to`, or have fewer"
                    yield path, _Own(message)


def _why_flat(shape: Picture) -> str:
    if "." in shape.picture.splitlines():
        return "take out the blank lines between its rows"
    return "a card overlaps those of the next row that are at most one column to its left or right"


def _layers(path: Path, shape: Shape, figure: int, rules: Ruleset) -> _Idle:
    """Of spots with the same fault, only the first is named."""
    everywhere, piles = rules.layout.piles, rules.layout.of_figure(figure)
    crossings = {(pile.figure, everywhere[cover].figure) for pile in everywhere for cover in pile.covers}
    if shape.layer and not any(figure in pair for pair in crossings if pair[0] != pair[1]):
        yield (*path, "layer"), "this shape overlaps none on another layer"
    bare = [number for number, pile in enumerate(piles) if not pile.covers]
    if isinstance(shape, Picture) and not shape.face_down and (down := [n for n in bare if piles[n].face_down]):
        yield (*path, "picture"), _Own(f"the `x` of {piles[down[0]].id} has no effect: nothing covers that card")
    if isinstance(shape, Free):
        for number in [number for number in bare if shape.spots[number].face_down][:1]:
            yield (*path, "spots", number, "face_down"), f"nothing covers {piles[number].id}, so it lies face up"
        covering = {everywhere[cover].id for pile in everywhere for cover in pile.covers}
        # With `open_side`, a layer also says which spots are neighbours.
        covering |= {pile.id for pile in piles if shape.open_side or pile.lies_under is not None}
        lowest = min(spot.layer for spot in shape.spots)
        for number in [n for n in bare if shape.spots[n].layer > lowest and piles[n].id not in covering][:1]:
            yield (*path, "spots", number, "layer"), f"{piles[number].id} overlaps no spot of another layer"


def _clauses(variant: Variant, rules: Ruleset) -> _Idle:
    piles = rules.layout.piles
    for number, (clause, rule) in enumerate(zip(variant.match, rules.clauses, strict=False)):
        path = ("match", number)
        yield from _clause_keys(path, clause, rule, rules)
        if rule.groups and not _joins_cards(rule) and rule.ways(rules.deck).total():
            yield from _set(path, clause, "these cards leave alone", "suits", "places")
        elif not rule.ways(rules.deck).total() or rule.suits == {"same", "different"} or _no_pair(clause, rule, rules):
            yield path, "no cards that can be free together fit it"
        elif rule.effect == "lower" and all(len(_values(group, rules)) == 1 for group in rule.groups):
            yield path, "its cards are always of equal value, so neither is the lower"
        elif rule.places == "touching" and not any(pile.touches[1:] or pile.pair_with_cover for pile in piles):
            yield path, "no two places touch, as they lie over 1.25 cards apart"


def _values(ranks: tuple[int, ...], rules: Ruleset) -> set[object]:
    return {face.value for face in rules.deck.faces if face.rank in ranks}


def _no_pair(clause: Clause, rule: MatchRule, rules: Ruleset) -> bool:
    """Ranks alone may promise a pair that the very cards do not keep."""
    return rule.by_face and clause.takes() == 2 and not any(pair_table(clause, rules.deck)[1])


def _clause_keys(path: Path, clause: Clause, rule: MatchRule, rules: Ruleset) -> _Idle:
    yield from _narrowing(path, clause.cards, rules)
    if rule.top is not None and (rule.top | rules.deck.wild).issuperset(rules.deck.possible):
        yield (*path, "top"), "it names every card of the deck"
    if not (clause.sum or clause.same):
        yield from _set(path, clause, "only `sum` and `same` take a size", "size")
    if not (clause.apart or clause.run):
        yield from _set(path, clause, "only `apart` and `run` wrap", "wrap")
    elif rule.wrap and rule.groups:
        unwrapped = compile_clause(clause.model_copy(update={"wrap": False}), rules.deck, len(rules.deck.possible))
        if unwrapped.groups == rule.groups:
            corner = "king to ace" if rules.deck.alphabet.playing else "the last to the first"
            yield (*path, "wrap"), f"the ranks go round from {corner}, and no group here passes that corner"


def _shifts(variant: Variant, rules: Ruleset) -> _Idle:
    layout, stock = rules.layout, rules.stock
    filled = {number for number, pile in enumerate(layout.piles) if pile.dealt} | {*stock.feeds}
    filled |= {*(rules.gaps.refilled if rules.gaps.steps else ())}
    filled |= {*(range(layout.discard) if rules.hooks.move_cards else ())}
    filled |= {target for shift in rules.shifts if shift.onto_empty for target in shift.targets}
    free = {pile for pile in filled if layout.piles[pile].matches and (pile != layout.stock or stock.open)}
    for number, (shift, rule) in enumerate(zip(variant.shifts, rules.shifts, strict=False)):
        path, sources = ("shifts", number), rule.sources & free
        yield from _narrowing(path, shift.cards, rules)
        if rule.clause and isinstance(shift.onto, Clause):
            yield from _clause_keys((*path, "onto"), shift.onto, rule.clause, rules)
        if not rule.targets:
            yield path, f"this game has no {listed(shift.to, 'or')}"
        elif not sources:
            yield path, "no card is ever free where it comes `from`"
        elif len(sources | {*rule.targets}) == 1:
            yield path, "it leads from a place to the same one"
        elif not rule.faces:
            yield path, "the deck has none of its `cards`"
        elif rule.clause and not (free & {*rule.targets} and any(rule.onto[face] for face in rule.faces)):
            yield path, "no card that may move ever finds one to go `onto`"


def _forced(variant: Variant, rules: Ruleset) -> _Idle:
    drawn = rules.stock.feeds or rules.gaps.on_stock or rules.hooks.move_cards
    for number, rule in enumerate(rules.forced):
        waiting = {"remove": rule.alone is not None, "shift": rules.cards_shift, "stock": drawn}
        lone = rules.onto or rules.lower or rules.hooks.moves or any(rules.matching.alone[f] for f in rule.alone or ())
        if rule.alone is not None and not (rule.alone and lone):
            yield ("forced", number), "none of these cards ever leaves alone"
        elif not any(waiting.get(kind) for kind in rule.before):
            yield ("forced", number), "the game has no other move that it could come before"


def _win(variant: Variant, rules: Ruleset) -> _Idle:
    points, goal = rules.scoring, rules.goal
    if not goal.to_clear:
        yield from _set(("win",), variant.win, "nothing has to be cleared", "leave")
    steps = points.removal, points.streak, points.draw, points.redeal, points.shift, *(row for _, row in points.rows)
    by_others = rules.hooks.move_cards or rules.hooks.score or rules.tokens
    falls = min(*steps, points.card + min(points.by_face)) < 0 or by_others
    if goal.score is not None and goal.score <= 0 and not falls:
        yield ("win", "score"), "the score starts at 0, and never falls"


def _scoring(variant: Variant, rules: Ruleset) -> _Idle:
    path, given, stock, points = ("scoring",), variant.scoring, rules.stock, rules.scoring
    if given is None:
        return
    if not (stock.feeds or rules.gaps.on_stock or rules.hooks.move_cards):
        yield from _set(path, given, "the stock is never drawn", "draw")
    if not ((stock.dealt_to and (stock.redeals != 0 or rules.tokens)) or rules.hooks.move_cards):
        yield from _set(path, given, "the stock is never redealt", "redeal")
    if not rules.cards_shift:
        yield from _set(path, given, "this game has no `shifts`", "shift")
    if not stock.size or (rules.layout.stock in rules.goal.to_clear and not rules.hooks.won):
        why = "the win needs the stock empty" if stock.size else "this game has no stock"
        yield from _set(path, given, why, "left_in_stock")
    if any(given.rows[len(points.rows) :]):
        yield (*path, "rows", len(points.rows)), f"the tableau has only {counted(len(points.rows), 'row')}"
    removable = bounds.removable(rules)
    for name, (faces, _) in zip(given.cards, points.card_sets, strict=True):
        if faces.isdisjoint(rules.deck.possible):
            yield (*path, "cards", name), _ABSENT
        elif faces.isdisjoint(removable) and not rules.tokens:
            yield (*path, "cards", name), "no such card can be removed"

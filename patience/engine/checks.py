"""What is wrong, or pointless, in a variant whose every key is well formed."""

from collections.abc import Iterator
from itertools import chain, combinations

from patience.cards.card import FACES, RANK_PLURALS, RANKS
from patience.common.words import counted, listed
from patience.engine.clauses import ranks_of, sizes_of, suits_of
from patience.engine.dealing import opening
from patience.engine.rules import Rules
from patience.spec.models import Clause, Overlapping, Section, Shape, Variant
from patience.spec.tree import Finding, Path


def conflicts(variant: Variant) -> Iterator[Finding]:
    gaps = variant.gaps
    if gaps.when == "on-stock" and variant.deal_to != "none":
        yield Finding(
            ("gaps", "when"),
            f"`when: on-stock` and `deal_to: {variant.deal_to}` are two stock actions: set `stock: {{deal_to: none}}`",
        )
    if gaps.changed() and not gaps.steps:
        yield Finding(("gaps",), "`gaps` needs `steps`, such as `[slide, stock]`")
    if "waste" in gaps.steps and variant.deal_to != "waste":
        yield Finding(("gaps", "steps"), "gaps fill from a waste that this game lacks: set `stock: {deal_to: waste}`")
    for shape in variant.tableau:
        if isinstance(shape, Overlapping):
            yield from _needs_open_places(variant, f"a {shape.shape}")
            break


def _needs_open_places(variant: Variant, what: str) -> Iterator[Finding]:
    if {"slide", "slide-up"} & {*variant.gaps.steps}:
        yield Finding(("gaps", "steps"), f"the cards of {what} overlap, so they cannot slide: use a `grid` or `piles`")
    if variant.deal_to == "tableau":
        yield Finding(("stock", "deal_to"), f"a row cannot be dealt onto {what}, whose cards overlap: use `piles`")


def unwinnable(rules: Rules) -> Iterator[Finding]:
    variant, hooks = rules.variant, rules.hooks
    shapes = variant.tableau
    if any(rules.piles[n].covers for n in rules.tableau) and not any(isinstance(s, Overlapping) for s in shapes):
        yield from _needs_open_places(variant, "this shape")
    if rules.cleared(opening(rules)):
        zones = listed(variant.win.clear)
        state = f"within the {rules.leave} that `leave` allows" if rules.leave else "empty"
        yield Finding(("win",), f"the game is won at the deal, with the {zones} already {state}: change `win`")
    if hooks.moves or hooks.apply or hooks.after_move or hooks.won:
        return  # a plugin may remove cards, or win, in ways that no table shows
    if not rules.matching.clauses:
        yield Finding(("match",), "the variant needs `match`, to say which cards leave: try `match: [{sum: 13}]`")
        return
    stuck = never_leave(rules)
    if len(stuck) > rules.leave and {"tableau", "reserve", "waste"} & {*variant.win.clear}:
        ranks = [rank for n, rank in enumerate(RANKS) if any(face >> 2 == n for face in stuck)]
        whole = len(stuck) == len(ranks) * variant.deck.count * len(variant.deck.suits)
        names = listed([RANK_PLURALS[rank] for rank in ranks] if whole else sorted({FACES[f] for f in stuck}), most=8)
        fix = "add a clause for them, or set `win: {leave: ...}`"
        yield Finding(("match",), f"{names} can never leave, though the win needs it: {fix}", warning=True)
    if rules.has_stock and not (rules.dealt_to or rules.open_stock or "stock" in rules.gap_steps):
        left = counted(rules.piles[rules.stock].dealt, "card")
        if "stock" in variant.win.clear:
            message = f"the stock's {left} can never come out, though the win needs it: set `deal_to`, or `gaps`"
            yield Finding(("stock", "deal_to"), message, warning=True)


def never_leave(rules: Rules) -> list[int]:
    matching = rules.matching
    in_large = {rank for family in matching.families for parts in family.groups.values() for rank, _ in parts}
    in_large |= {rank for family in matching.families for ranks, _ in family.flushes for rank in ranks}
    return [f for f in rules.deck if not (matching.alone[f] or any(matching.pairs[f]) or f >> 2 in in_large)]


def idle_options(rules: Rules) -> Iterator[Finding]:
    for path, reason in chain(_idle_stock(rules), _idle_shapes(rules), _idle_clauses(rules)):
        subject = f"`{path[-1]}`" if isinstance(path[-1], str) else "this clause"
        yield Finding(path, f"{subject} has no effect: {reason}", warning=True, at_key=True)
    for one, other in combinations(rules.piles[: rules.stock], 2):
        in_column = 0 <= one.shape < other.shape and abs(one.place.x - other.place.x) < 0.99
        if in_column and one.place.y < other.extent()[1] - 0.01 and other.place.y < one.extent()[1] - 0.01:
            message = f"{other.place.id} lies on {one.place.id} without covering it: move its shape with `at`"
            yield Finding((other.place.zone,), message, warning=True)
            break


def _set(path: Path, section: Section, reason: str, *keys: str) -> Iterator[tuple[Path, str]]:
    for key in section.changed(*keys):
        yield (*path, key), reason


def _idle_stock(rules: Rules) -> Iterator[tuple[Path, str]]:
    variant = rules.variant
    no_stock = "the layout takes every card, so there is no stock"
    if not rules.has_stock:
        yield from _set(("stock",), variant.stock, no_stock, "draw", "redeals", "open", "opening_draw")
        if {"stock", "waste"} & {*rules.gap_steps}:
            yield ("gaps", "steps"), no_stock
    elif not rules.dealt_to:
        yield from _set(("stock",), variant.stock, "the stock is never drawn", "draw", "redeals", "opening_draw")
    if not rules.wastes:
        yield from _set(("waste",), variant.waste, "this game has no waste")
    if not any(clause.sum for clause in variant.match):
        yield from _set(("deck",), variant.deck, "only a `sum` uses values", "values")
    elif absent := [rank for rank in variant.deck.values if rank not in variant.deck.ranks]:
        yield ("deck", "values", absent[0]), "the deck has no such rank"


def _idle_shapes(rules: Rules) -> Iterator[tuple[Path, str]]:
    variant = rules.variant
    shapes: list[tuple[Path, Shape]] = [(("tableau", n), shape) for n, shape in enumerate(variant.tableau)]
    shapes += [(("reserve", n), shape) for n, shape in enumerate(variant.reserve)]
    firsts = sorted({pile.shape for pile in rules.piles} - {-1})
    for (path, shape), first in zip(shapes, firsts, strict=True):
        piles = [pile for pile in rules.piles if pile.shape == first]
        keys = type(shape).model_fields
        deep = any(pile.dealt > 1 for pile in piles)
        if not deep and not any(pile.covers for pile in piles):
            yield from _set(path, shape, "no card of this shape is covered", "face_down")
            if "pair_with_cover" in keys and path[0] != variant.deal_to and not rules.hooks.in_play:
                yield from _set(path, shape, "no card of this shape is covered", "pair_with_cover")
        elif shape.face_down and "pair_with_cover" in keys and path[0] != variant.deal_to and not rules.gap_steps:
            yield from _set(path, shape, "a covered card lies face down here, so it cannot pair", "pair_with_cover")
        if "distinct_ranks" in keys and not deep:
            yield from _set(path, shape, "no pile has two cards", "distinct_ranks")
        if "free_when" in keys and all(len(pile.covers) < 2 for pile in piles):
            yield from _set(path, shape, "no card has two covers", "free_when")


def _idle_clauses(rules: Rules) -> Iterator[tuple[Path, str]]:
    for number, (clause, groups) in enumerate(rules.matching.clauses[: len(rules.variant.match)]):
        path = ("match", number)
        if not (clause.sum or clause.same):
            yield from _set(path, clause, "only `sum` and `same` take a size", "size")
        if not (clause.apart or clause.run):
            yield from _set(path, clause, "only `apart` and `run` wrap", "wrap")
        if groups and all(len(group) == 1 for group in groups):
            yield from _set(path, clause, "these cards leave alone", "suits", "places")
        elif not (groups or _has_flushes(rules, clause)) or suits_of(clause) == {"same", "different"}:
            yield path, "no cards that can be free together fit it"


def _has_flushes(rules: Rules, clause: Clause) -> bool:
    deck = rules.variant.deck
    return clause.same == "suit" and bool(sizes_of(clause, deck.count * len(ranks_of(clause, deck))))

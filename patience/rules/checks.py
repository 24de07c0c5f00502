"""What is wrong in a variant whose every key is well formed."""

from collections.abc import Iterator

from patience.cards.card import ALL_RANKS, FACES, RANK_PLURALS
from patience.common.bits import members
from patience.common.words import counted, listed
from patience.rules.ruleset import Ruleset
from patience.spec.models import Variant
from patience.spec.shapes import Overlapping
from patience.spec.tree import Finding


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
    if variant.deck.cards and (keys := variant.deck.changed("ranks", "suits")):
        message = f"`cards` takes the place of `{keys[0]}`: keep one, or if it is inherited write `{keys[0]}: null`"
        yield Finding(("deck", "cards"), message)
    if variant.deal_to == "discard" and variant.stock.redeals:
        yield Finding(("stock", "redeals"), "cards drawn to the discard never come back: set `redeals: 0`")
    if variant.stock.shuffle and variant.stock.redeals == "unlimited":
        yield Finding(("stock", "shuffle"), "shuffled redeals must be limited: give `redeals` a number")
    for shape in variant.tableau:
        if isinstance(shape, Overlapping):
            yield from _needs_open_places(variant, f"a {shape.shape}")
            break


def _needs_open_places(variant: Variant, what: str) -> Iterator[Finding]:
    if {"slide", "slide-up"} & {*variant.gaps.steps}:
        yield Finding(("gaps", "steps"), f"the cards of {what} overlap, so they cannot slide: use a `grid` or `piles`")
    if variant.deal_to == "tableau":
        yield Finding(("stock", "deal_to"), f"a row cannot be dealt onto {what}, whose cards overlap: use `piles`")


def unwinnable(variant: Variant, rules: Ruleset, won_at_the_deal: bool) -> Iterator[Finding]:
    layout, goal, stock = rules.layout, rules.goal, rules.stock
    covered = any(layout.piles[number].covers for number in layout.tableau)
    if covered and not any(isinstance(shape, Overlapping) for shape in variant.tableau):
        yield from _needs_open_places(variant, "this shape")
    if won_at_the_deal:
        state = f"within the {goal.leave} that `leave` allows" if goal.leave else "empty"
        why = (
            f"with the {listed(goal.zones + goal.places)} already {state}"
            if goal.zones or goal.places
            else "as it asks for nothing"
        )
        yield Finding(("win",), f"the game is won at the deal, {why}: change `win`")
    if rules.hooks.move_cards or rules.hooks.won or rules.shifts:
        return  # cards may move, or a plugin may remove them or win, in ways that no table shows
    if not rules.clauses:
        yield Finding(("match",), "the variant needs `match`, to say which cards leave: try `match: [{sum: 13}]`")
        return
    stuck = never_leave(rules)
    if len(stuck) > goal.leave and {"tableau", "reserve", "waste"} & {*goal.zones}:
        ranks = sorted({rules.deck.faces[face].rank for face in stuck})
        whole = len(stuck) == sum(rules.deck.faces[face].rank in ranks for face in rules.deck.cards)
        names = listed(
            [RANK_PLURALS[ALL_RANKS[r]] for r in ranks] if whole else sorted({FACES[f] for f in stuck}), most=8
        )
        fix = "add a clause for them, or set `win: {leave: ...}`"
        yield Finding(("match",), f"{names} can never leave, though the win needs it: {fix}", warning=True)
    if stock.cards and "stock" in goal.zones and not (stock.dealt_to or stock.open or "stock" in rules.gaps.steps):
        left = counted(stock.cards, "card")
        message = f"the stock's {left} can never come out, though the win needs it: set `deal_to`, or `gaps`"
        yield Finding(("stock", "deal_to"), message, warning=True)


def never_leave(rules: Ruleset) -> list[int]:
    faces, leaving = rules.deck.faces, set[int]()
    for matching in filter(None, (rules.matching, rules.onto)):
        leaving |= {f for f in rules.deck.cards if matching.alone[f] or matching.partners[f] or f in matching.grouped}
    for face in set(rules.deck.cards) - rules.deck.wild if rules.lower else ():
        partners = set(members(rules.lower.partners[face] if rules.lower else 0)) - rules.deck.wild
        if any(faces[other].value > faces[face].value for other in partners):
            leaving.add(face)
    return [face for face in rules.deck.cards if face not in leaving]

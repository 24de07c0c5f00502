"""What is wrong in a variant whose every key is well formed."""

from collections.abc import Iterator

from patience.cards.card import FACES, RANK_PLURALS, RANKS
from patience.common.words import counted, listed
from patience.rules.ruleset import Ruleset
from patience.spec.models import Overlapping, Variant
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
        message = f"the game is won at the deal, with the {listed(goal.zones)} already {state}: change `win`"
        yield Finding(("win",), message)
    if rules.hooks.move_cards or rules.hooks.won:
        return  # a plugin may remove cards, or win, in ways that no table shows
    if not rules.matching.rules:
        yield Finding(("match",), "the variant needs `match`, to say which cards leave: try `match: [{sum: 13}]`")
        return
    stuck = never_leave(rules)
    if len(stuck) > goal.leave and {"tableau", "reserve", "waste"} & {*goal.zones}:
        ranks = sorted({rules.deck.faces[face].rank for face in stuck})
        whole = len(stuck) == sum(rules.deck.faces[face].rank in ranks for face in rules.deck.cards)
        names = listed([RANK_PLURALS[RANKS[r]] for r in ranks] if whole else sorted({FACES[f] for f in stuck}), most=8)
        fix = "add a clause for them, or set `win: {leave: ...}`"
        yield Finding(("match",), f"{names} can never leave, though the win needs it: {fix}", warning=True)
    if stock.cards and "stock" in goal.zones and not (stock.dealt_to or stock.open or "stock" in rules.gaps.steps):
        left = counted(stock.cards, "card")
        message = f"the stock's {left} can never come out, though the win needs it: set `deal_to`, or `gaps`"
        yield Finding(("stock", "deal_to"), message, warning=True)


def never_leave(rules: Ruleset) -> list[int]:
    matching = rules.matching
    return [f for f in rules.deck.cards if not (matching.alone[f] or matching.partners[f] or f in matching.grouped)]

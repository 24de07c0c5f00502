"""What is wrong in a variant whose every key is well formed."""

from collections.abc import Iterator, Sequence

from patience.common.words import counted, listed
from patience.rules import bounds
from patience.rules.ruleset import Ruleset
from patience.spec.deck import OF_PLAYING_CARDS
from patience.spec.models import Variant
from patience.spec.shapes import Overlapping
from patience.spec.tree import Finding, Path

_Warnings = Iterator[tuple[Path, str]]
_DEAL_TO = ("stock", "deal_to")


def conflicts(variant: Variant) -> Iterator[Finding]:
    gaps = variant.gaps
    if gaps.when == "on-stock" and variant.deal_to != "none":
        yield Finding(
            ("gaps", "when"),
            f"`when: on-stock` and `deal_to: {variant.deal_to}` are two stock actions: set `stock: {{deal_to: none}}`",
            or_at=(_DEAL_TO,),
        )
    if gaps.changed() and not gaps.steps:
        yield Finding(("gaps",), "`gaps` needs `steps`, such as `[slide, stock]`")
    if "waste" in gaps.steps and variant.deal_to != "waste":
        message = "gaps fill from a waste that this game lacks: set `stock: {deal_to: waste}`"
        yield Finding(("gaps", "steps"), message, or_at=(_DEAL_TO, ("gaps", "when")))
    if variant.deck.cards and (keys := variant.deck.changed("ranks", "suits")):
        message = f"`cards` takes the place of `{keys[0]}`: keep one of them"
        yield Finding(("deck", "cards"), message)
    if variant.deck.faces and (keys := variant.deck.changed(*OF_PLAYING_CARDS)):
        message = f"`{keys[0]}` is for playing cards, and this deck has `faces`: give each face what it needs there"
        yield Finding(("deck", keys[0]), message, at_key=True)
    if variant.deck.wild and variant.deck.alphabet().read(variant.deck.wild).issuperset(variant.deck.contents()):
        message = "every card of the deck is wild, which leaves no face for one to stand for"
        yield Finding(("deck", "wild"), message, or_at=(("deck",),))
    if variant.stock.shuffle and variant.stock.redeals == "unlimited":
        message = "shuffled redeals must be limited: give `redeals` a number"
        yield Finding(("stock", "shuffle"), message, or_at=(("stock", "redeals"),))
    for shape in variant.tableau:
        if isinstance(shape, Overlapping):
            yield from _needs_open_places(variant, f"a {shape.shape}")
            break


def _needs_open_places(variant: Variant, what: str) -> Iterator[Finding]:
    if {"slide", "slide-up"} & {*variant.gaps.steps}:
        message = f"the cards of {what} overlap, so they cannot slide: use a `grid` or `piles`"
        yield Finding(("gaps", "steps"), message, or_at=(("tableau",),))
    if variant.deal_to == "tableau":
        message = f"a row cannot be dealt onto {what}, whose cards overlap: use `piles`"
        yield Finding(_DEAL_TO, message, or_at=(("tableau",),))


def unwinnable(variant: Variant, rules: Ruleset, won_at_the_deal: bool) -> Iterator[Finding]:
    layout, goal = rules.layout, rules.goal
    covered = any(layout.piles[number].covers or layout.piles[number].left for number in layout.tableau)
    if covered and not any(isinstance(shape, Overlapping) for shape in variant.tableau):
        yield from _needs_open_places(variant, "this shape")
    if won_at_the_deal:
        state = f"within the {goal.leave} that `leave` allows" if goal.leave else "empty"
        why = (
            f"with the {listed(goal.zones + goal.places)} already {state}"
            if goal.zones or goal.places
            else "as it asks for no card to be cleared or removed, and for no points"
        )
        yield Finding(("win",), f"the game is won at the deal, {why}: change `win`")
    if rules.hooks.won or goal.homes:
        return  # there is another way to win
    if not (rules.clauses or rules.hooks.move_cards or rules.shifts):
        yield Finding(("match",), "the variant needs `match`, to say which cards leave: try `match: [{sum: 13}]`")
        return
    if any(token.acts or token.ticks == "played" for token in rules.tokens):
        return  # which the bounds below know nothing of
    for part in (_stuck, _out_of_reach):
        yield from (Finding(path, message, warning=True) for path, message in part(variant, rules))


def _stuck(variant: Variant, rules: Ruleset) -> _Warnings:
    deck, goal, stock = rules.deck, rules.goal, rules.stock
    stuck = [] if rules.hooks.move_cards else bounds.never_leave(rules)
    wild = {deck.faces[face].rank for face in deck.wild}
    groups = [{*group} for rule in rules.clauses if rule.effect != "lower" for group in rule.groups if wild & {*group}]
    widowed = [f for f in stuck if f not in deck.wild and any(deck.faces[f].rank in group - wild for group in groups)]
    if widowed and variant.deck.wild:
        why = "every partner is wild, and a wild card stands only for a face that is not"
        yield ("deck", "wild"), f"{_names(widowed, rules)} can never leave: {why}"
    elif _in_the_way(stuck, rules) > goal.leave:
        fix = "add a clause for them, or set `win: {leave: ...}`"
        yield ("match",), f"{_names(stuck, rules)} can never leave, though the win needs it: {fix}"
    played = stock.feeds or stock.open or "stock" in rules.gaps.steps or rules.hooks.move_cards
    if stock.size and "stock" in goal.zones and not played:
        left = counted(stock.size, "card")
        message = f"the stock's {left} can never come out, though the win needs it: set `deal_to`, or `gaps`"
        yield ("stock", "deal_to"), message


def _in_the_way(stuck: Sequence[int], rules: Ruleset) -> int:
    """How many of these cards the win has to count, in the deals that are not a fluke."""
    layout, goal = rules.layout, rules.goal
    if any(target not in goal.to_clear for shift in rules.shifts for target in shift.targets):
        return 0
    named = [pile for pile, cards in enumerate(layout.dealt) for card in cards if rules.named.get(card) in stuck]
    in_layout = sum(pile in goal.to_clear for pile in named if pile != layout.stock)
    if not {"tableau", "reserve", "waste"} & {*goal.zones}:
        return 0 if rules.gaps.steps else in_layout
    drawn_in = layout.discard not in rules.stock.dealt_to and {layout.stock, *rules.stock.dealt_to} <= {*goal.to_clear}
    in_stock = named.count(layout.stock) if drawn_in else 0
    return len(stuck) - len(named) + in_layout + in_stock


def _names(faces: Sequence[int], rules: Ruleset) -> str:
    ranks = sorted({rules.deck.faces[face].rank for face in faces})
    whole = len(faces) == sum(rules.deck.faces[face].rank in ranks for face in rules.deck.possible)
    alphabet = rules.deck.alphabet
    if whole and alphabet.playing:
        return listed([alphabet.rank_name(rank, plural=True) for rank in ranks], most=8)
    return listed(sorted({alphabet.cards[face].label for face in faces}), most=8)


def _out_of_reach(variant: Variant, rules: Ruleset) -> _Warnings:
    goal, removable, most = rules.goal, bounds.removable(rules), bounds.most_removed(rules)
    for name, (faces, need) in zip(variant.win.remove, goal.remove, strict=True):
        held = sum(face in faces for face in rules.deck.possible)
        can = min(most, sum(face in faces for face in removable))
        if need > can:
            why = (
                f"the deck has {held or 'none'}"
                if need > held
                else f"{f'only {can}' if can else 'none'} can be removed"
            )
            yield ("win", "remove", name), f"the win needs {counted(need, 'card')} of `{name}`, but {why}"
    if goal.score is not None and goal.score > (top := bounds.top_score(rules)):
        note = ", as the points for the win come after it" if rules.scoring.win or rules.scoring.left_in_stock else ""
        yield ("win", "score"), f"the win needs {goal.score:,} points, but no game can earn more than {top:,.0f}{note}"
    cards, moves = bounds.fewest_moves(rules)
    if goal.within is not None and goal.within < moves and not rules.hooks.move_cards:
        needs = f"the {counted(cards, 'card')} that must be played take at least {moves}"
        yield ("win", "within"), f"the game cannot be won within {counted(goal.within, 'move')}: {needs}"

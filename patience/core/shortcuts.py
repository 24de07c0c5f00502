"""What the search over piles may take for granted in a game. Each answer holds only under the rules that it checks."""

from collections.abc import Hashable

from patience.common.bits import bits, members
from patience.rules.flows import flows
from patience.rules.ruleset import Ruleset
from patience.rules.tokens import TokenRule


def alike(rules: Ruleset) -> list[int]:
    """A number for each pile, shared by those that could swap their cards without changing the game."""
    layout, gaps = rules.layout, rules.gaps
    numbers = list(range(len(layout.piles)))
    # Of several cards that leave together, the one from the last pile ends on top of the discard.
    by_order = rules.onto and (rules.matching.rules or rules.onto.families or rules.gather.piles)
    # A slide between like piles changes nothing, but it can be made, and that may score.
    if rules.by_place or by_order or (gaps.on_stock and rules.scoring.given):
        return numbers
    apart = {cover for pile in layout.piles for cover in (*pile.covers, *pile.left, *pile.right)}
    apart |= {*rules.stock.dealt_to, *rules.stock.last_cards, *rules.stock.spare}
    groups: dict[Hashable, list[int]] = {}
    for number, pile in enumerate(layout.piles[: layout.stock]):
        if not (pile.covers or pile.left) and number not in apart:
            sets = [rules.goal.to_clear, rules.gather.piles]
            sets += [piles for shift in rules.shifts for piles in ((*shift.sources,), shift.targets)]
            rows = [row >> number & 1 for row, _ in rules.scoring.rows]
            traits = pile.zone, pile.pair_with_cover, pile.matches, pile.refills, rules.goal.homes[number : number + 1]
            groups.setdefault((*traits, *rows, *(number in piles for piles in sets)), []).append(number)
    for group in groups.values():
        # Gaps fill in order, which is of no account only if all the piles that fill are alike.
        if not (gaps.steps and group[0] in gaps.refilled) or tuple(group) == gaps.refilled:
            for number in group:
                numbers[number] = group[0]
    return numbers


def eager(rules: Ruleset) -> int:
    """The piles from which a card that only ever leaves alone may as well go at once."""
    layout, stock = rules.layout, rules.stock
    # It may be needed to complete a set or to keep a pile tall, and its going may force a move or change a redeal.
    if rules.gather or rules.forced or stock.redeals_discard or any(shift.keep for shift in rules.shifts):
        return 0
    if rules.gaps.steps or rules.onto or _lays_on_cards(rules) or (stock.onto == "tableau" and stock.redeals != 0):
        return 0
    piles = layout.mask & ~bits((*stock.last_cards, *stock.spare))
    # Elsewhere its going changes which cards show, unless they come one by one onto one waste.
    if stock.draws == (1,) and len(layout.wastes) == 1 and not (stock.last_cards or stock.spare):
        piles |= bits((layout.stock, *layout.wastes))
    return piles


def _lays_on_cards(rules: Ruleset) -> bool:
    return any(any(shift.onto) for shift in rules.shifts)


def only_lower(rules: Ruleset) -> bool:
    """Whether cards are dealt in rows, shift only to gaps, and leave only when a free card outranks them.

    A card that could go must still be able to once the card that outranks it has gone.
    """
    lower, layout = rules.lower, rules.layout
    if not lower or lower.by_place or rules.matching.rules or rules.onto or rules.gather or rules.goal.homes:
        return False
    if rules.gaps.steps or rules.stock.open or layout.wastes or layout.pair_with_cover:
        return False
    if any(rule.alone is not None for rule in rules.forced) or any(pile.free_when_any for pile in layout.piles):
        return False
    if rules.stock.onto != "tableau" or _lays_on_cards(rules):
        return False
    faces = rules.deck.faces
    tame = [face for face in {*rules.deck.possible} if not faces[face].wild]
    under = {face: bits(f for f in tame if faces[f].value < faces[face].value) & lower.partners[face] for face in tame}
    return not any(under[other] & ~under[face] for face in tame for other in members(under[face]))


def plain_rows(rules: Ruleset) -> bool:
    """Whether the stock must come out once, a card to every pile in turn, and all are free and to be cleared."""
    layout, stock = rules.layout, rules.stock
    if not buries_rows(rules) or stock.draws != (1,) or stock.last_cards or rules.supply:
        return False
    plain = [n for n, pile in enumerate(layout.piles) if n in rules.goal.to_clear and pile.matches and not pile.left]
    return [*stock.dealt_to] == plain[: layout.stock] == [*range(layout.stock)]


def removals_come_first(rules: Ruleset) -> bool:
    waiting = {kind for rule in rules.forced if rule.alone is None for kind in rule.before}
    return "stock" in waiting and ("shift" in waiting or not rules.shifts)


def top_only(rules: Ruleset) -> int:
    """The piles from which no card ever goes, so that those under the top are of no account."""
    if rules.clauses or rules.goal.homes or rules.gather.piles:
        return 0
    onward = flows(rules)
    return bits(pile for pile in range(rules.layout.stock) if not onward[pile] and pile not in rules.goal.to_clear)


def counted(rules: Ruleset) -> int:
    """The piles to be cleared from which cards get out only by a removal or a shift."""
    onward, piles = flows(rules, shifts=False), bits(rules.goal.to_clear)
    while leaky := bits(pile for pile, targets in enumerate(onward) if piles >> pile & 1 and targets & ~piles):
        piles &= ~leaky
    return piles


def needs_partners(rules: Ruleset) -> bool:
    """Whether a card that is not in a large group, nor leaves alone, is cleared only by using up a partner."""
    if rules.onto or rules.lower or rules.goal.homes or rules.gather:
        return False
    tops = top_only(rules)
    laid_for_good = all(not shift.onto_empty and not bits(shift.targets) & ~tops for shift in rules.shifts)
    return laid_for_good and counted(rules) == bits(rules.goal.to_clear)


def keeps_columns(rules: Ruleset) -> bool:
    """Whether pairs must touch, and every tableau card must leave from the column that it came to."""
    if rules.matching.families or rules.onto or rules.lower or rules.shifts or rules.goal.leave or rules.goal.homes:
        return False
    if rules.stock.last_cards or rules.stock.spare:
        return False
    touching = all(rule.places == "touching" or rule.kind == "alone" for rule in rules.clauses)
    stays = "slide" not in rules.gaps.steps and rules.stock.onto != "tableau"
    return touching and stays and {*rules.layout.tableau} <= {*rules.goal.to_clear}


def near(rules: Ruleset, number: int) -> int:
    """The piles in this one's column, and in any that touches it."""
    piles = rules.layout.piles
    column = [pile for pile in piles if (pile.figure, pile.column) == (piles[number].figure, piles[number].column)]
    beside = {(piles[other].figure, piles[other].column) for pile in column for other in pile.touches}
    return bits(other for other, pile in enumerate(piles) if (pile.figure, pile.column) in beside)


def _must_empty_the_stock(rules: Ruleset) -> bool:
    """And only removals and shifts to empty places clear the way for it."""
    plain = not (rules.onto or rules.stock.open or rules.stock.spare or rules.gather.piles)
    return plain and rules.layout.stock in rules.goal.to_clear and not _lays_on_cards(rules)


def fills_up(rules: Ruleset) -> bool:
    """Whether the stock must come out, a card to each gap, and cards leave only in whole groups."""
    other_ways = rules.stock.dealt_to or rules.lower or rules.stock.last_cards or rules.supply
    return _must_empty_the_stock(rules) and not other_ways


def buries_rows(rules: Ruleset) -> bool:
    """Whether the stock must come out once, in rows that hide all that is under them."""
    goal, layout = rules.goal, rules.layout
    if rules.stock.onto != "tableau" or rules.stock.redeals != 0 or rules.gaps.steps or layout.pair_with_cover:
        return False
    if goal.remove or goal.score is not None or rules.goal.homes or any(pile.covers for pile in layout.piles):
        return False
    return _must_empty_the_stock(rules) and all({*shift.targets} <= {*layout.tableau} for shift in rules.shifts)


def only_hinders(token: TokenRule) -> bool:
    """Whether it does no more than hold its card back, and gives way no later if other cards leave sooner."""
    return not (token.acts or token.resets or token.only_while or token.ticks in ("move", "draw"))


def stays_put(rules: Ruleset) -> bool:
    """Whether cards only leave, or pass in one order through the stock and one waste."""
    stock = rules.stock
    mixed = stock.redeal_draws or stock.shuffle or stock.redeals_discard or stock.spare or stock.last_cards
    return not (mixed or rules.shifts or rules.gaps.steps or any(token.adds for token in rules.tokens))


def draws_wait(rules: Ruleset) -> bool:
    """Whether a draw does nothing but put the next card on the discard, and no rule minds how many are made."""
    stock, undealt = rules.stock, bits(rules.layout.dealt[rules.layout.stock])
    only_drawn = stock.onto == "discard" and stock.draws == (1,) and not stock.open
    only_drawn = only_drawn and not any(token.removes.cards & undealt or token.moves for token in rules.tokens)
    return only_drawn and stays_put(rules) and not rules.forced and rules.goal.score is None and not rules.goal.remove


def sides(partners: list[int], by_other_means: int) -> list[int]:
    """For `runs_out_of_room`, from each kind's partners and the kinds that may leave alone or in a larger group."""
    numbers = [0] * len(partners)
    for first in range(len(partners)):
        if numbers[first]:
            continue
        numbers[first], joined = first + 1, [first]
        for kind in joined:
            for other in members(partners[kind]):
                if not numbers[other]:
                    numbers[other] = -numbers[kind]
                    joined.append(other)
        if any(numbers[kind] == numbers[other] for kind in joined for other in members(partners[kind])):
            for kind in joined:
                numbers[kind] = first + 1
    loose = {abs(numbers[kind]) for kind in members(by_other_means)}
    return [0 if abs(number) in loose else number for number in numbers]

"""The parts of compiled rules that only the searches read."""

from dataclasses import replace
from typing import Any

from patience.common.bits import bits, members
from patience.core import shortcuts
from patience.core.fixed import FixedLayout
from patience.core.kinds import Kinds
from patience.core.library import constants
from patience.core.masks import mask, masks
from patience.core.scope import can_be_built, has_foresight, method_of
from patience.rules.flows import rows_come_back
from patience.rules.ruleset import Ruleset


def fill_search_tables(t: Any, rules: Ruleset, kinds: Kinds) -> None:
    most_a_move = max(t.together.largest, t.onto.largest - 1, len(rules.gather.piles), 1)
    redealt = replace(rules, stock=replace(rules.stock, redeals=1)) if rules.stock.redeals == 0 else rules
    amended, given_redeals = t.shortcuts[1], any(token.redeals for token in rules.tokens)
    fill = _fill_under_tokens if rules.tokens else _fill_shortcuts
    fill(t.shortcuts[0], redealt if given_redeals else rules, kinds, most_a_move)
    fill(amended, redealt, kinds, most_a_move)
    # These reckon with the piles as the rules fill them.
    amended.keeps_columns = amended.fills_up = amended.buries_rows = amended.plain_rows = amended.draws_wait = False
    amended.needs_partner = amended.top_only = mask(0)
    t.fixed.method, t.fixed.foresees = getattr(constants(), method_of(rules)), has_foresight(rules)
    t.can_be_built = can_be_built(rules)
    if method_of(rules) in ("PT_IN_PLACE", "PT_ONTO_DISCARD") or has_foresight(rules):
        _fill_fixed(t.fixed, rules)


def _fill_under_tokens(t: Any, rules: Ruleset, kinds: Kinds, most_a_move: int) -> None:
    """Tokens tell all cards apart, and may clear any number in a move."""
    takes_cards = any(token.takes_cards for token in rules.tokens)
    t.counted, t.most_a_move = mask(shortcuts.counted(rules)), constants().PT_MOST if takes_cards else most_a_move
    t.alike, t.can_repeat = list(range(len(rules.layout.piles))), True
    t.stays_put, t.draws_wait = shortcuts.stays_put(rules), shortcuts.draws_wait(rules)
    if all(map(shortcuts.only_hinders, rules.tokens)):
        t.lone, t.eager = mask(_lone(rules, kinds)), mask(shortcuts.eager(rules))


def _lone(rules: Ruleset, kinds: Kinds) -> int:
    every = [table for table in (rules.matching, rules.onto, rules.lower) if table]
    grouped = [face for face in kinds.of if any(table.partners[face] or face in table.grouped for table in every)]
    return kinds.mask(face for face in kinds.of if rules.matching.alone[face]) & ~kinds.mask(grouped)


def _fill_shortcuts(t: Any, rules: Ruleset, kinds: Kinds, most_a_move: int) -> None:
    matching, scoring = rules.matching, rules.scoring
    alone = kinds.mask(face for face in kinds.of if matching.alone[face])
    partners = kinds.related(matching.partners)
    for shift in rules.shifts:
        partners = [one | other for one, other in zip(partners, kinds.related(shift.onto), strict=True)]
    t.lone, t.partners = mask(_lone(rules, kinds)), masks(partners)
    t.sides = shortcuts.sides(partners, alone | kinds.mask(matching.grouped))
    if shortcuts.needs_partners(rules):
        t.needs_partner = mask(kinds.mask(kinds.of) & ~alone & ~kinds.mask(matching.grouped))
    t.keeps_columns = shortcuts.keeps_columns(rules)
    if t.keeps_columns:
        t.near = masks(shortcuts.near(rules, number) for number in rules.layout.tableau)
    t.eager, t.top_only = mask(shortcuts.eager(rules)), mask(shortcuts.top_only(rules))
    t.counted, t.most_a_move, t.alike = mask(shortcuts.counted(rules)), most_a_move, shortcuts.alike(rules)
    t.fills_up, t.buries_rows = shortcuts.fills_up(rules), shortcuts.buries_rows(rules)
    t.only_lower, t.lower_first = shortcuts.only_lower(rules), shortcuts.removals_come_first(rules)
    t.plain_rows = shortcuts.plain_rows(rules) and len(kinds.faces) <= 64  # so that one word holds them
    t.can_repeat = bool(rules.shifts) or rules.stock.redeals is None
    t.bounded = max(scoring.draw, scoring.redeal, scoring.shift) <= 0 and not (
        rows_come_back(rules) or rules.stock.redeals_discard
    )


def _fill_fixed(t: Any, rules: Ruleset) -> None:
    fixed, layout, to_clear = FixedLayout(rules), rules.layout, rules.goal.to_clear
    piles = [layout.piles[number] for number in fixed.pile]
    for name in ("free_when_any", "pair_with_cover", "waste_reaches", "stock_reaches", "to_clear"):
        setattr(t, name, mask(getattr(fixed, name)))
    t.covers, t.top_down = masks(fixed.covers), fixed.top_down
    for card, pile in enumerate(piles if rules.matching.by_place else ()):
        own = [other for other, its in enumerate(piles) if its.figure == pile.figure]
        t.touching[card] = mask(bits(other for other in own if fixed.pile[other] in pile.touches))
        t.same_row[card] = mask(bits(other for other in own if piles[other].row == pile.row))
        t.same_column[card] = mask(bits(other for other in own if piles[other].column == pile.column))
    t.rows = masks(layout.cards_dealt_to(members(row)) for row, _ in rules.scoring.rows)
    t.size, t.stock_pairs = fixed.size, fixed.stock_pairs or rules.stock.open > 1
    t.clear_stock, t.clear_waste = layout.stock in to_clear, layout.stock + 1 in to_clear
    t.stock_must_leave = {layout.stock, *rules.stock.dealt_to} <= {*to_clear}
    t.waste_with_stock, t.waste_with_waste = map(rules.stock.waste_reaches, ("stock", "waste"))

"""A `Ruleset` as the core's tables."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from patience.common.bits import bits, members
from patience.rules.flows import rows_come_back
from patience.rules.layout import Pile
from patience.rules.ruleset import Ruleset
from patience.solver.core import shortcuts
from patience.solver.core.kinds import Kinds, kinds_of
from patience.solver.core.scope import has_foresight, methods_for
from patience.solver.core.structs import CARDS, GAP_STEPS, OVER_PILES, CardTables, Mask, PileTables, Tables
from patience.solver.fixed import FixedLayout
from patience.solver.in_force import STRAYED


def _mask(numbers: Iterable[int]) -> Mask:
    return Mask.of(bits(numbers))


@lru_cache(32)
def tables_of(rules: Ruleset) -> Tables:
    """For a game that `methods_for` has found to fit."""
    t, kinds, layout, stock = Tables(), kinds_of(rules), rules.layout, rules.stock
    t.cards, t.kinds, t.stock, t.wastes = layout.card_count, len(kinds.faces), layout.stock, len(layout.wastes)
    for face, kind in kinds.of.items():
        t.kind[face] = kind
    _fill_matches(t, rules, kinds)
    t.goal_count, t.leave = len(rules.goal.remove), min(rules.goal.leave, CARDS)
    t.goal_kinds[: t.goal_count] = [kinds.mask(faces) for faces, _ in rules.goal.remove]
    t.draw_count, t.gap_count, t.gaps_on_stock = len(stock.draws), len(rules.gaps.steps), rules.gaps.on_stock
    t.draws[: t.draw_count], t.gap_steps[: t.gap_count] = stock.draws, list(map(GAP_STEPS.index, rules.gaps.steps))
    t.open, t.shuffle, t.beneath, t.bottom_free = stock.open, stock.shuffle, stock.beneath, stock.bottom_free
    t.onto_discard = layout.discard in stock.dealt_to
    t.keeps_columns, t.can_repeat = shortcuts.keeps_columns(rules), bool(t.shift_count) or stock.redeals is None
    t.fills_up, t.buries_rows = shortcuts.fills_up(rules), shortcuts.buries_rows(rules)
    t.has_homes, t.gathering_pauses = bool(rules.goal.homes), rules.gather.pauses
    t.spare_pile = rules.stock.spare[0] if rules.stock.spare else -1
    _fill_points(t, rules, kinds)
    _fill_piles(t.layout, rules, kinds)
    if STRAYED in rules.features:  # these reckon with the piles as the rules fill them
        t.keeps_columns = t.fills_up = t.buries_rows = False
        t.needs_partner, t.layout.top_only = 0, Mask.of(0)
    if methods_for(rules) != (OVER_PILES,) or has_foresight(rules):
        _fill_cards(t.fixed, rules)
    return t


def _fill_matches(t: Tables, rules: Ruleset, kinds: Kinds) -> None:
    matching, faces = rules.matching, rules.deck.faces
    kinds.fill(t.together, matching, kinds.groups[0])
    kinds.fill(t.onto, rules.onto, kinds.groups[1])
    kinds.fill(t.lower, rules.lower, None)
    t.most_a_move = max(t.together.largest, t.onto.largest - 1, len(rules.gather.piles), 1)
    t.onto_empty = kinds.mask(rules.onto.taking_part if rules.onto else ())
    tame = [face for face in kinds.of if not faces[face].wild] if rules.lower else []
    for face in tame:
        t.beats[kinds.of[face]] = kinds.mask(other for other in tame if faces[other].value < faces[face].value)
    every = [table for table in (matching, rules.onto, rules.lower) if table]
    grouped = [face for face in kinds.of if any(table.partners[face] or face in table.grouped for table in every)]
    alone = kinds.mask(face for face in kinds.of if matching.alone[face])
    t.lone = alone & ~kinds.mask(grouped)
    partners, shifts = kinds.related(matching.partners), rules.shifts
    t.shift_count = len(shifts)
    for table, shift in zip(t.shifts, shifts, strict=False):
        table.sources, table.targets, table.kinds = _mask(shift.sources), _mask(shift.targets), kinds.mask(shift.faces)
        table.onto[: t.kinds] = onto = kinds.related(shift.onto)
        table.onto_empty, table.gathers = shift.onto_empty, shift.gathers
        partners = [one | other for one, other in zip(partners, onto, strict=True)]
    t.partners[: t.kinds] = partners
    t.sides[: t.kinds] = shortcuts.sides(partners, alone | kinds.mask(matching.grouped))
    if shortcuts.needs_partners(rules):
        t.needs_partner = kinds.mask(kinds.of) & ~alone & ~kinds.mask(matching.grouped)


def _fill_points(t: Tables, rules: Ruleset, kinds: Kinds) -> None:
    points, scoring = t.points, rules.scoring
    points.card[: t.kinds] = [scoring.card + scoring.by_face[own[0]] for own in kinds.faces]
    points.row_count = len(scoring.rows)
    points.rows[: points.row_count] = [bonus for _, bonus in scoring.rows]
    for name in ("removal", "streak", "draw", "redeal", "shift", "win", "left_in_stock"):
        setattr(points, name, getattr(scoring, name))
    points.has_goal, points.goal = rules.goal.score is not None, rules.goal.score or 0
    points.bounded = max(scoring.draw, scoring.redeal, scoring.shift) <= 0 and not rows_come_back(rules)


def _fill_piles(table: PileTables, rules: Ruleset, kinds: Kinds) -> None:
    layout = rules.layout
    piles = layout.piles[: layout.discard]

    def where(holds: Callable[[Pile], object]) -> Mask:
        return _mask(number for number, pile in enumerate(piles) if holds(pile))

    for number, pile in enumerate(piles):
        table.covers[number] = _mask(pile.covers)
        table.at_home[number] = kinds.mask(rules.goal.homes[number] if rules.goal.homes else ())
        if any(rule.places != "anywhere" for rule in rules.clauses):
            own = [other for other, its in enumerate(piles) if its.figure == pile.figure >= 0]
            table.touching[number], table.near[number] = _mask(pile.touches), Mask.of(shortcuts.near(rules, number))
            table.same_row[number] = _mask(other for other in own if piles[other].row == pile.row)
            table.same_column[number] = _mask(other for other in own if piles[other].column == pile.column)
    for column in rules.gaps.columns:
        for depth, number in enumerate(column):
            table.below[number] = _mask(column[depth + 1 :])
    table.matches = where(lambda pile: pile.matches and pile.zone in ("tableau", "reserve"))
    table.free_when_any, table.pair_with_cover = where(lambda p: p.free_when_any), where(lambda p: p.pair_with_cover)
    table.waste_reaches = where(lambda pile: rules.stock.waste_reaches(pile.zone))
    table.tableau, table.refilled = _mask(layout.tableau), _mask(rules.gaps.refilled)
    table.dealt_to, table.to_clear = _mask({*rules.stock.dealt_to} - {layout.discard}), _mask(rules.goal.to_clear)
    for name in ("eager", "top_only", "counted"):
        setattr(table, name, Mask.of(getattr(shortcuts, name)(rules)))
    table.gathering, table.last_cards = _mask(rules.gather.piles), _mask(rules.stock.last_cards)
    table.rows[: len(rules.scoring.rows)] = [Mask.of(row) for row, _ in rules.scoring.rows]
    table.alike[: len(layout.piles)] = shortcuts.alike(rules)
    if rules.gather.joins:
        table.gathers_with[: len(kinds.faces)] = kinds.related(rules.gather.joins)


def _fill_cards(table: CardTables, rules: Ruleset) -> None:
    fixed, layout, to_clear = FixedLayout(rules), rules.layout, rules.goal.to_clear
    piles = [layout.piles[number] for number in fixed.pile]
    for name in ("free_when_any", "pair_with_cover", "waste_reaches", "stock_reaches", "to_clear"):
        setattr(table, name, Mask.of(getattr(fixed, name)))
    for card, pile in enumerate(piles):
        table.covers[card], table.top_down[card] = Mask.of(fixed.covers[card]), fixed.top_down[card]
        if rules.matching.by_place:
            own = [other for other, its in enumerate(piles) if its.figure == pile.figure]
            table.touching[card] = _mask(other for other in own if fixed.pile[other] in pile.touches)
            table.same_row[card] = _mask(other for other in own if piles[other].row == pile.row)
            table.same_column[card] = _mask(other for other in own if piles[other].column == pile.column)
    for number, (row, _) in enumerate(rules.scoring.rows):
        table.rows[number] = _mask(card for pile in members(row) for card in layout.dealt[pile])
    table.size, table.stock_pairs = fixed.size, fixed.stock_pairs or rules.stock.open > 1
    table.clear_stock, table.clear_waste = layout.stock in to_clear, layout.stock + 1 in to_clear
    table.stock_must_leave = {layout.stock, *rules.stock.dealt_to} <= {*to_clear}
    table.waste_with_stock, table.waste_with_waste = map(rules.stock.waste_reaches, ("stock", "waste"))

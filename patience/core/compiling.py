"""A `Ruleset` as compiled rules. `src/rules/rules.h` says what each field means, and `open.c` how they are packed."""

import re
import struct
import zlib
from collections.abc import Callable
from itertools import chain, islice
from typing import Any

from patience.common.bits import bits
from patience.core.kinds import Kinds, kinds_of
from patience.core.library import constants, ffi, head
from patience.core.masks import mask, masks
from patience.core.scope import picky_clauses
from patience.core.search_tables import fill_search_tables
from patience.core.token_tables import fill_tokens
from patience.rules.layout import Pile
from patience.rules.matching import Matching
from patience.rules.ruleset import Ruleset

_SUITS = {
    "same": "ONE_SUIT",
    "different": "ALL_SUITS_DIFFER",
    "same-colour": "ONE_COLOUR",
    "different-colour": "BOTH_COLOURS",
}
_GAP_STEPS = {"slide": "SLIDE", "slide-up": "SLIDE_UP", "stock": "FROM_STOCK", "waste": "FROM_WASTE"}


def compiled(rules: Ruleset) -> bytes:
    """For a game in which `why_not_compiled` finds nothing."""
    t, kinds, layout, pool = ffi().new("Rules *"), kinds_of(rules), rules.layout, list[int]()
    t.cards, t.kinds, t.stock_pile, t.wastes = layout.all_cards, len(kinds.faces), layout.stock, len(layout.wastes)
    for number, id in enumerate(layout.ids):
        t.place_names[number] = id.encode() if id != "stock" or layout.stock_on_table else b""
    t.entry_count = len(rules.supply)
    _fill_deck(t.deck, rules, kinds)
    _fill_layout(t.layout, rules)
    _fill_groups(t.together, rules.matching, kinds, kinds.groups[0], pool)
    _fill_groups(t.onto, rules.onto, kinds, kinds.groups[1], pool)
    _fill_groups(t.lower, rules.lower, kinds, None, pool)
    _fill_clauses(t, rules, pool)
    _fill_moves(t, rules, kinds)
    _fill_stock(t, rules)
    _fill_goal(t, rules, kinds)
    fill_tokens(t, rules)
    fill_search_tables(t, rules, kinds)
    return packed(bytes(ffi().buffer(t)) + struct.pack(f"<{len(pool)}i", *pool))


def packed(unpacked: bytes) -> bytes:
    body = re.sub(b"\0+", lambda zeros: b"\0" + _seven_bits_a_byte(len(zeros[0])), unpacked)
    return head() + struct.pack("<II", len(unpacked), zlib.adler32(body)) + body


def _seven_bits_a_byte(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _seven_bits_a_byte(number >> 7)


def limit(number: int | None) -> int:
    return constants().PT_NO_LIMIT if number is None else number


def _where(rules: Ruleset, holds: Callable[[Pile], object]) -> Any:
    """Piles of the layout."""
    return mask(bits(number for number, pile in enumerate(rules.layout.piles[: rules.layout.stock]) if holds(pile)))


def _fill_deck(t: Any, rules: Ruleset, kinds: Kinds) -> None:
    deck, layout, none = rules.deck, rules.layout, constants().PT_NONE
    t.size, t.faces, t.twins, t.face_count = len(deck.contents), deck.contents, deck.twins, len(deck.faces)
    t.needs_python = "patience_fix_deal" in rules.features
    t.by_face = [
        {
            "kind": kinds.of.get(number, 0),
            "rank": face.rank,
            "suit": face.suit,
            "red": face.red,
            "wild": number in deck.wild,
            "name": deck.alphabet.names[number].encode(),
        }
        for number, face in enumerate(deck.faces)
    ]
    t.named = [rules.named.get(card, none) for card in range(layout.all_cards)]
    t.entries = [{"faces": mask(bits(entry.faces)), "size": len(entry.cards)} for entry in rules.supply]
    t.dealt = [pile.dealt for pile in layout.piles]
    t.face_down = _where(rules, lambda pile: pile.face_down)
    t.distinct_ranks = _where(rules, lambda pile: pile.distinct_ranks)


def _fill_layout(t: Any, rules: Ruleset) -> None:
    layout = rules.layout
    piles = layout.piles[: layout.stock]
    t.covers = masks(layout.cover_masks)
    if rules.by_place:
        for number, pile in enumerate(piles):
            shape = [other for other, its in enumerate(piles) if its.figure == pile.figure >= 0]
            t.touching[number] = mask(bits(pile.touches))
            t.same_row[number] = mask(bits(other for other in shape if piles[other].row == pile.row))
            t.same_column[number] = mask(bits(other for other in shape if piles[other].column == pile.column))
    for column in rules.gaps.columns:
        for depth, number in enumerate(column):
            t.below[number] = mask(bits(column[depth + 1 :]))
    t.rows = masks(row for row, _ in rules.scoring.rows)
    t.tableau, t.refilled = mask(bits(layout.tableau)), mask(bits(rules.gaps.refilled))
    t.matches = _where(rules, lambda pile: pile.matches)
    t.free_when_any = _where(rules, lambda pile: pile.free_when_any)
    t.pair_with_cover = _where(rules, lambda pile: pile.pair_with_cover)
    t.left, t.right = masks(bits(pile.left) for pile in piles), masks(bits(pile.right) for pile in piles)
    t.flanked = _where(rules, lambda pile: pile.left)
    t.gathering, t.last_cards = mask(bits(rules.gather.piles)), mask(bits(rules.stock.last_cards))


def _fill_groups(
    t: Any, matching: Matching | None, kinds: Kinds, large: dict[tuple[int, ...], int] | None, pool: list[int]
) -> None:
    large, width = large or {}, len(kinds.faces) + 1
    prefixes = dict.fromkeys([(), *(group[:size] for group in large for size in range(1, len(group) + 1))])
    rows = {prefix: width * number for number, prefix in enumerate(prefixes)}
    trie = [0] * (width * len(rows))
    for prefix, row in islice(rows.items(), 1, None):
        trie[rows[prefix[:-1]] + prefix[-1]] = row
        trie[row + width - 1] = large.get(prefix, 0)
    t.trie, t.trie_size = len(pool), len(trie)
    pool += trie
    if not (matching and matching.rules):
        return
    pairs = [[0] * len(kinds.faces) for _ in kinds.faces]
    for face, kind in kinds.of.items():
        t.alone[kind] = matching.alone[face]
        for other, its_kind in kinds.of.items() if matching.partners[face] else ():
            pairs[kind][its_kind] |= matching.pairs[face][other]
    t.pairs, t.partners = pairs, masks(kinds.related(matching.partners))
    t.any_alone, t.largest = any(matching.alone), max(map(len, large), default=2)


def _fill_clauses(t: Any, rules: Ruleset, pool: list[int]) -> None:
    clauses = picky_clauses(rules)
    t.clause_count = len(clauses)
    for table, rule in zip(t.clauses, clauses, strict=False):
        items = rule.items[: constants().PT_GROUP] if rule.by_face else ()
        table.faces = mask(bits(rule.faces & rule.eligible))
        table.items, table.item_count = masks(map(bits, items)), len(items)
        table.suits = sum(getattr(constants(), _SUITS[condition]) for condition in rule.suits)
        table.any_from, table.any_below = rule.flushes.start, rule.flushes.stop
        groups = [number for group in sorted(rule.groups) for number in (len(group), *group)]
        table.groups, table.groups_size = len(pool), len(groups)
        pool += groups


def _fill_moves(t: Any, rules: Ruleset, kinds: Kinds) -> None:
    faces = rules.deck.faces
    t.starts_discard = mask(kinds.mask(rules.onto.taking_part if rules.onto else ()))
    if rules.onto:
        t.onto.partners = masks(kinds.related([own.partners[face] for face, own in enumerate(rules.onto_top)]))
        t.top_of = [kinds.tops.index(rules.onto_top[own[0]]) for own in kinds.faces]
    t.forced_count = len(rules.forced)
    for table, rule in zip(t.forced, rules.forced, strict=False):
        table.alone, table.any_removal = mask(kinds.mask(rule.alone or ())), rule.alone is None
        table.remove, table.shift, table.stock = (kind in rule.before for kind in ("remove", "shift", "stock"))
    tame = [face for face in kinds.of if not faces[face].wild] if rules.lower else []
    for face in tame:
        t.beats[kinds.of[face]] = mask(kinds.mask(other for other in tame if faces[other].value < faces[face].value))
    t.shift_count, t.gather_pauses = len(rules.shifts), rules.gather.pauses
    for table, shift in zip(t.shifts, rules.shifts, strict=False):
        table.sources, table.targets = mask(bits(shift.sources)), mask(bits(shift.targets))
        table.kinds, table.onto = mask(kinds.mask(shift.faces)), masks(kinds.related(shift.onto))
        table.onto_empty, table.gathers, table.keep = shift.onto_empty, shift.gathers, shift.keep
    if rules.gather:
        t.gathers_with = masks(kinds.related(rules.gather.joins))


def _fill_stock(t: Any, rules: Ruleset) -> None:
    stock, layout, gaps = rules.stock, rules.layout, rules.gaps
    reached = (n for n, pile in enumerate(layout.piles[:-1]) if stock.waste_reaches(pile.zone))
    t.stock = {
        "dealt_to": mask(bits({*stock.dealt_to} - {layout.discard})),
        "waste_reaches": mask(bits(reached)),
        "draws": stock.draws,
        "draw_count": len(stock.draws),
        "redeals": limit(stock.redeals),
        "onto_discard": layout.discard in stock.dealt_to,
        "open": min(stock.open, layout.all_cards),
        "shuffle": stock.shuffle,
        "opening_draw": stock.opening_draw and bool(stock.dealt_to),
        "redeal_draws": stock.redeal_draws,
        "beneath": stock.beneath,
        "bottom_free": stock.bottom_free,
        "spare_pile": stock.spare[0] if stock.spare else constants().PT_NONE,
        "spare_draws": stock.spare_draws,
    }
    t.gaps.steps = [getattr(constants(), _GAP_STEPS[step]) for step in gaps.steps]
    t.gaps.step_count, t.gaps.on_stock, t.gaps.by_column = len(gaps.steps), gaps.on_stock, list(chain(*gaps.columns))


def _fill_goal(t: Any, rules: Ruleset, kinds: Kinds) -> None:
    goal, scoring = rules.goal, rules.scoring
    t.goal = {
        "to_clear": mask(bits(goal.to_clear)),
        "quota_kinds": masks(kinds.mask(faces) for faces, _ in goal.remove),
        "quotas": [count for _, count in goal.remove],
        "quota_count": len(goal.remove),
        "at_home": masks(map(kinds.mask, goal.homes)),
        "has_homes": bool(goal.homes),
        "score": goal.score or 0,
        "has_score": goal.score is not None,
        "leave": goal.leave,
        "within": limit(goal.within),
    }
    t.points.card = [scoring.card + scoring.by_face[own[0]] for own in kinds.faces]
    t.points.rows, t.row_count = [bonus for _, bonus in scoring.rows], len(scoring.rows)
    for name in ("removal", "streak", "draw", "redeal", "shift", "win", "left_in_stock"):
        setattr(t.points, name, getattr(scoring, name))

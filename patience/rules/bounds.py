"""The most that play can achieve, whatever the deal. Each bound errs on the generous side."""

import math

from patience.common.bits import members
from patience.rules.clauses import MatchRule
from patience.rules.ruleset import Ruleset


def never_leave(rules: Ruleset) -> list[int]:
    """The face of each card that no clause can remove."""
    deck, leaving = rules.deck, set(rules.gather.faces)
    for matching in filter(None, (rules.matching, rules.onto)):
        leaving |= {f for f in deck.possible if matching.alone[f] or matching.partners[f] or f in matching.grouped}
    if rules.lower:
        for face in set(deck.possible) - deck.wild:
            partners = set(members(rules.lower.partners[face])) - deck.wild
            if any(deck.faces[other].value > deck.faces[face].value for other in partners):
                leaving.add(face)
    return [face for face in deck.possible if face not in leaving]


def removable(rules: Ruleset) -> list[int]:
    """The face of each card that could be removed, in some deal."""
    stuck, cards = set(() if rules.hooks.move_cards else never_leave(rules)), list(rules.deck.possible)
    for index in _lost(rules):
        if index in rules.named and rules.named[index] in cards:
            cards.remove(rules.named[index])
    return [face for face in cards if face not in stuck]


def most_removed(rules: Ruleset) -> int:
    return min(len(removable(rules)), rules.layout.all_cards - len(_lost(rules)))


def _lost(rules: Ruleset) -> range:
    """The indexes of the cards that never come into play, or only go straight to the discard."""
    stock = rules.stock
    played = stock.open or stock.spare or stock.last_cards or "stock" in rules.gaps.steps or rules.hooks.move_cards
    if played or (stock.dealt_to and stock.onto != "discard"):
        return range(0)
    return rules.layout.dealt[rules.layout.stock]


def _sizes(rule: MatchRule) -> set[int]:
    """How many cards one of its moves may remove."""
    sizes = {*map(len, rule.groups), *rule.flushes}
    return sizes if rule.effect == "leave" else {1, *(size - 1 for size in sizes)}


def largest_removal(rules: Ruleset) -> int:
    return max((size for rule in rules.clauses for size in _sizes(rule)), default=1)


def fewest_moves(rules: Ruleset) -> tuple[int, int]:
    """How many cards must be played for the win, and the moves that they take at least."""
    layout, goal, stock = rules.layout, rules.goal, rules.stock
    piles = [pile for pile in goal.to_clear if pile < layout.stock]
    if rules.gaps.steps or (stock.onto == "tableau" and stock.redeals != 0):
        piles = piles if "tableau" in goal.zones and stock.onto != "tableau" else []  # cards leave places unplayed
    elif not goal.leave:
        for pile in piles:  # which grows, by the covers of covers
            if layout.piles[pile].dealt and not layout.piles[pile].free_when_any:
                piles += [cover for cover in layout.piles[pile].covers if cover not in piles]
    fed = {*stock.feeds, *(rules.gaps.refilled if rules.gaps.steps else ())}
    if {layout.stock, *fed} <= {*goal.to_clear}:
        piles.append(layout.stock)
    cards = max([sum(layout.piles[pile].dealt for pile in piles) - goal.leave, *(need for _, need in goal.remove)])
    return cards, math.ceil(cards / largest_removal(rules))


def top_score(rules: Ruleset) -> float:
    """Without the points for the win. Infinite where points can be earned again and again."""
    points, stock, moves = rules.scoring, rules.stock, rules.goal.within or math.inf
    if rules.hooks.move_cards or rules.hooks.score or stock.spare or stock.last_cards:
        return math.inf
    cards = int(min(most_removed(rules), moves * largest_removal(rules)))
    removals = min(moves, cards // min((size for rule in rules.clauses for size in _sizes(rule)), default=1))
    redeals = 0 if not stock.dealt_to else math.inf if stock.redeals is None else stock.redeals
    draws = math.inf if rules.gaps.on_stock else stock.size * (redeals + 1) if stock.dealt_to else 0
    refilled = rules.shifts or rules.gaps.steps or stock.onto == "tableau"
    best = sorted((points.by_face[face] for face in removable(rules)), reverse=True)[:cards]
    earned = [
        *((points.card + more, 1) for more in best),
        *((row, moves if refilled else 1) for _, row in points.rows),
        (points.removal, removals),
        (points.streak, removals * (removals - 1) // 2),
        (points.draw, min(moves, draws)),
        (points.redeal, min(moves, redeals)),
        (points.shift, moves if rules.shifts else 0),
    ]
    return sum(each * times for each, times in earned if each > 0)

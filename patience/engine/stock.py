"""The stock action, and what happens to gaps."""

from collections.abc import Sequence

from patience.engine.position import Draft, Position, Step
from patience.engine.rules import Rules


def can_use_stock(rules: Rules, at: Position) -> bool:
    if rules.gaps_on_stock:
        trail: list[Step] = []
        close_gaps(Draft(rules, at, trail))
        return bool(trail)
    if not rules.dealt_to or at.piles[rules.stock]:
        return bool(rules.dealt_to)
    return (rules.redeals is None or at.redeals < rules.redeals) and any(at.piles[pile] for pile in rules.dealt_to)


def use_stock(draft: Draft) -> None:
    rules, piles = draft.rules, draft.piles
    if rules.gaps_on_stock:
        close_gaps(draft)
        return
    stock = rules.stock
    if not piles[stock]:
        draft.redeals += 1
        for pile in rules.dealt_to:
            for card in reversed(piles[pile]):
                draft.carry(card, pile, stock)
        if len(rules.wastes) == 1:
            return
    for pile in rules.dealt_to:
        for card in piles[stock][: -rules.draw - 1 : -1]:
            draft.carry(card, stock, pile)


def close_gaps(draft: Draft) -> None:
    rules = draft.rules
    for step in rules.gap_steps:
        if step == "slide":
            _slide(draft, rules.tableau)
        elif step == "slide-up":
            for column in rules.columns:
                _slide(draft, column)
        else:
            _fill(draft, (rules.stock,) if step == "stock" else rules.wastes)


def _slide(draft: Draft, line: Sequence[int]) -> None:
    for target, source in zip(line, [pile for pile in line if draft.piles[pile]], strict=False):
        if source != target:
            for card in draft.piles[source]:
                draft.carry(card, source, target, turn_up=False)


def _fill(draft: Draft, sources: Sequence[int]) -> None:
    piles = draft.piles
    for gap in [pile for pile in draft.rules.refilled if not piles[pile]]:
        for source in sources:
            if piles[source]:
                draft.carry(piles[source][-1], source, gap)
                break

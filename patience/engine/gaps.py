"""Closing and filling gaps."""

from collections.abc import Sequence

from patience.engine.position import Draft


def close_gaps(draft: Draft) -> None:
    layout, gaps = draft.rules.layout, draft.rules.gaps
    for step in gaps.steps:
        if step == "slide":
            _slide(draft, layout.tableau)
        elif step == "slide-up":
            for column in gaps.columns:
                _slide(draft, column)
        else:
            _fill(draft, (layout.stock,) if step == "stock" else layout.wastes)


def _slide(draft: Draft, line: Sequence[int]) -> None:
    for target, source in zip(line, [pile for pile in line if draft.piles[pile]], strict=False):
        if source != target:
            for card in draft.piles[source]:
                draft.carry(card, source, target, turn_up=False)


def _fill(draft: Draft, sources: Sequence[int]) -> None:
    piles = draft.piles
    for gap in [pile for pile in draft.rules.gaps.refilled if not piles[pile]]:
        for source in sources:
            if piles[source]:
                draft.carry(piles[source][-1], source, gap)
                break

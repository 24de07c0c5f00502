"""What happens to empty places."""

from patience.common.records import record
from patience.rules.layout import Layout
from patience.spec.models import Gaps


@record
class GapRules:
    steps: tuple[str, ...]
    at_once: bool
    on_stock: bool
    refilled: tuple[int, ...]
    columns: tuple[tuple[int, ...], ...]  # of the tableau, each from the top


def compile_gaps(gaps: Gaps, layout: Layout) -> GapRules:
    columns: dict[tuple[int, float], list[int]] = {}
    for number in sorted(layout.tableau, key=lambda number: (layout.piles[number].figure, layout.piles[number].row)):
        columns.setdefault((layout.piles[number].figure, layout.piles[number].column), []).append(number)
    return GapRules(
        gaps.steps,
        at_once=bool(gaps.steps) and gaps.when == "at-once",
        on_stock=bool(gaps.steps) and gaps.when == "on-stock",
        refilled=tuple(number for number, pile in enumerate(layout.piles) if pile.refills),
        columns=tuple(map(tuple, columns.values())),
    )

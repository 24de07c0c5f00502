"""Where the rules can take a card, other than out of the game."""

from patience.common.bits import bits
from patience.rules.ruleset import Ruleset


def flows(rules: Ruleset, shifts: bool = True) -> list[int]:
    """For each pile, a bit for each that its cards may go to next, by the stock action, `gaps` and perhaps shifts."""
    layout = rules.layout
    onward = [0] * len(layout.piles)

    def flow(sources: tuple[int, ...], targets: tuple[int, ...]) -> None:
        for source in sources:
            onward[source] |= bits(targets) & ~(1 << source)

    flow((layout.stock,), rules.stock.feeds)
    flow(rules.stock.dealt_to if rules.stock.redeals != 0 else (), (layout.stock,))
    for step in rules.gaps.steps:
        sources = {"stock": (layout.stock,), "waste": layout.wastes}.get(step)
        flow(layout.tableau if sources is None else sources, layout.tableau if sources is None else rules.gaps.refilled)
    for shift in rules.shifts if shifts else ():
        flow(tuple(shift.sources), shift.targets)
    return onward


def rows_come_back(rules: Ruleset) -> bool:
    """Whether a row of the tableau can be cleared for points more than once."""
    scored = sum(row for row, points in rules.scoring.rows if points > 0)
    return any(targets & scored for targets in flows(rules))

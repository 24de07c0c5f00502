"""A proof of a loss for games where pairs must touch, and a tableau card never leaves its column."""

from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.ruleset import Ruleset


def keeps_columns(rules: Ruleset) -> bool:
    """The rules under which `cut_off` is sound, of those that have shortcuts at all."""
    touching = all(rule.places == "touching" or rule.kind == "alone" for rule in rules.matching.rules)
    stays = "slide" not in rules.gaps.steps and rules.stock.onto != "tableau"
    return touching and stays and not rules.matching.families and not rules.goal.leave and 0 in rules.goal.to_clear


def cut_off(pack: Pack, at: Position) -> bool:
    """Whether a tableau card has no partner in its own column or the next, and none still to come.

    It takes the columns as they are drawn, across shapes. That finds no false loss, and seeds depend on it.
    """
    rules, faces = pack.rules, pack.faces
    to_come = sum({1 << faces[card] for pile in at.piles[rules.layout.stock : -1] for card in pile})
    placed = [
        (card, faces[card], rules.rooms[pile].place.x) for pile in rules.layout.tableau for card in at.piles[pile]
    ]
    for card, face, x in placed:
        partners = rules.matching.partners[face]
        if not (rules.matching.alone[face] or partners & to_come) and not any(
            partners >> its_face & 1 and other != card and abs(x - its_x) < 1.5 for other, its_face, its_x in placed
        ):
            return True
    return False

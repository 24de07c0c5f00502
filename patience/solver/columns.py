"""A proof of a loss for games where pairs must touch, and a tableau card never leaves its column."""

from patience.engine.rules import Rules
from patience.engine.state import State


def keeps_columns(rules: Rules) -> bool:
    """The rules under which `cut_off` is sound, given that no plugin takes part in play."""
    touching = all(clause.places == "touching" or clause.alone for clause, _ in rules.matching.clauses)
    stays = "slide" not in rules.gap_steps and rules.variant.deal_to != "tableau"
    return touching and stays and not rules.matching.families and not rules.leave and 0 in rules.to_clear


def cut_off(state: State) -> bool:
    """Whether a tableau card has no partner in its own column or the next, and none still to come."""
    rules, piles, faces = state._rules, state._at.piles, state._pack.faces
    to_come = sum({1 << faces[card] for pile in piles[rules.stock : rules.discard] for card in pile})
    placed = [(card, faces[card], rules.piles[pile]) for pile in rules.tableau for card in piles[pile]]
    for card, face, pile in placed:
        partners = rules.matching.partners[face]
        if not (rules.matching.alone[face] or partners & to_come) and not any(
            partners >> its_face & 1 and other != card and abs(pile.place.x - its_pile.place.x) < 1.5
            for other, its_face, its_pile in placed
        ):
            return True
    return False

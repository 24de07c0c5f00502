"""Which games the core takes, and by which method. A feature that a method does not list is beyond it."""

from functools import lru_cache

from patience.rules.ruleset import Ruleset
from patience.solver.core import structs
from patience.solver.core.kinds import MOST_GROUPS, kinds_of
from patience.solver.features import IN_PLACE, KNOWN
from patience.solver.in_force import STRAYED

_SET_CARDS = 127
_FACES = {"deck.cards", "deck.jokers", "deck.wild", "match.cards"}
_GOALS = {"win.clear", "win.clear: a place", "win.remove", "win.within"}
_CLAUSE = {feature.replace("match", "shifts.onto") for feature in KNOWN | _FACES if feature.startswith("match.")}
_PLACES = ("tableau", "reserve", "stock", "waste", "a place")
_SHIFTS = {f"shifts.{key}: {place}" for key in ("from", "to") for place in _PLACES} | {
    "shifts.onto: any",
    "shifts.cards",
}
_DISCARD = {"match.onto: discard", "stock.deal_to: discard"}
_STOCK = {"stock.draw as a list", "stock.open as a number", "stock.shuffle"}
_OTHERS = {"match.leaves: lower", "win.score", "free_when: any under a layer"}
_SPARE_PLACES = {"stock.spare.at: a place", "stock.spare.draws", "win.homes", "gather.cards", "gather.pauses"}
_SPARE_PLACES |= {f"{key}: {place}" for key in ("gather.at", "stock.last_cards") for place in _PLACES}
_SPARE_PLACES |= {
    f"gather.{key}: {word}" for key in ("ranks", "suits") for word in ("same", "different", "same-colour")
}
_OTHERS |= _SPARE_PLACES

HANDLES = {
    structs.IN_PLACE: (IN_PLACE | _FACES | _GOALS) - {"waste.piles"},
    structs.ONTO_DISCARD: (IN_PLACE | _FACES | _GOALS | _DISCARD) - {"stock.open"},
    structs.OVER_PILES: KNOWN | _FACES | _GOALS | _CLAUSE | _SHIFTS | _DISCARD | _STOCK | _OTHERS | {STRAYED},
}
WHY = {
    structs.IN_PLACE: "its layout cards stay in place, with no stock or one waste",
    structs.ONTO_DISCARD: "its layout cards stay in place, and go one by one onto the discard",
    structs.OVER_PILES: "its rules can be told as tables over piles",
}


@lru_cache(32)
def methods_for(rules: Ruleset) -> tuple[int, ...] | str:
    """Those that can search the game, best first; or why none can."""
    if unknown := [feature for feature in rules.features if feature not in HANDLES[structs.OVER_PILES]]:
        return rules.features[unknown[0]]
    stock, layout = rules.stock, rules.layout
    for size, most, what in (
        (layout.card_count, structs.CARDS, "cards"),
        (len(layout.piles), structs.PILES, "places"),
        (len(rules.goal.remove), structs.GOALS, "sets under `win.remove`"),
        (len(rules.gaps.steps), structs.GOALS, "steps under `gaps`"),
        (len(rules.shifts), structs.SHIFTS, "shifts"),
        (max(len(stock.draws), (stock.redeals or 0) * stock.shuffle), structs.PASSES, "different passes"),
    ):
        if size > most:
            return f"it has more than {most} {what}"
    groups = kinds_of(rules).groups
    if None in groups:
        return f"its groups of three or more come in over {MOST_GROUPS:,} combinations of faces"
    fits = {
        structs.IN_PLACE: layout.card_count <= _SET_CARDS,
        structs.ONTO_DISCARD: layout.card_count <= _SET_CARDS and _is_played_onto_the_discard(rules),
        structs.OVER_PILES: all(len(group) <= structs.GROUP for own in groups for group in own or ()),
    }
    methods = tuple(method for method, known in HANDLES.items() if fits[method] and known.issuperset(rules.features))
    return methods or f"it has groups of more than {structs.GROUP} cards"


def _is_played_onto_the_discard(rules: Ruleset) -> bool:
    return bool(rules.onto and not (rules.onto.families or rules.matching.rules or rules.layout.wastes))


@lru_cache(32)
def has_foresight(rules: Ruleset) -> bool:
    """Whether only its stock and wastes keep a game from the search in place, whose bounds then still hold."""
    known = HANDLES[structs.IN_PLACE] | _STOCK | {"waste.piles", "win.score"}
    return rules.layout.card_count <= _SET_CARDS and known.issuperset(rules.features)

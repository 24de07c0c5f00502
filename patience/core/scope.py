"""Which games the core takes, and by which method it searches them. A feature that is not listed is beyond it."""

from functools import lru_cache

from patience.core.features import IN_PLACE, KNOWN, keys, words
from patience.core.kinds import MOST_GROUPS, kinds_of
from patience.core.library import constants, library
from patience.rules.clauses import MatchRule
from patience.rules.ruleset import Ruleset

_PLACES = ("tableau", "reserve", "stock", "waste", "a place")
_FACES = {"deck.cards", "deck.jokers", "deck.wild", "match.cards"}
_GOALS = {"win.clear", "win.clear: a place", "win.remove", "win.within"}
_DISCARD = {"match.onto: discard", "stock.deal_to: discard"}
_STOCK = {"stock.draw as a list", "stock.open as a number", "stock.shuffle"}

_IN_PLACE = (IN_PLACE | _FACES | _GOALS) - {"waste.piles"}
_ONTO_DISCARD = (IN_PLACE | _FACES | _GOALS | _DISCARD) - {"stock.open"}
_FORESEEN = _IN_PLACE | _STOCK | {"waste.piles", "win.score", "tokens"}
_BY_PAIRINGS = IN_PLACE | _FACES | {"shape.open_side", "supply", "win.within", "win.clear", "win.clear: a place"}
_FIXED_DEALS = {"deal", "patience_fix_deal", "patience_start", "shape.distinct_ranks"}
_BUILT = (_BY_PAIRINGS | _STOCK) - _FIXED_DEALS - {"win.within"}
_OTHER_DRAWS = keys("stock", "draw", "open", "redeals", "redeals: unlimited") | keys("waste", "piles", "bottom_free")
_FROM_WASTE = (IN_PLACE - _OTHER_DRAWS - {"win.leave"}).union(
    _FACES,
    ("win.within", "shifts.from: waste"),
    words("shifts.to", "tableau", "reserve"),
    keys("shifts.onto", "sum", "same: rank", "same: suit", "apart", "wrap"),
)
PLAYED = KNOWN.union(
    _FACES | _GOALS | _DISCARD | _STOCK,
    ("match.leaves: lower", "win.score", "win.homes", "free_when: any under a layer"),
    ("shape.open_side", "match.top", "shifts.keep", "forced", "supply", "tokens"),
    (feature.replace("match", "shifts.onto") for feature in KNOWN | _FACES if feature.startswith("match.")),
    *(words(key, *_PLACES) for key in ("shifts.from", "shifts.to", "gather.at", "stock.last_cards")),
    *(words(key, "same", "different", "same-colour") for key in ("gather.ranks", "gather.suits")),
    ("shifts.onto: any", "shifts.cards", "gather.cards", "gather.pauses"),
    keys("stock.spare", "at: a place", "draws"),
)
METHODS = {
    "PT_IN_PLACE": "its layout cards stay in place, with no stock or one waste",
    "PT_ONTO_DISCARD": "its layout cards stay in place, and go one by one onto the discard",
    "PT_BY_PAIRINGS": "its cards stay in place, with no stock, and must all leave in pairs",
    "PT_FROM_WASTE": "its stock is to be laid on the layout from the waste, each card on only one kind",
    "PT_OVER_PILES": "its rules can be told as tables over piles",
}


@lru_cache(32)
def why_not_compiled(rules: Ruleset) -> str | None:
    """What keeps the game from having compiled rules. Those need no compiled core."""
    if unknown := _unknown_feature(rules):
        return unknown
    c, layout = constants(), rules.layout
    for size, most, what in (
        (layout.all_cards, c.PT_MOST, "cards"),
        (len(layout.piles), c.PT_MOST, "places"),
        (len(rules.goal.remove), c.QUOTAS, "sets under `win.remove`"),
        (len(rules.gaps.steps), c.GAP_STEPS, "steps under `gaps`"),
        (len(rules.shifts), c.SHIFTS, "shifts"),
        (len(rules.forced), c.FORCED, "rules under `forced`"),
        (len(rules.supply), c.ENTRIES, "entries of `supply`"),
        (len({*rules.onto_top}), c.TOPS, "different rules for the discard's top card"),
        (len(rules.stock.draws), c.PASSES, "different passes"),
        (len(picky_clauses(rules)), c.CLAUSES, "clauses with conditions on suits or a plugin's say"),
    ):
        if size > most:
            return f"it has more than {most} {what}"
    if any(rule.kind == "sum" and rule.by_face for rule in picky_clauses(rules)) and _values_differ(rules):
        return "a `sum` with a condition takes faces of one rank and different values"
    groups = kinds_of(rules).groups
    if None in groups:
        return f"its groups of three or more come in over {MOST_GROUPS:,} combinations of faces"
    if any(len(group) > c.PT_GROUP for own in groups for group in own or ()):
        return f"it has groups of more than {c.PT_GROUP} cards"
    return None


def _values_differ(rules: Ruleset) -> bool:
    return any(face.value != rules.deck.value_of(face.rank) for face in rules.deck.faces)


def why_not_core(rules: Ruleset) -> str | None:
    """What keeps the core from taking the game here."""
    if unknown := _unknown_feature(rules):
        return unknown
    fault = library()
    return fault if isinstance(fault, str) else why_not_compiled(rules)


@lru_cache(32)
def _unknown_feature(rules: Ruleset) -> str | None:
    return next((wording for feature, wording in rules.features.items() if feature not in PLAYED), None)


def picky_clauses(rules: Ruleset) -> list[MatchRule]:
    """Those that may refuse cards of the right ranks."""
    return [rule for rule in rules.matching.rules if rule.suits or rules.matching.by_plugin]


@lru_cache(32)
def method_of(rules: Ruleset) -> str:
    """The one of `METHODS` that suits a game which the core takes."""
    onto_discard = rules.onto and not (rules.onto.families or rules.matching.rules or rules.layout.wastes)
    onto_discard = onto_discard and not rules.stock.redeals_discard
    if _fits_sets(rules) and _IN_PLACE.issuperset(rules.features):
        return "PT_IN_PLACE"
    if _fits_sets(rules) and onto_discard and _ONTO_DISCARD.issuperset(rules.features):
        return "PT_ONTO_DISCARD"
    if _clears_in_pairs(rules):
        return "PT_BY_PAIRINGS"
    return "PT_FROM_WASTE" if _lays_from_waste(rules) else "PT_OVER_PILES"


def _lays_from_waste(rules: Ruleset) -> bool:
    """Whether the game is only to lay every drawn card on the layout, where each kind goes on one kind."""
    layout = rules.layout
    if not _FROM_WASTE.issuperset(rules.features) or rules.clauses or len(rules.shifts) != 1 or not layout.wastes:
        return False
    shift, piles = rules.shifts[0], layout.piles[: layout.stock]
    if shift.onto_empty or {*shift.sources} != {*layout.wastes} or len(shift.targets) != len(piles):
        return False
    if any(pile.covers or pile.face_down or not pile.matches for pile in piles):
        return False
    one_way = all(under.bit_count() < 2 for under in kinds_of(rules).related(shift.onto))
    return one_way and {*rules.goal.to_clear} == {layout.stock, *layout.wastes}


def _clears_in_pairs(rules: Ruleset) -> bool:
    """Whether the game is only to take every card off the layout, two free ones at a time."""
    matching, layout = rules.matching, rules.layout
    if not _BY_PAIRINGS.issuperset(rules.features) or rules.stock.size or rules.goal.leave:
        return False
    if matching.families or matching.by_place or any(matching.alone):
        return False
    return all(
        pile.matches and number in rules.goal.to_clear and not (pile.free_when_any or pile.pair_with_cover)
        for number, pile in enumerate(layout.piles[: layout.stock])
    )


def can_be_built(rules: Ruleset) -> bool:
    """Whether any order of cards is a deal, and one wins by taking the layout's cards off where they lie."""
    if not _BUILT.issuperset(rules.features):
        return False
    return not rules.stock.size or max(rules.goal.to_clear) < rules.layout.stock


def has_foresight(rules: Ruleset) -> bool:
    """Whether the bounds of the search in place hold, as only its stock, or tokens that hinder, keep a game from it."""
    helps = any(token.takes_cards or token.rank for token in rules.tokens)
    return not helps and _fits_sets(rules) and _FORESEEN.issuperset(rules.features)


def _fits_sets(rules: Ruleset) -> bool:
    sizes = rules.layout.card_count, len(kinds_of(rules).faces), len(rules.scoring.rows)
    return bool(max(sizes) <= constants().SET_CARDS and rules.stock.size < rules.layout.card_count)

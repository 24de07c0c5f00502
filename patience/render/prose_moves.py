"""The sentences on which cards may leave or move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from patience.cards.card import RANKS
from patience.cards.own import number_in
from patience.common.words import listed
from patience.engine.shifts import conditions
from patience.rules.clauses import SUIT_CONDITIONS, MatchRule
from patience.rules.names import Names, one, some, spelt
from patience.rules.ruleset import Ruleset

_PLACES = {"touching": "touch across, down or diagonally", "same-line": "lie in the same row or column"}


def matches(rules: Ruleset) -> Iterator[str]:
    names, clauses = Names(rules.deck), rules.clauses
    leaving = [clause for clause in clauses if clause.effect == "leave"]
    for number, text in enumerate(_together([clause for clause in leaving if len(clause.items) != 1], names)):
        yield f"you may {'also ' if number else ''}remove {text}"
    for clause in leaving:
        if len(clause.items) == 1 and (faces := clause.items[0] & _taking_part(clause, names)):
            yield f"a free {names.either(faces)} leaves alone"
    for clause in clauses:
        if clause.effect == "lower":
            given = _clause(clause, names) + _conditions(clause, ", which")
            yield f"of {given}, you may remove the one of lower value"
    onto = [clause for clause in clauses if clause.effect == "onto"]
    for number, clause in enumerate(onto):
        several = bool(clause.flushes) or any(len(group) > 2 for group in clause.groups)
        played = "free cards" if several else "a free card"
        barred = frozenset(rules.deck.possible) - clause.top - rules.deck.wild if clause.top is not None else None
        test = _with_top(clause, names, "the top card", several)
        test += f", but not onto {one(names.card_set(barred, 'or', plural=False))}" if barred else ""
        yield f"you may {'also ' if number else ''}play {played} onto the discard {test}"
    if onto and not (rules.stock.opening_draw and rules.layout.discard in rules.stock.dealt_to):
        which = " that can take part" if all(_only(clause, names) for clause in onto) else ""
        yield f"any free card{which} may start the empty discard"
    if not rules.deck.alphabet.playing and any(clause.kind == "same rank" for clause in clauses):
        yield from (f"the cards {listed(labels)} count as alike" for labels in _exceptions(names) or ())
    yield from _values(rules.every_clause, names)
    if rules.deck.wild:
        yield (
            f"the {names.card_set(rules.deck.wild)} are wild: "
            "matched with other cards, each stands for any card of the deck that is not wild"
        )
        if rules.lower:
            yield "a wild card is neither lower nor higher than another card"


def _exceptions(names: Names) -> list[list[str]] | None:
    """The labels of each rank that has several. None if most have, when to list them would give the game away."""
    alphabet = names.deck.alphabet
    ranks = [{alphabet.cards[f].label: f for f in sorted(names.of_ranks([rank]))} for rank in names.deck.ranks]
    mixed = [list(labels) for labels in ranks if len(labels) > 1]
    return mixed if 4 * len(mixed) <= len(ranks) else None


def _values(clauses: Sequence[MatchRule], names: Names) -> Iterator[str]:
    deck = names.deck
    valued = [clause for clause in clauses if clause.kind == "sum" or clause.effect == "lower"]
    if not valued:
        return
    if not deck.alphabet.playing:
        values = {deck.alphabet.cards[face].label: deck.faces[face].value for face in sorted(deck.valued)}
        if said := [f"{name} counts {deck.written(n)}" for name, n in values.items() if number_in(name) != n]:
            yield f"the card {listed(said, most=12)}"
        return
    most = max(c.total - (c.size not in (None, 1)) if c.kind == "sum" else len(RANKS) for c in valued)
    used = [rank for rank in deck.ranks if any(rank in clause.ranks for clause in valued)]
    unclear = [r for r in used if (RANKS[r] in "AJQK" or RANKS[r] in deck.labels) and deck.value_of(r) <= most]
    ranks = [r for r in used if (r in deck.revalued or r in unclear) and names.rank(r) != str(deck.value_of(r))]
    if ranks:
        yield listed(f"{one(names.rank(r))} {'counts ' if r == ranks[0] else ''}{deck.value_of(r)}" for r in ranks)


def _together(clauses: list[MatchRule], names: Names) -> list[str]:
    """Many plain groups with one first card read better as a list of what goes with it."""
    groups = [c.items for c in clauses if c.items and not (_conditions(c) or _only(c, names) or c.by_face)]
    if len(groups) == len(clauses) > 2 and len({group[0] for group in groups}) == 1:

        def short(item: frozenset[int]) -> str:
            return "/".join(map(names.short, sorted({names.deck.faces[face].rank for face in item})))

        sets = ["-".join(map(short, group[1:])) for group in groups]
        return [f"{one(names.either(groups[0][0]))} with one of the sets {listed(sets, 'or')}, when all are free"]
    return [_clause(clause, names) + _conditions(clause) for clause in clauses]


def _taking_part(clause: MatchRule, names: Names) -> frozenset[int]:
    """The faces that its `ranks` and `cards` allow."""
    every = len(names.deck.alphabet.ranks)
    faces = names.of_ranks(clause.ranks if len(clause.ranks) < every else range(every + 1))
    return faces if clause.eligible.issuperset(names.deck.possible) else (faces | names.deck.wild) & clause.eligible


def _only(clause: MatchRule, names: Names) -> str:
    if not clause.eligible.issuperset(names.deck.possible):
        return f" ({names.card_set(_taking_part(clause, names), 'or')})"
    return f" ({names.span(clause.ranks, 'or')})" if len(clause.ranks) < len(names.deck.alphabet.ranks) else ""


def _ends(clause: MatchRule, names: Names) -> str:
    last = len(names.deck.alphabet.ranks) - 1
    if not {0, last} <= {*names.deck.ranks} & {*clause.ranks}:
        return ""
    ace, king = names.rank(0), names.rank(last)
    if clause.kind == "apart":
        return f" (the {ace} is {'' if clause.wrap else 'not '}next to the {king})"
    return f" (the {ace} {f'may follow the {king}' if clause.wrap else 'is low'})"


def _clause(clause: MatchRule, names: Names, free: str = "free ") -> str:
    cards = f"{free}{'card' if clause.size == 1 else 'cards'}{_only(clause, names)}"
    if clause.kind == "sum":
        total = names.deck.written(clause.total)
        return f"{spelt(clause.size) if clause.size else 'any number of'} {cards} totalling {total}"
    if clause.kind == "same rank" and not names.deck.alphabet.playing:
        how = "belong together" if _exceptions(names) is None else "are alike"
        return f"{spelt(clause.size) if clause.size else 'two or more'} {cards} that {how}"
    if clause.kind.startswith("same"):
        return f"{spelt(clause.size) if clause.size else 'two or more'} {cards} of one {clause.kind.split()[1]}"
    if clause.kind == "apart":
        return f"two {cards} {some(clause.number, 'rank')} apart{_ends(clause, names)}"
    if clause.kind == "run":
        return f"{spelt(clause.number)} {cards} of consecutive ranks{_ends(clause, names)}"
    items = Counter(item & _taking_part(clause, names) or item for item in clause.items)
    first, *rest = [
        one(lead + names.either(faces)) if count == 1 else f"{spelt(count)} {lead}{names.either(faces, True)}"
        for lead, (faces, count) in zip([free, *[""] * len(items)], items.items(), strict=False)
    ]
    return f"{first} with {listed(rest)}" if rest else first


def _conditions(clause: MatchRule, lead: str = ", if they") -> str:
    suits = sorted(clause.suits - {"same"} if clause.kind == "same suit" else clause.suits)
    conditions = [f"are {SUIT_CONDITIONS[condition]}" for condition in suits]
    conditions += [_PLACES[clause.places]] if clause.places in _PLACES else []
    return f"{lead} {listed(conditions)}" if conditions else ""


def _with_top(clause: MatchRule, names: Names, top: str, several: bool = False) -> str:
    """How cards must stand to the one that they are laid on."""
    if several or _only(clause, names) or clause.kind in ("run", "group"):
        group = _clause(clause, names, "") + _conditions(clause, ", and")
        return f"if {'they' if several else 'it'} and {top} make {group}"
    if clause.kind == "apart":
        test = f"it is {some(clause.number, 'rank')} above or below {top}{_ends(clause, names)}"
    elif clause.kind == "sum":
        test = f"it totals {names.deck.written(clause.total)} with {top}"
    else:
        test = f"it has the {clause.kind.split()[1]} of {top}"
    return f"if {test}{_conditions(clause, ', and the two')}"


def shifts(rules: Ruleset) -> Iterator[str]:
    names, layout = Names(rules.deck), rules.layout
    holding = {pile for pile in range(layout.supply or layout.discard) if pile != layout.stock or rules.stock.open}
    for shift in rules.shifts:
        sources = shift.sources & holding
        if shift.gathers or not (sources and shift.targets):
            continue
        card = _card_of(shift.faces, names)
        source = "" if sources == holding else f" from {listed(places(rules, sources), 'or')}"
        target = listed(places(rules, shift.targets), "or")
        if shift.clause:
            where = f"onto a free card in {target}, {_with_top(shift.clause, names, 'that card')}"
        elif any(shift.onto):
            where = f"to {target}, onto an empty place or any free card"
        elif target.startswith("the "):
            where = f"to an empty place in {target}"
        else:
            where = f"to {target}, if that place is empty"
        kept = f", as long as its pile keeps {some(shift.keep, 'card')}" if shift.keep else ""
        yield f"you may move a free {card}{source} {where}{kept}"


def forced(rules: Ruleset) -> Iterator[str]:
    others = {"remove": "remove other cards", "shift": "move a card to another place", "stock": "use the stock"}
    for rule in rules.forced:
        card = "" if rule.alone is None else one(_card_of(rule.alone, Names(rules.deck)))
        kinds = [others[kind] for kind in others if kind in rule.before and (card or kind != "remove")]
        if kinds:
            barred = "make any other move" if "custom" in rule.before else listed(kinds, "or")
            yield f"while {f'{card} can leave alone' if card else 'any card can be removed'}, you may not {barred}"


def gather(rules: Ruleset) -> Iterator[str]:
    own = rules.gather
    if not own:
        return
    card = _card_of(own.faces, Names(rules.deck))
    fit = f", as long as the cards there are {conditions(rules)}" if conditions(rules) else ""
    yield f"you may gather a free {card} in an empty place of {listed(places(rules, own.piles))}{fit}"
    yield f"a gathered card never comes back, and when all {spelt(len(own.piles))} places are filled, their cards leave"
    if own.pauses:
        yield "while a gathered card waits, there is no drawing and no gap is filled"


def _card_of(faces: frozenset[int], names: Names) -> str:
    return "card" if faces.issuperset(names.deck.possible) else names.card_set(faces, "or", plural=False)


def places(rules: Ruleset, piles: Iterable[int]) -> list[str]:
    """Whole zones by name, then other places by id."""
    layout, piles = rules.layout, sorted(piles)
    zones = dict.fromkeys(layout.piles[pile].zone for pile in piles)
    whole = [zone for zone in zones if {*layout.zone(zone)} <= {*piles}]
    return [f"the {zone}" for zone in whole] + [layout.ids[p] for p in piles if layout.piles[p].zone not in whole]

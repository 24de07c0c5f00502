"""A game's rules in plain sentences, made from its data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from patience.cards.card import ALL_RANKS, FACES, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS
from patience.common.words import a, counted, listed
from patience.engine.game import Game, rules_of
from patience.rules.bounds import never_leave
from patience.rules.clauses import SUIT_CONDITIONS, MatchRule
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import Figure

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = {"touching": "touch across, down or diagonally", "same-line": "lie in the same row or column"}
_PARTNERS = {
    "tableau": "a tableau card",
    "reserve": "a reserve card",
    "stock": "the stock's top card",
    "waste": "another free waste card",
}


def describe(game: Game) -> list[str]:
    """The rules as plain sentences, generated from the variant and its plugins."""
    rules = rules_of(game)

    def ours(*parts: Callable[[Ruleset], Iterator[str]]) -> list[str]:
        return [sentence[0].upper() + sentence[1:] + "." for part in parts for sentence in part(rules)]

    # A plugin's sentences stand beside the built-in ones on the same subject, which its hooks give away.
    table, play, end = list[str](), list[str](), list[str]()
    for text, hooks in rules.sentences:
        of_the_table, of_the_end = (
            {"patience_shape", "patience_fix_deal"},
            {"patience_won", "patience_score", "win", "scoring"},
        )
        (end if of_the_end & {*hooks} else table if of_the_table & {*hooks} else play).append(text)
    return [*ours(_deck, _layout), *table, *ours(_matches, _stock, _waste, _gaps), *play, *ours(_win), *end]


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _some(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"


def _span(ranks: Sequence[int], last: str) -> str:
    """`aces to nines and kings`."""
    runs = [
        [RANK_PLURALS[RANKS[rank]] for _, rank in run] for _, run in groupby(enumerate(ranks), lambda x: x[1] - x[0])
    ]
    return listed([part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 4 else run)], last)


def _deck(rules: Ruleset) -> Iterator[str]:
    deck = rules.deck
    only = [_span(deck.ranks, "and")] * (len(deck.ranks) < len(RANKS))
    only += [listed(SUIT_NAMES[SUITS[suit]] for suit in deck.suits)] * (len(deck.suits) < len(SUITS))
    kept = f", with only the {' of '.join(only)}" if only else ""
    yield f"the game uses {_some(deck.count, 'deck')}{kept} ({counted(len(deck.cards), 'card')})"


def _layout(rules: Ruleset) -> Iterator[str]:
    figures = rules.layout.figures
    for zone in dict.fromkeys(figure.zone for figure in figures):
        own = [figure for figure in figures if figure.zone == zone]
        if all(figure.name == "piles" for figure in own):
            yield f"the {zone} is {_piles(own)}"
        else:
            yield f"the {zone} is {listed(_some_shapes(*item) for item in Counter(map(_shape, own)).items())}"
    notes = [dict.fromkeys(_freedom(figure, rules)) for figure in figures]
    for note in dict.fromkeys(note for own in notes for note in own):
        having = [number for number, own in enumerate(notes) if note in own]
        alike = [number for number, figure in enumerate(figures) if figure.name == figures[having[0]].name]
        names_its_shape = note.startswith("a card is") or " pile" in note
        everywhere = len(having) == len(figures) or (having == alike and names_its_shape)
        yield note if everywhere else f"in {listed(_which(number, figures) for number in having)}, {note}"


def _which(number: int, figures: Sequence[Figure]) -> str:
    zones = [figure.zone for figure in figures]
    zone = zones[number]
    return f"the {zone}" if zones.count(zone) == 1 else f"shape {number - zones.index(zone) + 1} of the {zone}"


def _some_shapes(name: str, count: int) -> str:
    """`two upright pyramids of 7 rows (28 cards each)`."""
    if count > 1 and " pyramid " in name:
        return f"{_number(count)} " + name.removeprefix("an ").replace("pyramid", "pyramids").replace(")", " each)")
    return name if count == 1 else f"{name}, {_times(count)}"


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{_number(number)} times")


def _shape(figure: Figure) -> str:
    cards, rows = counted(sum(spot.cards for spot in figure.spots), "card"), [len(row) for row in figure.rows()]
    match figure.name:
        case "pyramid":
            return f"an {figure.orientation} pyramid of {counted(len(rows), 'row')} ({cards})"
        case "picture":
            return f"a figure of {cards} in {counted(len(rows), 'row')}"
        case "grid" if len(rows) == 1:
            return f"a row of {cards}"
        case "grid":
            short_row = f" and 1 of {rows[-1]}" if rows[-1] < rows[0] else ""
            return f"a grid of {cards}, in {counted(rows.count(rows[0]), 'row')} of {rows[0]}{short_row}"
        case "piles":
            return _piles([figure])
    return f"{a(figure.name)} of {cards}"


def _piles(figures: Sequence[Figure]) -> str:
    return listed(
        f"{counted(count, 'pile')} of {counted(cards, 'card')}" if cards else counted(count, "empty place")
        for cards, count in Counter(spot.cards for figure in figures for spot in figure.spots).items()
    )


def _freedom(figure: Figure, rules: Ruleset) -> Iterator[str]:
    if figure.exposure:
        start, side = ("bottom", "below") if figure.exposure == "bottom-up" else ("top", "above")
        covers, gone = ("any one of the", "is") if figure.free_when_any else ("the", "are")
        when = f"{covers} cards that overlap it from the row {side} {gone} gone"
        yield f"a card is free when {when}, so play starts at the {start}"
    elif figure.name == "piles" and (max(spot.cards for spot in figure.spots) > 1 or rules.stock.onto == "tableau"):
        yield "only the top card of a pile is free"
    if figure.distinct_ranks:
        yield "the deal avoids two of a rank in one pile where it can"
    if figure.face_down:
        yield "covered cards lie face down until they are free"
    if figure.pair_with_cover:
        yield "a face-up card may also pair with the one free card that still covers it"


def _matches(rules: Ruleset) -> Iterator[str]:
    clauses, deck = rules.clauses, rules.deck
    for number, text in enumerate(_together([clause for clause in clauses if len(clause.items) != 1], deck.ranks)):
        yield f"you may {'also ' if number else ''}remove {text}"
    for clause in clauses:
        if len(clause.items) == 1 and (ranks := [rank for rank in _items(clause)[0] if rank in clause.ranks]):
            yield f"a free {_either(ranks)} leaves alone"
    if sums := [clause for clause in clauses if clause.kind == "sum"]:
        most = max(clause.number - (clause.size not in (None, 1)) for clause in sums)
        summed = [rank for rank in deck.ranks if any(rank in clause.ranks for clause in sums)]
        ranks = [r for r in summed if r in deck.revalued or (RANKS[r] in "AJQK" and deck.value_of(r) <= most)]
        if ranks:
            yield listed(
                f"{a(_either([rank]))} {'counts ' * (rank == ranks[0])}{deck.value_of(rank)}" for rank in ranks
            )


def _together(clauses: list[MatchRule], in_deck: Sequence[int]) -> list[str]:
    """Many plain groups with one first card read better as a list of what goes with it."""
    groups = [_items(clause) for clause in clauses if clause.items and not (_conditions(clause) or _only(clause))]
    if len(groups) == len(clauses) > 2 and len({group[0] for group in groups}) == 1:
        sets = ["-".join("/".join(RANKS[r] for r in item) for item in group[1:]).replace("T", "10") for group in groups]
        return [f"{a(_either(groups[0][0]))} with one of the sets {listed(sets, 'or')}, when all are free"]
    return [_clause(clause, in_deck) + _conditions(clause) for clause in clauses]


def _either(ranks: Iterable[int], names: dict[str, str] = RANK_NAMES) -> str:
    return listed((names[ALL_RANKS[rank]] for rank in ranks), "or")


def _items(clause: MatchRule) -> list[tuple[int, ...]]:
    return [tuple(sorted({ALL_RANKS.index(FACES[face][0]) for face in item})) for item in clause.items]


def _only(clause: MatchRule) -> str:
    return f" ({_span(clause.ranks, 'or')})" if len(clause.ranks) < len(RANKS) else ""


def _clause(clause: MatchRule, in_deck: Sequence[int]) -> str:
    cards = f"free {'card' if clause.size == 1 else 'cards'}{_only(clause)}"
    has_ends = {0, len(RANKS) - 1} <= {*in_deck} & {*clause.ranks}
    if clause.kind == "sum":
        return f"{_number(clause.size) if clause.size else 'any number of'} {cards} totalling {clause.number}"
    if clause.kind.startswith("same"):
        return f"{_number(clause.size) if clause.size else 'two or more'} {cards} of one {clause.kind.split()[1]}"
    if clause.kind == "apart":
        ends = f" (the ace is {'' if clause.wrap else 'not '}next to the king)"
        return f"two {cards} {_some(clause.number, 'rank')} apart{ends * has_ends}"
    if clause.kind == "run":
        ends = f" (the ace {'may follow the king' if clause.wrap else 'is low'})"
        return f"{_number(clause.number)} {cards} of consecutive ranks{ends * has_ends}"
    items = Counter(tuple(rank for rank in item if rank in clause.ranks) or item for item in _items(clause))
    first, *rest = [
        a(free + _either(ranks)) if count == 1 else f"{_number(count)} {free}{_either(ranks, RANK_PLURALS)}"
        for free, (ranks, count) in zip(["free ", *[""] * len(items)], items.items(), strict=False)
    ]
    return f"{first} with {listed(rest)}" if rest else first


def _conditions(clause: MatchRule) -> str:
    suits = sorted(clause.suits - {"same"} if clause.kind == "same suit" else clause.suits)
    conditions = [f"are {SUIT_CONDITIONS[condition]}" for condition in suits]
    conditions += [_PLACES[clause.places]] if clause.places in _PLACES else []
    return f", if they {listed(conditions)}" if conditions else ""


def _stock(rules: Ruleset) -> Iterator[str]:
    stock = rules.stock
    if not rules.stock.cards:
        yield "there is no stock"
        return
    left = stock.cards
    lie = "whose top card is face up and free" if stock.open else "face down"
    yield f"the other {counted(left, 'card')} {'make' if left > 1 else 'makes'} the stock, {lie}"
    if not stock.dealt_to:
        return
    one_waste = len(rules.layout.wastes) == 1
    onto = {0: "every tableau pile", 1: "the waste"}.get(
        len(rules.layout.wastes), f"each of {_number(len(rules.layout.wastes))} wastes"
    )
    first = "; the first draw is made at the deal" if stock.opening_draw else ""
    yield f"a draw turns {_some(stock.draws[0], 'card')} onto {onto}{first}"
    if stock.redeals == 0:
        yield "there is no redeal"
        return
    often = "as often as you like" if stock.redeals is None else _times(stock.redeals)
    if one_waste:
        yield f"when the stock is empty you may turn the waste over to make a new one, {often}"
    else:
        yield f"when the stock is empty you may gather those piles, the last one first, and deal again, {often}"


def _waste(rules: Ruleset) -> Iterator[str]:
    stock = rules.stock
    if not rules.layout.wastes or not rules.matching.rules:
        return
    owner = "the waste's" if len(rules.layout.wastes) == 1 else "each waste's"
    subject, verb = (
        (f"{owner} top and bottom cards are", "pair") if stock.bottom_free else (f"{owner} top card is", "pairs")
    )
    zones = [_PARTNERS[zone] for zone in stock.partners if zone in _PARTNERS]
    partners = "with any other free card" if "any" in stock.partners else f"with {listed(zones, 'or')}"
    if "any" not in stock.partners:
        partners = partners + " only" * (not stock.beneath) if zones else "with no other free card"
    yield f"{subject} free, and {verb} {partners}"
    if stock.beneath:
        yield f"{owner} top card may also pair with the card just under it"


def _gaps(rules: Ruleset) -> Iterator[str]:
    steps = [
        {
            "slide": "the tableau closes up in reading order",
            "slide-up": "the tableau's cards slide up their columns",
            "stock": f"each gap {'left' if number else 'in the tableau'} gets a card from the stock",
            "waste": f"each gap {'left' if number else 'in the tableau'} gets the waste's top card",
        }[step]
        for number, step in enumerate(rules.gaps.steps)
    ]
    if rules.gaps.on_stock:
        yield f"gaps stay until you draw, which you may do whenever it changes something: {', then '.join(steps)}"
    elif steps:
        yield f"after every move, {', then '.join(steps)}"


def _win(rules: Ruleset) -> Iterator[str]:
    present = {pile.zone for pile in rules.layout.piles} - {"discard", "" if rules.stock.cards else "stock"}
    zones = [zone for zone in rules.goal.zones if zone in present]
    everywhere = len(zones) == len(present)
    hooks = rules.hooks
    if (
        everywhere
        and hooks.won
        and not (hooks.apply or hooks.after_move)
        and len(never_leave(rules)) > rules.goal.leave
    ):
        return  # only the plugin's win can be reached, and the plugin words that
    if rules.goal.leave and zones != ["stock"]:
        remain = f"{_some(rules.goal.leave, 'card')} {'remains' if rules.goal.leave == 1 else 'remain'}"
        where = "" if everywhere else f" in the {listed(zone for zone in zones if zone != 'stock')}"
        yield f"you win when {'the stock is empty and ' if 'stock' in zones else ''}at most {remain}{where}"
    elif everywhere:
        yield f"you win when all {len(rules.deck.cards)} cards have been removed"
    else:
        yield f"you win when the {listed(zones)} {'is' if len(zones) == 1 else 'are'} empty"

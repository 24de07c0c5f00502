"""A game's rules in plain sentences, made from its data."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from patience.cards.card import RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES
from patience.common.words import counted, listed
from patience.engine.checks import never_leave
from patience.engine.game import Game
from patience.engine.refusals import SUIT_CONDITIONS
from patience.engine.rules import Rules
from patience.spec.models import Clause, Grid, Overlapping, Picture, Piles, Pyramid, Shape, Stacked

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
    rules, hooks = game._rules, game._rules.hooks

    def ours(*parts: Callable[[Rules], Iterator[str]]) -> list[str]:
        return [sentence[0].upper() + sentence[1:] + "." for part in parts for sentence in part(rules)]

    # A plugin's sentences stand beside the built-in ones on the same subject, which its hooks give away.
    of_the_table = {hook.plugin.name for hook in (*hooks.shape, *hooks.fix_deal)}
    of_the_end = {hook.plugin.name for hook in (*hooks.won, *hooks.score)}
    table, play, end = list[str](), list[str](), list[str]()
    for name, sentences in game._sentences.items():
        (end if name in of_the_end else table if name in of_the_table else play).extend(sentences)
    return [*ours(_deck, _layout), *table, *ours(_matches, _stock, _waste, _gaps), *play, *ours(_win), *end]


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _some(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"


def _a(word: str) -> str:
    return f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


def _span(ranks: Sequence[str], last: str) -> str:
    """`aces to nines and kings`."""
    runs = [[rank for _, rank in run] for _, run in groupby(enumerate(ranks), lambda x: RANKS.index(x[1]) - x[0])]
    names = [[RANK_PLURALS[rank] for rank in run] for run in runs]
    return listed([part for run in names for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 4 else run)], last)


def _deck(rules: Rules) -> Iterator[str]:
    deck = rules.variant.deck
    only = [_span(deck.ranks, "and")] * (len(deck.ranks) < 13)
    only += [listed(SUIT_NAMES[suit] for suit in deck.suits)] * (len(deck.suits) < 4)
    kept = f", with only the {' of '.join(only)}" if only else ""
    yield f"the game uses {_some(deck.count, 'deck')}{kept} ({counted(len(rules.deck), 'card')})"


def _layout(rules: Rules) -> Iterator[str]:
    variant = rules.variant
    firsts = iter(sorted({pile.shape for pile in rules.piles} - {-1}))
    for zone, shapes in (("tableau", variant.tableau), ("reserve", variant.reserve)):
        sizes = [[p.dealt for p in rules.piles if p.shape == first] for _, first in zip(shapes, firsts, strict=False)]
        if shapes and all(isinstance(shape, Piles) for shape in shapes):
            yield f"the {zone} is {_piles([cards for piles in sizes for cards in piles])}"
        elif shapes:
            names = Counter(_shape(shape, piles) for shape, piles in zip(shapes, sizes, strict=True))
            yield f"the {zone} is {listed(_some_shapes(name, count) for name, count in names.items())}"
    shapes = (*variant.tableau, *variant.reserve)
    notes = [dict.fromkeys(_freedom(shape, rules)) for shape in shapes]
    for note in dict.fromkeys(note for own in notes for note in own):
        having = [number for number, own in enumerate(notes) if note in own]
        alike = [number for number, shape in enumerate(shapes) if shape.shape == shapes[having[0]].shape]
        names_its_shape = note.startswith("a card is") or " pile" in note
        everywhere = len(having) == len(shapes) or (having == alike and names_its_shape)
        yield note if everywhere else f"in {listed(_which(number, rules) for number in having)}, {note}"


def _which(number: int, rules: Rules) -> str:
    count = len(rules.variant.tableau)
    zone, shapes, own = (
        ("tableau", count, number) if number < count else ("reserve", len(rules.variant.reserve), number - count)
    )
    return f"the {zone}" if shapes == 1 else f"shape {own + 1} of the {zone}"


def _some_shapes(name: str, count: int) -> str:
    """`two upright pyramids of 7 rows (28 cards each)`."""
    if count > 1 and " pyramid " in name:
        return f"{_number(count)} " + name.removeprefix("an ").replace("pyramid", "pyramids").replace(")", " each)")
    return name if count == 1 else f"{name}, {_times(count)}"


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{_number(number)} times")


def _shape(shape: Shape, piles: list[int]) -> str:
    cards = counted(sum(piles), "card")
    match shape:
        case Pyramid():
            return f"an {shape.orientation} pyramid of {counted(shape.rows, 'row')} ({cards})"
        case Picture():
            return f"a figure of {cards} in {counted(sum('o' in row for row in shape.picture.splitlines()), 'row')}"
        case Grid() if len(piles) <= shape.columns:
            return f"a row of {cards}"
        case Grid():
            rows, rest = divmod(len(piles), shape.columns)
            short_row = f" and 1 of {rest}" if rest else ""
            return f"a grid of {cards}, in {counted(rows, 'row')} of {shape.columns}{short_row}"
        case Piles():
            return _piles(piles)
    return f"{_a(shape.shape)} of {cards}"


def _piles(sizes: list[int]) -> str:
    return listed(
        f"{counted(count, 'pile')} of {counted(cards, 'card')}" if cards else counted(count, "empty place")
        for cards, count in Counter(sizes).items()
    )


def _freedom(shape: Shape, rules: Rules) -> Iterator[str]:
    if isinstance(shape, Overlapping):
        start, side = ("bottom", "below") if shape.exposure == "bottom-up" else ("top", "above")
        covers = "the cards that overlap it" if shape.free_when == "all" else "any one of the cards that overlap it"
        gone = "are gone" if shape.free_when == "all" else "is gone"
        yield f"a card is free when {covers} from the row {side} {gone}, so play starts at the {start}"
    elif isinstance(shape, Piles) and (max(shape.cards) > 1 or rules.variant.deal_to == "tableau"):
        yield "only the top card of a pile is free"
    if isinstance(shape, Piles) and shape.distinct_ranks:
        yield "the deal avoids two of a rank in one pile where it can"
    if shape.face_down:
        yield "covered cards lie face down until they are free"
    if isinstance(shape, Stacked) and shape.pair_with_cover:
        yield "a face-up card may also pair with the one free card that still covers it"


def _matches(rules: Rules) -> Iterator[str]:
    clauses = [clause for clause, _ in rules.matching.clauses]
    lone = [clause for clause in clauses if clause.alone or (clause.group and len(clause.group) == 1)]
    together = _together([clause for clause in clauses if clause not in lone])
    for number, text in enumerate(together):
        yield f"you may {'also ' if number else ''}remove {text}"
    for clause in lone:
        ranks = [rank for rank in clause.alone or (clause.group or ((),))[0] if rank in clause.ranks]
        if ranks:
            yield f"a free {_either(ranks)} leaves alone"
    if any(clause.sum for clause in clauses):
        deck = rules.variant.deck
        most = max(clause.sum - (clause.size not in ("any", 1)) for clause in clauses if clause.sum)
        summed = {rank for clause in clauses if clause.sum for rank in clause.ranks}
        ranks = [
            r for r in deck.ranks if r in summed and (r in deck.values or (r in "AJQK" and deck.value_of(r) <= most))
        ]
        worth = [f"{_a(RANK_NAMES[rank])} {'counts ' * (rank == ranks[0])}{deck.value_of(rank)}" for rank in ranks]
        if worth:
            yield listed(worth)


def _together(clauses: list[Clause]) -> list[str]:
    """Many plain groups with one first card read better as a list of what goes with it."""
    groups = [clause.group for clause in clauses if clause.group and clause.changed() == ["group"]]
    if len(groups) == len(clauses) > 2 and len({group[0] for group in groups}) == 1:
        sets = ["-".join("/".join(item) for item in group[1:]).replace("T", "10") for group in groups]
        return [f"{_a(_either(groups[0][0]))} with one of the sets {listed(sets, 'or')}, when all are free"]
    return [_clause(clause) for clause in clauses]


def _either(ranks: Iterable[str]) -> str:
    return listed((RANK_NAMES[rank] for rank in ranks), "or")


def _clause(clause: Clause) -> str:
    size = "any number of" if clause.size == "any" else _number(clause.size)
    which = _span(clause.ranks, "or") if clause.changed("ranks") else ""
    cards = f"free {'card' if clause.size == 1 else 'cards'}{f' ({which})' if which else ''}"
    if clause.sum:
        text = f"{size} {cards} totalling {clause.sum}"
    elif clause.same:
        text = f"{'two or more' if clause.size == 'any' else size} {cards} of one {clause.same}"
    elif clause.apart:
        ends = "next to" if clause.wrap else "not next to"
        text = f"two {cards} {_some(clause.apart, 'rank')} apart (the ace is {ends} the king)"
    elif clause.run:
        ace = "may follow the king" if clause.wrap else "is low"
        text = f"{_number(clause.run)} {cards} of consecutive ranks (the ace {ace})"
    else:
        items = Counter(tuple(rank for rank in item if rank in clause.ranks) or item for item in clause.group or ())
        names = [
            f"a free {_either(ranks)}"
            if count == 1
            else f"{_number(count)} free {listed((RANK_PLURALS[rank] for rank in ranks), 'or')}"
            for ranks, count in items.items()
        ]
        text = f"{names[0]} with {listed(names[1:]).replace('free ', '')}" if names[1:] else names[0]
    return text + _conditions(clause)


def _conditions(clause: Clause) -> str:
    conditions = [f"are {SUIT_CONDITIONS[clause.suits]}"] if clause.changed("suits") else []
    conditions += [_PLACES[clause.places]] if clause.changed("places") else []
    return f", if they {listed(conditions)}" if conditions else ""


def _stock(rules: Rules) -> Iterator[str]:
    stock = rules.variant.stock
    if not rules.has_stock:
        yield "there is no stock"
        return
    left = rules.piles[rules.stock].dealt
    lie = "whose top card is face up and free" if stock.open else "face down"
    yield f"the other {counted(left, 'card')} {'make' if left > 1 else 'makes'} the stock, {lie}"
    if not rules.dealt_to:
        return
    one_waste = len(rules.wastes) == 1
    onto = {0: "every tableau pile", 1: "the waste"}.get(
        len(rules.wastes), f"each of {_number(len(rules.wastes))} wastes"
    )
    first = "; the first draw is made at the deal" if stock.opening_draw else ""
    yield f"a draw turns {_some(stock.draw, 'card')} onto {onto}{first}"
    if rules.redeals == 0:
        yield "there is no redeal"
        return
    often = "as often as you like" if rules.redeals is None else _times(rules.redeals)
    if one_waste:
        yield f"when the stock is empty you may turn the waste over to make a new one, {often}"
    else:
        yield f"when the stock is empty you may gather those piles, the last one first, and deal again, {often}"


def _waste(rules: Rules) -> Iterator[str]:
    waste = rules.variant.waste
    if not rules.wastes or not rules.matching.clauses:
        return
    owner = "the waste's" if len(rules.wastes) == 1 else "each waste's"
    subject, verb = (
        (f"{owner} top and bottom cards are", "pair") if waste.bottom_free else (f"{owner} top card is", "pairs")
    )
    zones = [_PARTNERS[zone] for zone in waste.pairs_with if zone in _PARTNERS]
    partners = "with any other free card" if "any" in waste.pairs_with else f"with {listed(zones, 'or')}"
    if "any" not in waste.pairs_with:
        partners = partners + " only" * (not rules.beneath) if zones else "with no other free card"
    yield f"{subject} free, and {verb} {partners}"
    if rules.beneath:
        yield f"{owner} top card may also pair with the card just under it"


def _gaps(rules: Rules) -> Iterator[str]:
    steps = [
        {
            "slide": "the tableau closes up in reading order",
            "slide-up": "the tableau's cards slide up their columns",
            "stock": f"each gap {'left' if number else 'in the tableau'} gets a card from the stock",
            "waste": f"each gap {'left' if number else 'in the tableau'} gets the waste's top card",
        }[step]
        for number, step in enumerate(rules.gap_steps)
    ]
    if rules.gaps_on_stock:
        yield f"gaps stay until you draw, which you may do whenever it changes something: {', then '.join(steps)}"
    elif steps:
        yield f"after every move, {', then '.join(steps)}"


def _win(rules: Rules) -> Iterator[str]:
    present = {pile.place.zone for pile in rules.piles} - {"discard", "" if rules.has_stock else "stock"}
    zones = [zone for zone in rules.variant.win.clear if zone in present]
    everywhere = len(zones) == len(present)
    hooks = rules.hooks
    if everywhere and hooks.won and not (hooks.apply or hooks.after_move) and len(never_leave(rules)) > rules.leave:
        return  # only the plugin's win can be reached, and the plugin words that
    if rules.leave and zones != ["stock"]:
        remain = f"{_some(rules.leave, 'card')} {'remains' if rules.leave == 1 else 'remain'}"
        where = "" if everywhere else f" in the {listed(zone for zone in zones if zone != 'stock')}"
        yield f"you win when {'the stock is empty and ' if 'stock' in zones else ''}at most {remain}{where}"
    elif everywhere:
        yield f"you win when all {len(rules.deck)} cards have been removed"
    else:
        yield f"you win when the {listed(zones)} {'is' if len(zones) == 1 else 'are'} empty"

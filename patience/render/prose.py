"""A game's rules in plain sentences, made from its data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from patience.cards.card import RANKS, SUITS
from patience.common.words import counted, listed
from patience.engine.game import Game, rules_of
from patience.render.prose_goal import scoring, win
from patience.render.prose_moves import forced, gather, matches, places, shifts
from patience.render.prose_tokens import tokens
from patience.rules.names import Names, card_name, one, some, spelt, times
from patience.rules.ruleset import Ruleset
from patience.rules.shapes import Figure, depths

_OF_THE_TABLE = {"patience_shape", "patience_fix_deal"}
_OF_THE_END = {"patience_won", "patience_lost", "patience_score"}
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
        (end if _OF_THE_END & {*hooks} else table if _OF_THE_TABLE & {*hooks} else play).append(text)
    moves = ours(matches, shifts, gather, _stock, _other_draws, _waste, _gaps, forced)
    return [
        *ours(_deck, _supply, _layout, _layers, _deal),
        *table,
        *moves,
        *ours(tokens),
        *play,
        *ours(win, scoring),
        *end,
    ]


def _deck(rules: Ruleset) -> Iterator[str]:
    deck, names = rules.deck, Names(rules.deck)
    if not deck.alphabet.playing:
        yield from _own_deck(rules)
        return
    extra = [face for face in deck.extra if face not in deck.alphabet.jokers]
    plain = frozenset(Counter(deck.contents) - Counter(extra)).difference(deck.alphabet.jokers)
    ranks, suits = sorted({deck.faces[f].rank for f in plain}), sorted({deck.faces[f].suit for f in plain})
    only = []
    if len(ranks) < len(RANKS):
        only.append(names.span(ranks, "and"))
    if len(suits) < len(SUITS):
        only.append(listed(map(names.suit, suits)))
    if len(plain) < len(ranks) * len(suits):
        only = [names.exactly(plain)]
    kept = f", with only the {' of '.join(only)}" if only else ""
    if deck.jokers:
        kept += f"{', plus' if kept else ' and'} {spelt(deck.jokers)} {names.rank(len(RANKS), deck.jokers > 1)}"
    if extra:
        more = [f"{spelt(n)} more {card_name(deck, face)}" for face, n in Counter(extra).items()]
        kept += f", plus {listed(more, most=8)}"
    yield f"the game uses {some(deck.count, 'deck')}{kept} ({counted(len(deck.contents), 'card')})"
    if any(RANKS[rank] in deck.labels for rank in deck.ranks):
        yield f"from low to high, the ranks are {listed(map(names.rank, deck.ranks))}"
    if any(SUITS[suit] in deck.labels for suit in deck.suits):
        yield f"the {'suits are' if len(deck.suits) > 1 else 'suit is'} {listed(map(names.suit, deck.suits))}"


def _own_deck(rules: Ruleset) -> Iterator[str]:
    """It does not say which faces share a rank, since finding that out may be the game."""
    deck, names = rules.deck, Names(rules.deck)
    labels = dict.fromkeys(card.label for card in deck.alphabet.cards[: deck.alphabet.jokers[0]])
    jokers = f", and {some(deck.jokers, 'joker')}" if deck.jokers else ""
    which = f": {listed(labels)}" if len(labels) <= 15 and len(labels) == len(deck.ranks) else ""
    cards = counted(len(deck.contents) - deck.jokers, "card")
    yield f"the game uses {cards} with {counted(len(labels), 'different face')}{which}{jokers}"
    if any(deck.alphabet.suits):
        yield f"the suits are {listed(filter(None, deck.alphabet.suits), most=15)}"
    if any(rule.kind in ("apart", "run") for rule in rules.every_clause):
        yield f"from low to high, the ranks are {listed(map(names.rank, deck.ranks))}"


def _supply(rules: Ruleset) -> Iterator[str]:
    names = Names(rules.deck)
    parts = []
    for entry in rules.supply:
        faces, size = frozenset(entry.faces), len(entry.cards)
        if faces == {*rules.deck.contents}:
            parts.append(f"{some(size, 'card')} of any face")
        else:
            parts.append(f"{spelt(size)} {names.card_set(faces, 'or', size > 1)}")
    if parts:
        yield f"off the table, a supply holds {listed(parts)}, which count for nothing until they enter play"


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


def _layers(rules: Ruleset) -> Iterator[str]:
    piles, figures = rules.layout.piles, rules.layout.figures
    named = [pile for pile in piles if pile.lies_under is not None]
    pairs = sorted({(piles[n].figure, pile.figure) for pile in piles if pile not in named for n in pile.covers})
    for upper in range(len(figures)):
        if lower := [_which(under, figures) for over, under in pairs if over == upper != under]:
            yield f"{_which(upper, figures)} lies on {listed(lower)}, and covers the cards that it overlaps"
    covers = (f"{pile.id} by {listed((piles[n].id for n in pile.covers), most=6) or 'nothing'}" for pile in named[:8])
    if named:
        more = f"; and {len(named) - 8} more" if named[8:] else ""
        yield f"whatever lies on them, some places have covers of their own: {'; '.join(covers)}{more}"


def _deal(rules: Ruleset) -> Iterator[str]:
    """Never says where a card lies that the player has yet to see."""
    fixed = len(rules.named) - bool(_starter(rules))
    if not fixed:
        return
    if rules.holds_its_cards:
        yield "the deal is the same every time"
    else:
        lie = "lies in the same place" if fixed == 1 else "lie in the same places"
        yield f"{some(fixed, 'card')} {lie} in every deal, and the rest are shuffled"


def _starter(rules: Ruleset) -> str:
    """The name of a fixed card that is the whole stock, and starts the discard."""
    face = rules.named.get(rules.layout.card_count - 1)
    if face is None or not _only_starts(rules):
        return ""
    return "the " + Names(rules.deck).exactly(frozenset([face]), plural=False)


def _only_starts(rules: Ruleset) -> bool:
    return rules.stock.size == 1 and rules.stock.opening_draw and rules.stock.onto == "discard"


def _which(number: int, figures: Sequence[Figure]) -> str:
    zones = [figure.zone for figure in figures]
    zone = zones[number]
    return f"the {zone}" if zones.count(zone) == 1 else f"shape {number - zones.index(zone) + 1} of the {zone}"


def _some_shapes(name: str, count: int) -> str:
    """`two upright pyramids of 7 rows (28 cards each)`."""
    if count > 1 and " pyramid " in name:
        return f"{spelt(count)} " + name.removeprefix("an ").replace("pyramid", "pyramids").replace(")", " each)")
    return name if count == 1 else f"{name}, {times(count)}"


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
        case "free":
            deep = max(depths([spot.covered_by for spot in figure.spots]).values()) + 1
            return f"a figure of {cards}, up to {spelt(deep)} deep" if deep > 1 else f"a figure of {cards}"
        case "piles":
            return _piles([figure])
    return f"{one(figure.name)} of {cards}"


def _piles(figures: Sequence[Figure]) -> str:
    return listed(
        f"{counted(count, 'pile')} of {counted(cards, 'card')}" if cards else counted(count, "empty place")
        for cards, count in Counter(spot.cards for figure in figures for spot in figure.spots).items()
    )


def _freedom(figure: Figure, rules: Ruleset) -> Iterator[str]:
    if figure.exposure and any(spot.covered_by for spot in figure.spots):
        start, side = ("bottom", "below") if figure.exposure == "bottom-up" else ("top", "above")
        covers, gone = ("any one of the", "is") if figure.free_when_any else ("the", "are")
        when = f"{covers} cards that overlap it from the row {side} {gone} gone"
        yield f"a card is free when {when}, so play starts at the {start}"
    elif figure.name == "free" and any(spot.covered_by for spot in figure.spots):
        yield "a card becomes free when no other lies on any part of it"
    elif figure.name == "piles" and (max(spot.cards for spot in figure.spots) > 1 or rules.stock.onto == "tableau"):
        yield "only the top card of a pile is free"
    if figure.sides:
        yield "a card with a neighbour on both its left and its right is blocked, until one side is open"
    if figure.distinct_ranks:
        yield "the deal avoids two of a rank in one pile where it can"
    shown = "uncovered" if figure.sides else "free"
    if figure.face_down:
        yield f"covered cards lie face down until they are {shown}"
    elif down := sum(spot.cards for spot in figure.spots if spot.face_down and spot.covered_by):
        yield f"{some(down, 'covered card')} {'lie' if down > 1 else 'lies'} face down until {shown}"
    if figure.pair_with_cover:
        yield "a face-up card may also pair with the one free card that still covers it"


def _stock(rules: Ruleset) -> Iterator[str]:
    stock, wastes = rules.stock, len(rules.layout.wastes)
    unused = len(rules.deck.contents) - rules.layout.card_count
    if not stock.size:
        yield "there is no stock"
    elif _only_starts(rules):
        yield f"{_starter(rules) or 'one more card'} starts the discard, and there is nothing to draw"
    else:
        lie = f"whose top {f'{spelt(stock.open)} cards are' if stock.open > 1 else 'card is'} face up and free"
        cards = f"{'another' if unused else 'the other'} {counted(stock.size, 'card')}"
        yield f"{cards} {'make' if stock.size > 1 else 'makes'} the stock, {lie if stock.open else 'face down'}"
    if unused:
        yield f"the {counted(unused, 'card')} left over {'stay' if unused > 1 else 'stays'} out of play"
    if not stock.dealt_to or stock.spare or _only_starts(rules):
        return
    onto = {"tableau": "every tableau pile", "discard": "the discard"}.get(
        stock.onto, "the waste" if wastes == 1 else f"each of {spelt(wastes)} wastes"
    )
    first = "; the first draw is made at the deal" if stock.opening_draw else ""
    yield f"a draw turns {some(stock.draws[0], 'card')} onto {onto}{_later_draws(rules)}{first}"
    if stock.redeals == 0:
        yield "there is no redeal"
    else:
        often = "as often as you like" if stock.redeals is None else times(stock.redeals)
        if stock.onto == "discard":
            yield f"when the stock is empty you may make a new one of the drawn cards under the discard's top, {often}"
        elif wastes == 1:
            yield f"when the stock is empty you may turn the waste over to make a new one, {often}"
        else:
            yield f"when the stock is empty you may gather those piles, the last one first, and deal again, {often}"
    if stock.shuffle and stock.redeals:
        yield "each redeal is shuffled"


def _other_draws(rules: Ruleset) -> Iterator[str]:
    stock = rules.stock
    if stock.spare:
        place = rules.layout.ids[stock.spare[0]]
        yield f"{times(stock.spare_draws)} in a game, you may draw a card onto the spare place {place}, if it is empty"
    if stock.last_cards:
        where = listed(places(rules, stock.last_cards))
        yield f"when a draw leaves no more cards in the stock than there are empty places in {where}, they go there"


def _later_draws(rules: Ruleset) -> str:
    redeals = rules.stock.redeals
    draws = rules.stock.draws[: None if redeals is None else redeals + 1]
    if len({*draws}) == 1:
        return ""
    passes = [f"{spelt(cards)} on pass {number}" for number, cards in enumerate(draws, 1)]
    if redeals is None or redeals >= len(draws):
        passes[-1] = f"{spelt(draws[-1])} on every later pass"
    return f" on pass 1{',' if len(draws) > 2 else ' and'} {listed(passes[1:])}"


def _waste(rules: Ruleset) -> Iterator[str]:
    stock = rules.stock
    if not rules.layout.wastes or not rules.clauses:
        return
    owner = "the waste's" if len(rules.layout.wastes) == 1 else "each waste's"
    subject, verb = (
        (f"{owner} top and bottom cards are", "pair") if stock.bottom_free else (f"{owner} top card is", "pairs")
    )
    if not (rules.matching.rules or rules.lower):
        yield f"{subject} free"
        return
    called = _PARTNERS | ({"stock": "a free stock card"} if stock.open > 1 else {})
    zones = [called[zone] for zone in stock.partners if zone in called]
    if "any" in stock.partners:
        partners = "with any other free card"
    elif zones:
        partners = f"with {listed(zones, 'or')}{'' if stock.beneath else ' only'}"
    else:
        partners = "with no other free card"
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
    if steps and rules.gaps.on_stock:
        yield f"gaps stay until you draw, which you may do whenever it changes something: {', then '.join(steps)}"
    elif steps:
        yield f"after every move, {', then '.join(steps)}"

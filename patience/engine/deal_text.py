"""A whole deal, from text and to text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from patience.cards.card import FACE_NUMBERS, FACES, JOKER, RANK_PLURALS
from patience.cards.text import GONE, UNKNOWN, Line, is_rank, read_line, uncommented
from patience.common import limits
from patience.common.files import decode, size_in_words
from patience.common.words import counted, listed, quoted
from patience.errors import DealError
from patience.rules.layout import Layout
from patience.rules.ruleset import Ruleset
from patience.rules.suits import give_suits, why_suits_matter

AS_GIVEN = re.compile(r"#[ \t]*as[ -]given\b", re.IGNORECASE)
INSIST = "or to insist on this order, add the line `# as given` above it"
_ZONES = ("tableau", "reserve", "stock")
_MOST = 12
_ROW_LABEL = re.compile(r"\W*row", re.IGNORECASE)
_UPWARDS = re.compile(r"\b(?:bottom row first|bottom[- ](?:to[- ]top|up)|right to left|diagonal)", re.IGNORECASE)
_BASE_FIRST = re.compile(r"\bbase(?: row)? (?:first|to\b)", re.IGNORECASE)
_TOP_FIRST = "Write the top row first and each row from the left (not diagonals)"
_IN_PROGRESS = (
    "this is a game in progress, and a deal needs every card where it was dealt. To solve one, deal the whole game and "
    "play its moves (`patience play VARIANT --deal FILE --save SAVE`), then run `patience solve --resume SAVE`"
)


class Deal(NamedTuple):
    faces: list[int]
    doubt: str = ""  # why the cards are probably not in deal order
    ranks_alone: bool = False

    def beyond_doubt(self) -> "Deal":
        if self.doubt:
            raise DealError(f"{self.doubt}, {INSIST}")
        return self


def read_deal(cards: str | bytes | Iterable[object], rules: Ruleset) -> Deal:
    if isinstance(cards, str | bytes):
        text = cards
    elif isinstance(cards, Iterable):
        text = ",".join([" ".join(str(card).split()) for card in cards])
    else:
        raise DealError(f"a deal is text or a sequence of cards, not {quoted(cards)}")
    if len(text) > limits.DEAL_CHARACTERS:
        raise DealError(f"the deal is longer than the limit of {size_in_words(limits.DEAL_CHARACTERS)}")
    text = decode(text)
    deal = deal_of([(line, read_line(line)) for line in text.split("\n")], rules)
    return deal._replace(doubt="") if deal.doubt and AS_GIVEN.search(text) else deal


def deal_of(lines: Sequence[tuple[str, Line]], rules: Ruleset) -> Deal:
    """From each line's text, and what it says."""
    size = rules.layout.cards
    rows = [(text, line) for text, line in lines if line.size and not line.heading]
    rows = rows or [(text, line) for text, line in lines if line.size]
    cards = [card for _, line in rows for card in line.cards if card != GONE]
    unreadable = [word for _, line in rows for word in line.unreadable]
    if len(cards) < size and not unreadable and any(GONE in line.cards for _, line in lines):
        raise DealError(_IN_PROGRESS)
    if UNKNOWN in cards:
        unknown = counted(cards.count(UNKNOWN), "card is", "cards are")
        raise DealError(f"cannot solve or play unknown cards, and {unknown} `??`: a deal needs every card")
    order = _by_labels([line for _, line in lines], rules.layout) if not unreadable else []
    alone = [card for card in cards if is_rank(card) and card != JOKER]
    by_rank = 2 * len(alone) > len(cards)
    if by_rank and not unreadable and (why := why_suits_matter(rules)):
        raise DealError(f"the deal gives ranks alone, and this game needs suits too: {why}")
    if by_rank or JOKER in cards:
        if not by_rank and (why := why_suits_matter(rules)):
            raise DealError(f"write each joker as `Xr` or `Xb`, as this game needs suits and colours: {why}")
        cards = cards if alone and not by_rank else give_suits(cards, rules.deck)
    faces = [FACE_NUMBERS[card] for card in cards if card in FACE_NUMBERS]
    deck = rules.deck.cards
    whole = len(faces) == len(cards) == size and (sorted(faces) == list(deck) or Counter(faces) <= Counter(deck))
    if unreadable or not whole:
        raise DealError(_faults(cards, unreadable, rules, by_rank))
    moved = order != sorted(order)
    doubt = _doubt(rows, rules.layout, moved) or (_doubt_of_labels(lines, rules.layout) if order else "")
    return Deal([faces[at] for at in order] if moved else faces, doubt, by_rank)


def _sizes(layout: Layout) -> dict[str, int]:
    return {zone: sum(pile.dealt for pile in layout.piles if pile.zone == zone) for zone in _ZONES}


def _by_labels(lines: Sequence[Line], layout: Layout) -> list[int]:
    """The positions of the cards in deal order, if labels name their zones."""
    if not any(line.zones or line.backwards for line in lines):
        return []
    sizes, count, marks, turned = _sizes(layout), 0, [(0, "tableau")], []
    for line in lines:
        cards = () if line.heading else line.cards
        marks += [(count + sum(card != GONE for card in cards[:at]), zone) for at, zone in line.zones]
        count += len(cards) - cards.count(GONE)
        marks += [(count, "tableau")] if marks[-1] == (0, "stock") and count == sizes["stock"] else []
        turned += [count - 1 + line.heading] if line.backwards and len(cards) != 1 else []
    first_line = next((line.size for line in lines if line.size and not line.heading), 0)
    if first_line != sizes["stock"] and all(zone != "tableau" for at, zone in marks if at):
        marks = [mark for mark in marks if mark != (0, "deck")]
    if [*marks[1:2]] == [(sizes["stock"], "tableau")] and count == sizes["stock"] + sizes["tableau"]:
        marks[0] = 0, "stock"  # whatever it is called, as the tableau's label stands before just its cards
    held: dict[str, list[int]] = {zone: [] for zone in (*_ZONES, "waste")}
    for (start, zone), (end, _) in zip(marks, [*marks[1:], (count, "")], strict=True):
        held["stock" if zone == "deck" or (zone == "reserve" and not sizes[zone]) else zone] += range(start, end)
    if held.pop("waste"):
        raise DealError(_IN_PROGRESS)
    order = [at for zone in _ZONES for at in held[zone]]
    if any(at in order[layout.cards - sizes["stock"] :] for at in turned):
        raise DealError("a label says that the stock runs backwards: write first the card that is drawn first")
    for zone in _ZONES[1:] if count == layout.cards else ():
        if len(held[zone]) not in (0, sizes[zone]):
            have = counted(len(held[zone]), "card")
            raise DealError(f"bad deal: by its labels the {zone} has {have}, and this game's gets {sizes[zone]}")
    return order


def _rows_of(layout: Layout, figure: int) -> list[int]:
    """How many cards each row of a shape gets, in deal order."""
    rows: Counter[int] = Counter()
    for pile in layout.of_figure(figure):
        rows[pile.row] += pile.dealt
    return [cards for cards in rows.values() if cards]


def doubt_about(text: str, layout: Layout) -> str:
    """For text that may give only some of the cards."""
    rows = [(row, line) for row in text.split("\n") if (line := read_line(row)).size and not line.heading]
    return _doubt(rows, layout) if rows and not AS_GIVEN.search(text) else ""


def _doubt(lines: Sequence[tuple[str, Line]], layout: Layout, labelled: bool = False) -> str:
    """Whether the lengths of the lines, or of one line's groups, are those of the rows in another order."""
    ways = [[line.size for _, line in lines]]
    text, line = lines[0]
    if len(lines) < 3 and text.count(" ") + text.count(",") < line.size - 1:
        ways.append([size for word in re.split(r"[\s,]+", text) if (size := read_line(word).size)])
    for joints in (r"[|;/\]]", "[,\t]") if len(lines) < 3 else ():
        if 2 < len(groups := re.split(joints, text)) < line.size:
            ways.append([size for group in groups if (size := read_line(group).size)])
    stock = layout.piles[layout.stock].dealt
    if ways[0] == [stock, layout.cards - stock] != [stock, stock] and not labelled:
        return f"the stock seems to come first: the first line holds just its {stock} cards. Write the stock last"
    if max(map(len, ways)) < 3 or len(rows := _rows_of(layout, 0)) < 3:
        return ""
    for sizes in ways:
        if sizes[: len(rows) - 1] == rows[:-1]:
            continue
        for at, before in enumerate(accumulate(sizes, initial=0)):
            run = sizes[at : at + len(rows)]
            runs = f"the lines hold {', '.join(map(str, run))} cards"
            if run == rows[::-1] != rows or (not at and len(rows) > 3 and run[:-1] == rows[:0:-1]):
                which = "base row" if rows[-1] > rows[0] else "apex"
                return (
                    f"the {which} seems to come first: {runs}, and this game's rows hold {', '.join(map(str, rows))} "
                    f"from the top. {_TOP_FIRST}"
                )
            if run == rows != rows[::-1] and before == stock and not labelled:
                return f"the stock seems to come first: after it, {runs}. Write the stock last"
    return ""


def _doubt_of_labels(lines: Sequence[tuple[str, Line]], layout: Layout) -> str:
    rows = _rows_of(layout, 0)
    sizes = [line.size for text, line in lines if line.size and _ROW_LABEL.match(text)]
    if len(sizes) == len(rows) and sizes != rows:
        held, due = (", ".join(map(str, each)) for each in (sizes, rows))
        return f"the rows hold {held} cards, and this game's hold {due}. {_TOP_FIRST}"
    in_piles = any(pile.dealt > 1 for pile in layout.of_figure(0))  # which do run from the bottom up
    for text in (uncommented(text) for text, line in lines if not in_piles and "tableau" in dict(line.zones).values()):
        if said := _UPWARDS.search(text) or (_BASE_FIRST.search(text) if rows[-1:] > rows[:1] else None):
            return f"a label says {quoted(said[0])}. {_TOP_FIRST}"
    return ""


def _faults(cards: list[str], unreadable: list[str], rules: Ruleset, by_rank: bool) -> str:
    size, deck = rules.layout.cards, rules.deck.cards
    if not cards and not unreadable:
        return f"the deal is empty; this game needs {size} cards (`#` starts a comment)"
    width = 1 if by_rank else 2
    loose = [] if by_rank else [card for card in cards if is_rank(card)]
    have = Counter(card[:width] for card in cards if card not in loose)
    need = Counter(FACES[face][:width] for face in deck)
    extra = sorted(have - need, key=lambda card: FACE_NUMBERS.get(card, 0))
    doubled = "too many {}" if by_rank else "doubled: {}"
    faults = {
        "cannot read {} (write a card as 6d, Th or 10h)": [quoted(word) for word in unreadable],
        "no suit for {} (give suits to all the cards or to none)": [quoted(rank) for rank in loose],
        "missing {}": list((need - have).elements()) if size == len(deck) and cards else [],
        doubled: [f"{RANK_PLURALS.get(card, card)} ({have[card]} times)" for card in extra if card in need],
        "not in this game's deck: {}": [card for card in extra if card not in need],
    }
    said = [form.format(listed(names, most=_MOST)) for form, names in faults.items() if names]
    if size not in (len(cards), len(cards) + len(unreadable)):
        said.append(f"found {counted(len(cards), 'card')}, and this game needs {size}")
    if by_rank and "T" in extra:
        said.append("`0` and `10` are always tens, so write no leading zero, and an ace as `A`")
    return "bad deal: " + "; ".join(said)


def deal_text(cards: Sequence[object], layout: Layout) -> str:
    """A line for each row, or for each pile of several cards, and one for the stock."""
    lines: list[list[str]] = []
    last = None
    for number, (pile, dealt) in enumerate(zip(layout.piles, layout.dealt, strict=True)):
        line = (pile.figure, pile.row, number if pile.dealt > 1 else None)
        if dealt:
            lines += [[]] if line != last else []
            lines[-1] += [str(cards[index]) for index in dealt]
            last = line
    return "\n".join(map(" ".join, lines))

"""A line of deal text, as runs of cards and the labels before them."""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from patience.cards.card import FACE_NUMBERS
from patience.cards.text import GONE, cards_in, is_prose, short_names, whole_cards, with_suits

_WORD = r"""[^\s,;|/\[\](){}`"'\u2018\u2019\u201c\u201d\uff0c\u3001]+"""
_RULE = r"\s*([-=_*~`])\1{2,}\s*|[\s:|+]*-{3,}[\s:]*[|+][-\s:|+]*"
_NUMBER_SIGN = r"(?i)^(\W*(?:game|deal|deck|board|level|puzzle|seed|row|column|pile)) ?#(?=\d)"
# Its digits would pass for ranks.
_NOTE = (
    r"(?i)\W*(?:(?:seed|id|date|game|deal|level|difficulty|score|points|moves|steps|time)\b[ \w]{0,12}[:=] *"
    r"[-\d.,:/]{1,20}|\d\d?/\d\d?/(?:19|20)\d\d)\W*"
)
_STEP = r"\s*\d+(?:[:)]|\.(?!\d))"
_LABEL_END = r":|=>?|--?>|→"
_ARROW_FROM_TOP = r"(?i)^\W*(?:top|next|first)\s*(?=--?>|=>|→)"
_ARROW_TO_END = r"<-+|←"
_ZONES = {
    "tableau": r"pyramid|tableau|board|layout",
    "stock": r"stock(?: ?pile)?|talon|draw(?: pile)?|(?:first|last) drawn",
    "deck": r"deck",  # the stock to some, and every card to others
    "reserve": r"reserves?",
    "waste": r"waste(?: ?pile)?",
    "discard": r"discards?(?: pile)?|foundations?",
    "removed": r"removed",
}
_ZONE = "|".join(f"(?P<{zone}>{words})" for zone, words in _ZONES.items())
_LABEL = (
    rf"(?i)\W*(?:the )?(?:(?:{_ZONE})(?![a-z])(?: cards)?)?"
    r"(?:[\W_]*(?:by |in )?(?P<axis>row|col|pile)(?:umn)?s?(?![a-z]))?"
    r"(?:[ _]?(?P<number>\d{1,4})\b(?! cards))?(?: ?\(.*?\))?"
)
_BY_AXIS = r"(?i)\b(?:by|in|per) (row|col|pile)"
TOP_LAST = " (top last)"  # added to the label of cards that end in `<- top`
_LONG_RUN = 12  # cards, past which one line may hold several rows


class Label(NamedTuple):
    zone: str | None
    axis: str | None  # `row`, `col` or `pile`
    number: int | None


class Run(NamedTuple):
    label: str
    cards: Sequence[str]


class Line(NamedTuple):
    """What one line says. A card is `6d`, a rank alone, `UNKNOWN` or `GONE`."""

    text: str
    runs: Sequence[Run] = ()
    cards: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    heading: bool = False  # it has words, and is not a row of cards

    @property
    def size(self) -> int:
        return len(self.cards) - self.cards.count(GONE) + len(self.unreadable)

    @property
    def suited(self) -> bool:
        return any(card in FACE_NUMBERS for card in self.cards)

    @property
    def labelled(self) -> bool:
        return any(names_a_place(run.label) for run in self.runs)


@functools.lru_cache(256)
def read_label(text: str) -> Label:
    found = re.match(_LABEL, text)
    assert found
    by_axis = re.search(_BY_AXIS, text)
    axis = by_axis[1] if by_axis else found["axis"]
    zone = next((zone for zone in _ZONES if found[zone]), None)
    return Label(zone, axis and axis.lower(), int(found["number"]) if found["number"] else None)


def names_a_place(text: str) -> bool:
    label = read_label(text)
    return bool(label.zone or label.axis)


def is_label(text: str) -> bool:
    """Whether it names a place, and says no more."""
    return names_a_place(text) and bool(re.fullmatch(_LABEL, text))


def uncommented(text: str) -> str:
    """`#` starts a comment, except in `Game #12`."""
    return re.sub(_NUMBER_SIGN, r"\1 ", text).partition("#")[0]


def read_line(typed: str) -> Line:
    words = typed.strip().replace(", ", ",").split("," if "," in typed else " ")
    if all(map(FACE_NUMBERS.__contains__, words)):  # as programs write deals, often by the million
        return Line(typed, [Run("", words)], words)
    text = re.sub(_ARROW_FROM_TOP, "first drawn", short_names(uncommented(typed)).lstrip("> "))
    if re.fullmatch(_RULE, text):
        return Line(typed)
    if re.fullmatch(_NOTE, text):
        return Line(typed, unreadable=[text.strip()], heading=True)
    text, *after = re.split(_ARROW_TO_END, text, maxsplit=1)
    if after and any(map(whole_cards, re.findall(_WORD, after[0]))):
        text = f"{text} <- {after.pop()}"  # no card is passed over as part of a label
    runs: list[Run] = []
    words = []
    for label, part in _parts(text):
        words += _words(part)
        first, *more = _groups(part)
        if runs and label == runs[-1].label and label.strip() == "tableau":  # as saves hold a `deal` key's rows
            first = [*runs.pop().cards, *first]
        runs += [Run(label, first), *(Run("", group) for group in more)]
    if after and re.search(r"(?i)\b(?:first|top|next)\b", after[0]) and len(runs[-1].cards) > 1:
        label, cards = runs.pop()
        runs.append(Run(label + TOP_LAST, cards))
    unreadable = [word for word in words if not cards_in(word)]
    prose = 2 * len(unreadable) >= len(words) and (len(unreadable) > 3 or any(len(word) > 2 for word in unreadable))
    heading = prose or (not words and any(run.label for run in runs))
    return Line(typed, runs, [card for run in runs for card in run.cards], unreadable, heading)


def _words(text: str) -> list[str]:
    return list(with_suits(re.findall(_WORD, text)))


def _cards(text: str) -> list[str]:
    return [card for word in _words(text) for card in cards_in(word)]


def _groups(text: str) -> list[list[str]]:
    """The cards, cut wherever a sign parts them into rows: `Ks | 2c 3d | ...`."""
    cards = _cards(text)
    for joint in (r"[|;/\]})]", "[,\t]", r"\s") if len(cards) > _LONG_RUN else ():
        pieces = [piece for piece in re.split(joint, text) if piece.strip()]
        sizes = [size for piece in pieces if (size := len(_cards(piece)))] if len(pieces) < len(cards) else []
        if sum(sizes) == len(cards) and len(sizes) > max(1, 2 * sizes.count(1)):
            return [cards[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
    return [cards]


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each label, with the text that it stands before."""
    label = ""
    if step := re.match(_STEP, text):
        label, text = step[0], text[step.end() :]
    *pieces, last = re.split(_LABEL_END, text)
    for piece in pieces:
        # A label starts at the first word of prose after the last whole card.
        words = list(re.finditer(_WORD, piece))
        after = max((word.end() for word in words if whole_cards(word[0])), default=0)
        start = next((word.start() for word in words if word.start() >= after and is_prose(word[0])), len(piece))
        yield label, piece[:start]
        label = piece[start:]
    if not pieces and names_a_place(last) and (found := re.match(_LABEL, last)):
        # With no colon `Row 12` is still a label, but `Stock 12 3` has two cards and `Pyramid 12` is a title.
        end = found.start("number") if found["number"] and not found["axis"] else found.end()
        rest = _words(last[end:])
        if all(map(cards_in, rest)) and (found["axis"] or rest != [found["number"]]):
            label, last = last[:end], last[end:]
    yield label, last

"""Cards as people type them. Deals, moves and the `deal` key are all read through here."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from patience.cards.card import (
    ALL_RANKS,
    FACE_NUMBERS,
    INVISIBLE,
    JOKER,
    RANK_SPELLINGS,
    RANKS,
    SUIT_SPELLINGS,
    SUITS,
)
from patience.common.words import quoted

UNKNOWN, GONE = "??", "__"

_RANKS = RANK_SPELLINGS | {"0": "T"} | {f"0{number}": rank for number, rank in enumerate(RANKS[:9], 1)}
_RANK, _SUIT = ("|".join(sorted(spellings, key=len, reverse=True)) for spellings in (_RANKS, SUIT_SPELLINGS))
_RANK_FIRST = re.compile(f"(?P<rank>{_RANK})(?:of)?(?P<suit>{_SUIT})|(?P<joker>x[rb])")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT})(?P<rank>{_RANK})|(?P<joker>x[rb])")
_SHORT_FIRST = re.compile("(?P<rank>1[0-3]|[0-9atjqk])(?P<suit>[cdhs♣♦♥♠♧♢♡♤])|(?P<joker>x[rb])")
_PACKED = re.compile("10|[0-9atjqk]")
_OF = re.compile(rf"\b({_RANK})[\s_-]+of[\s_-]+({_SUIT})(?!\w)", re.IGNORECASE)
_COLOURED_JOKER = re.compile(r"\b(?:(r)ed|(b)lack)[\s_-]+joker\b", re.IGNORECASE)
# Unicode has a knight between the jack and the queen, which no game here has.
_PICTURES = {
    start + number + (number > 11): f" {rank}{suit} "
    for suit, start in zip(SUITS, (0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0), strict=True)
    for number, rank in enumerate(RANKS, 1)
} | {0x1F0A0: f" {UNKNOWN} ", 0x1F0BF: " Xr ", 0x1F0CF: " Xb "}

_WORD = re.compile(r"""[^\s,;|/\[\](){}`"'\u2018\u2019\u201c\u201d\uff0c\u3001]+""")
_JOINT = re.compile(r"[-_]")
_RULE = re.compile(r"\s*([-=_*~`])\1{2,}\s*|[\s:|+]*-{3,}[\s:]*[|+][-\s:|+]*")
_NUMBER_SIGN = re.compile(r"^(\W*(?:game|deal|deck|board|level|puzzle|seed)) ?#(?=\d)", re.IGNORECASE)
# Its digits would pass for ranks.
_NOTE = re.compile(
    r"\W*(?:(?:seed|id|date|game|deal|level|difficulty|score|points|moves|steps|time)\b[ \w]{0,12}[:=] *[-\d.,:/]{1,20}"
    r"|\d\d?/\d\d?/(?:19|20)\d\d)\W*",
    re.IGNORECASE,
)
_STEP = re.compile(r"\s*\d+(?:[:)]|\.(?!\d))")
_LABEL_END = re.compile(r":|=>?|--?>|→")
_LABEL_START = re.compile(r"<-+|←")
_ZONES = {
    "tableau": r"pyramid|tableau|board|layout|row(?: ?\d+)?",
    "stock": r"stock(?: ?pile)?|talon|draw(?: pile)?|(?:first|last) drawn",
    "deck": r"deck",  # the stock to some, and every card to others
    "reserve": r"reserves?",
    "waste": r"waste(?: ?pile)?|discards?|removed|foundation",
}
_ZONE = re.compile(
    rf"\W*(?:the )?(?:{'|'.join(f'(?P<{zone}>{words})' for zone, words in _ZONES.items())})\b(?: cards)?(?: ?\(.*?\))?",
    re.IGNORECASE,
)
_ENDS_FIRST = re.compile(
    r"revers|^\W*last\b|\b(?:top|next|first)(?: card| drawn)? (?:is )?(?:last|at the end|on the right)"
    r"|\b(?:bottom|last)(?: card| drawn)? (?:first|to top|to first)|right to left",
    re.IGNORECASE,
)
_STARTS_HERE = re.compile(r"\b(?:first|top|next)\b", re.IGNORECASE)


class Line(NamedTuple):
    """What one line says. A card is `6d`, a rank alone, `UNKNOWN` or `GONE`."""

    cards: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    zones: Sequence[tuple[int, str]] = ()  # those that labels name, each after so many of the cards
    backwards: bool = False  # a label says that the last of these cards is the first to be drawn
    heading: bool = False  # it has words, and is not a row of cards

    @property
    def size(self) -> int:
        return len(self.cards) - self.cards.count(GONE) + len(self.unreadable)

    @property
    def suited(self) -> bool:
        return any(card in FACE_NUMBERS for card in self.cards)


def short_names(text: str) -> str:
    """The text with each card that is a picture, or several words, as one short word."""
    text = text if text.isascii() else text.translate(INVISIBLE).translate(_PICTURES)
    return _COLOURED_JOKER.sub(r"x\1\2", _OF.sub(r"\1\2", text))


def with_suits(words: Iterable[str]) -> Iterator[str]:
    """The words, with a suit that stands apart joined to its rank. It is so only where the two take turns."""
    for loose, group in groupby(words, lambda word: word.lower() in _RANKS or word.lower() in SUIT_SPELLINGS):
        run = list(group)
        halves = [[word.lower() for word in run[start::2]] for start in (0, 1)]
        for ranks, suits in (halves, halves[::-1]) if loose and len(run) % 2 == 0 else ():
            if _RANKS.keys() >= {*ranks} and SUIT_SPELLINGS.keys() >= {*suits}:
                run = [_RANKS[rank] + SUIT_SPELLINGS[suit] for rank, suit in zip(ranks, suits, strict=True)]
        yield from run


def whole_cards(word: str) -> list[str]:
    """The cards of a word that gives each its suit: `6d`, `D6`, `12c`, `6d7h`. Otherwise none."""
    word = word.lower()
    for pattern in (_SHORT_FIRST, _RANK_FIRST, _SUIT_FIRST):
        cards, at = [], 0
        while found := pattern.match(word, at):
            joker, at = found["joker"], found.end()
            cards.append(joker.capitalize() if joker else _RANKS[found["rank"]] + SUIT_SPELLINGS[found["suit"]])
        if at == len(word):
            return cards
    return []


@functools.lru_cache(1024)
def _cards_in(word: str) -> tuple[str, ...]:
    """Empty, if it is a word of another kind."""
    plain = word.lower().rstrip(".")
    if plain in RANK_SPELLINGS:
        return (RANK_SPELLINGS[plain],)
    if plain in ("x", "joker"):
        return (JOKER,)
    if plain in ("?", "??", "xx", "*", "**"):
        return (UNKNOWN,)
    if not plain.strip("_-.\u2013\u2014"):
        return (GONE,)
    if cards := whole_cards(plain):
        return tuple(cards)
    if not _PACKED.sub("", plain):
        return tuple(_RANKS[rank] for rank in _PACKED.findall(plain))
    # `6-d` and `6d-7h`, but not `2-9`, which is a range elsewhere
    parts = [whole_cards(part) for part in with_suits(_JOINT.split(plain))]
    return tuple(card for part in parts for card in part) if all(parts) else ()


def uncommented(text: str) -> str:
    """`#` starts a comment, except in `Game #12`."""
    return _NUMBER_SIGN.sub(r"\1 ", text).partition("#")[0]


def read_line(text: str) -> Line:
    words = text.replace(",", " ").split()
    if all(map(FACE_NUMBERS.__contains__, words)):  # as programs write deals, often by the million
        return Line(words)
    text = short_names(uncommented(text)).lstrip("> ")
    if _RULE.fullmatch(text):
        return Line()
    if _NOTE.fullmatch(text):
        return Line(unreadable=[text.strip()], heading=True)
    text, *after = _LABEL_START.split(text, maxsplit=1)
    backwards = False
    if after and any(map(whole_cards, _WORD.findall(after[0]))):
        text = f"{text} <- {after[0]}"  # no card is passed over as part of a label
    elif after:
        backwards = bool(_STARTS_HERE.search(after[0]))
    cards: list[str] = []
    words, unreadable, zones, labelled = [], [], [], False
    for label, part in _parts(text):
        if zone := _ZONE.match(label):
            zones.append((len(cards), str(zone.lastgroup)))
        backwards |= bool(_ENDS_FIRST.search(label))
        labelled |= bool(label)
        for word in with_suits(_WORD.findall(part)):
            words.append(word)
            cards += _cards_in(word)
            unreadable += [] if _cards_in(word) else [word]
    prose = 2 * len(unreadable) >= len(words) and (len(unreadable) > 3 or any(len(word) > 2 for word in unreadable))
    return Line(cards, unreadable, zones, backwards, heading=prose or (labelled and not words))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each label, with the text that it stands before."""
    label = ""
    if step := _STEP.match(text):
        label, text = step[0], text[step.end() :]
    *pieces, last = _LABEL_END.split(text)
    for piece in pieces:
        # A label starts at the first word of prose after the last whole card.
        words = list(_WORD.finditer(piece))
        after = max((word.end() for word in words if whole_cards(word[0])), default=0)
        start = next((word.start() for word in words if word.start() >= after and _is_prose(word[0])), len(piece))
        yield label, piece[:start]
        label = piece[start:]
    if not pieces and (zone := _ZONE.match(last)):
        # A zone's name needs no colon, but `Pyramid 12` is a title.
        rest = list(with_suits(_WORD.findall(last[zone.end() :])))
        if all(map(_cards_in, rest)) and not (len(rest) == 1 and rest[0].isdigit() and zone[0][-1].isalpha()):
            label, last = zone[0], last[zone.end() :]
    yield label, last


def _is_prose(word: str) -> bool:
    return not _cards_in(word) and word.lower() not in SUIT_SPELLINGS


def is_zone(label: str) -> bool:
    return bool(_ZONE.fullmatch(label))


def is_rank(card: str) -> bool:
    return card in ALL_RANKS


def read_part(text: str) -> list[str]:
    """Some cards of a deal, with labels as `stock:`. Raises `ValueError`, worded to follow a key's name."""
    part: list[str] = []
    for line in map(read_line, text.split("\n")):
        if word := next(iter(line.unreadable), GONE if GONE in line.cards else None):
            raise ValueError(f"has {quoted(word)}, which is not a card: write 6d, Th or 10h, or `??` for any")
        if line.backwards:
            raise ValueError("has a label that says the cards run backwards: write the first to be drawn first")
        cards = list(line.cards)
        for at, zone in reversed(line.zones):
            cards.insert(at, f"{zone}:")
        part += cards
    return part

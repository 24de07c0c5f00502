"""The spellings of playing cards. Deals, moves and the `deal` key are all read through here."""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from patience.cards.card import INVISIBLE, JOKER, RANK_SPELLINGS, RANKS, SUIT_SPELLINGS, SUITS

UNKNOWN, GONE = "??", "__"

_RANKS = RANK_SPELLINGS | {"0": "T"} | {f"0{number}": rank for number, rank in enumerate(RANKS[:9], 1)}
_RANK, _SUIT = ("|".join(sorted(spellings, key=len, reverse=True)) for spellings in (_RANKS, SUIT_SPELLINGS))
_RANK_FIRST = f"(?P<rank>{_RANK})(?:of)?(?P<suit>{_SUIT})|(?P<joker>x[rb])"
_SUIT_FIRST = f"(?P<suit>{_SUIT})(?P<rank>{_RANK})|(?P<joker>x[rb])"
_SHORT_FIRST = "(?P<rank>1[0-3]|[0-9atjqk])(?P<suit>[cdhs♣♦♥♠♧♢♡♤])|(?P<joker>x[rb])"
_PACKED = "10|[0-9atjqk]"
_OF = rf"(?i)\b({_RANK})[\s_-]+of[\s_-]+({_SUIT})(?!\w)"
_COLOURED_JOKER = r"(?i)\b(?:(r)ed|(b)lack)[\s_-]+joker\b"
# Unicode has a knight between the jack and the queen, which no game here has.
_PICTURES = {
    start + number + (number > 11): f" {rank}{suit} "
    for suit, start in zip(SUITS, (0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0), strict=True)
    for number, rank in enumerate(RANKS, 1)
} | {0x1F0A0: f" {UNKNOWN} ", 0x1F0BF: " Xr ", 0x1F0CF: " Xb "}


def short_names(text: str) -> str:
    """The text with each card that is a picture, or several words, as one short word."""
    text = text if text.isascii() else text.translate(INVISIBLE).translate(_PICTURES)
    return re.sub(_COLOURED_JOKER, r"x\1\2", re.sub(_OF, r"\1\2", text))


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
    for form in map(re.compile, (_SHORT_FIRST, _RANK_FIRST, _SUIT_FIRST)):
        cards, at = [], 0
        while found := form.match(word, at):
            joker, at = found["joker"], found.end()
            cards.append(joker.capitalize() if joker else _RANKS[found["rank"]] + SUIT_SPELLINGS[found["suit"]])
        if at == len(word):
            return cards
    return []


@functools.lru_cache(1024)
def cards_in(word: str) -> tuple[str, ...]:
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
    if not re.sub(_PACKED, "", plain):
        return tuple(_RANKS[rank] for rank in re.findall(_PACKED, plain))
    # `6-d` and `6d-7h`, but not `2-9`, which is a range elsewhere
    parts = [whole_cards(part) for part in with_suits(re.split("[-_]", plain))]
    return tuple(card for part in parts for card in part) if all(parts) else ()


def is_prose(word: str) -> bool:
    return not cards_in(word) and word.lower() not in SUIT_SPELLINGS

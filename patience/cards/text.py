"""Deal text, as people type it."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from patience.cards.card import (
    FACE_NUMBERS,
    FACES,
    INVISIBLE,
    JOKER,
    RANK_PATTERN,
    RANK_SPELLINGS,
    SUIT_PATTERN,
    SUIT_SPELLINGS,
)
from patience.common import limits
from patience.common.files import decode, size_in_words
from patience.common.words import counted, listed, quoted
from patience.errors import DealError

_WORD = re.compile(r"""[^\s,;|\[\]()"'\u2018\u2019\u201c\u201d]+""")
_CARD = re.compile(f"({RANK_PATTERN})({SUIT_PATTERN})|x([rb])")
_CARDS = re.compile(f"(?:{_CARD.pattern})+")
_PLAIN = re.compile(r"[\w ]*", re.ASCII)  # as programs write deals, often by the thousand
_MOST = 12


def read_deal(cards: str | bytes | Iterable[object], deck: Sequence[int], size: int) -> list[int]:
    """The faces of a deal, which must be `size` of those of `deck` (sorted), in any order."""
    if isinstance(cards, str | bytes):
        if len(cards) > limits.DEAL_CHARACTERS:
            raise DealError(f"the deal is longer than the limit of {size_in_words(limits.DEAL_CHARACTERS)}")
        words = cards.split() if isinstance(cards, str) and _PLAIN.fullmatch(cards) else _words(decode(cards))
    elif isinstance(cards, Iterable):
        words = [str(card).strip() for card in cards]
    else:
        raise DealError(f"a deal is text or a sequence of cards, not {quoted(cards)}")
    faces, unreadable = _faces(words)
    if unreadable or len(faces) != size or (sorted(faces) != list(deck) and Counter(faces) - Counter(deck)):
        raise DealError(_faults(faces, unreadable, deck, size))
    return faces


def read_part(text: str) -> list[int | None]:
    """The faces of some cards of a deal, with None for `??`. Raises `ValueError`, worded to follow a key's name."""
    part: list[int | None] = []
    for word in _words(text):
        faces, unreadable = _faces([word])
        if unreadable and word not in ("?", "??"):
            raise ValueError(f"has {quoted(word)}, which is not a card: write 6d, Th or 10h, or `??` for any")
        part += faces or [None]
    return part


def split_deals(text: str, size: int) -> Iterator[tuple[int | None, str]]:
    """The deals of a file that holds one, or one a line, each with its line number in the second case."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _words(line)]
    nearly_whole = (line for _, line in lines if len(_faces(_words(line))[0]) > size * 0.9)
    if next(nearly_whole, None) and len(lines) > 1 and len(_faces(_words(text[:100_000]))[0]) > size * 1.5:
        yield from lines
    else:
        yield None, text


def _words(text: str) -> list[str]:
    return _WORD.findall(re.sub("#.*", "", text if text.isascii() else text.translate(INVISIBLE)))


def _faces(words: list[str]) -> tuple[list[int], list[str]]:
    with contextlib.suppress(KeyError):
        return [FACE_NUMBERS[word] for word in words], []
    faces, unreadable = [], []
    for word in words:
        if _CARDS.fullmatch(plain := word.translate(INVISIBLE).lower()):
            faces += [
                FACE_NUMBERS[JOKER + colour if colour else RANK_SPELLINGS[rank] + SUIT_SPELLINGS[suit]]
                for rank, suit, colour in _CARD.findall(plain)
            ]
        else:
            unreadable.append(word)
    return faces, unreadable


def _faults(faces: list[int], unreadable: list[str], deck: Sequence[int], size: int) -> str:
    if not faces and not unreadable:
        return f"the deal is empty; this game needs {size} cards"
    have, need = Counter(faces), Counter(deck)
    extra = sorted(have - need)
    faults = {
        "cannot read {} (write a card as 6d, Th or 10h)": [quoted(word) for word in unreadable],
        "missing {}": [FACES[face] for face in sorted((need - have).elements()) if size == len(deck)],
        "doubled: {}": [f"{FACES[face]} ({have[face]} times)" for face in extra if face in need],
        "not in this game's deck: {}": [FACES[face] for face in extra if face not in need],
    }
    said = [form.format(listed(cards, most=_MOST)) for form, cards in faults.items() if cards]
    if size not in (len(faces), len(faces) + len(unreadable)):
        said.append(f"found {counted(len(faces), 'card')}, and this game needs {size}")
    return "bad deal: " + "; ".join(said)

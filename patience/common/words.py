"""Small helpers for messages that people read."""

import re
import unicodedata
from collections.abc import Iterable

# Control characters, lone surrogates and direction overrides: none may reach a terminal or an SVG file.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text with whatever a terminal would obey, rather than show, spelt out."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)


def letters_of(text: str) -> list[str]:
    """Each with the accents, and the other parts of an emoji, that are drawn with it."""
    letters: list[str] = []
    for sign in text:
        rides = unicodedata.category(sign) in ("Mn", "Mc", "Me", "Cf") or "\U0001f3fb" <= sign <= "\U0001f3ff"
        if letters and (rides or letters[-1][-1] == "\u200d"):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def columns_of(text: str) -> int:
    """How much of a terminal's line it takes."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter[0]) in "WF" else 1 for letter in letters_of(text))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def quoted(value: object) -> str:
    """A user's value, short enough for one line of a message."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None:
        return "nothing"
    if isinstance(value, int) and abs(value) > 10**40:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else " ".join(str(value).split())
    return f"`{printable(text if len(text) <= 60 else text[:57] + '...')}`"


def listed(items: Iterable[object], last: str = "and", most: int = 0) -> str:
    """`a, b and c`, cut after `most` items if that is given."""
    words = [str(item) for item in items]
    if most and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def slug(text: str, joint: str = "-") -> str:
    """One spelling for `Top Down`, `top_down`, `topDown` and `top-down`."""
    return re.sub(r"[\s_-]+", joint, re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text.strip())).lower()


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A question naming the known words nearest to this one, or nothing if none is near."""
    import difflib  # only a slip needs it

    word = word[:100]
    near = difflib.get_close_matches(word, list(known), n=3, cutoff=0.65)
    scores = {name: difflib.SequenceMatcher(None, name, word).ratio() for name in near}
    best = [f"`{name}`" for name in near if scores[name] > max(scores.values()) - 0.05]
    return f"did you mean {listed(best, 'or')}?" if best else ""

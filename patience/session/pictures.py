"""The pictures of a deck's own faces: a label as large as it will go, in as many lines as suit it."""

import re
import unicodedata
from collections.abc import Iterator

from typing_extensions import TypedDict

from patience.cards.own import OwnAlphabet, OwnFace
from patience.common.words import columns_of, letters_of
from patience.rules.deck import DeckRules
from patience.session.strokes import BLACK, BLUE, GOLD, GREEN, PURPLE, RED, Drawing, lettering, stroke
from patience.session.tiles import tile_drawing

_ROOM = 86  # across, which leaves some for a font that is wider than `_width` takes it to be
_LEADING = 1.15
_AMPLE = 20  # at this size, another line is not worth having
_SMALL = 11.5  # under this one, a word is better broken
_VOWELS = "aeiouyаеиоуыэюяієαεηιουω"  # noqa: RUF001 - Latin, Cyrillic and Greek
_INKS = {"": BLACK, "black": BLACK, "red": RED, "green": GREEN, "blue": BLUE, "yellow": GOLD, "purple": PURPLE}


class Picture(TypedDict):
    """`head` stands in for `whole` while other cards hide the middle. `label` is what messages call the face."""

    label: str
    whole: Drawing
    head: Drawing


def pictures(deck: DeckRules) -> dict[str, Picture]:
    """By name. Playing cards and jokers have none."""
    if not isinstance(alphabet := deck.alphabet, OwnAlphabet):
        return {}
    found: dict[str, Picture] = {}
    short = all(_width(face.label) <= 1.2 for face in alphabet.faces)
    for face, card in zip(alphabet.faces, alphabet.cards, strict=False):
        spare = (BLUE, GREEN, PURPLE, GOLD, BLACK)[alphabet.suits.index(face.suit) % 5]
        ink = RED if card.colour == "red" else _INKS.get(face.suit.lower(), spare)
        if deck.look == "tiles" and (tile := tile_drawing(face.suit, face.label)):
            found[face.name] = {"label": card.label, "whole": tile, "head": tile}
        else:
            # Short labels keep to the left, where a fan to the right leaves them in sight.
            head: Drawing = [lettering(face.label, ink, 21, 32, 30)] if short else _block(face.label, ink, 21, 34, 28)
            found[face.name] = {"label": card.label, "whole": _whole(face, ink), "head": head}
    return found


def _whole(face: OwnFace, ink: str) -> Drawing:
    middle, height = (60, 96) if face.suit else (70, 120)
    suit = _block(face.suit, ink, 122, 22, 20) if face.suit else []
    if fraction := re.fullmatch(r"([-\u2212]?[0-9]+)/([0-9]+)", face.label):
        size = min(height * 0.4, _ROOM / max(map(_width, fraction.groups())))
        above, below = middle - size * 0.25, middle + size * 0.97
        figures = [lettering(fraction[1], ink, 50, above, size), lettering(fraction[2], ink, 50, below, size)]
        return [*figures, stroke(f"M24 {middle}h52", ink, 4), *suit]
    return _block(face.label, ink, middle, height, 60) + suit


def _block(text: str, ink: str, middle: float, height: float, largest: float) -> Drawing:
    def size(lines: list[str]) -> float:
        return min(largest, _ROOM / max(0.1, *map(_width, lines)), height / len(lines) / _LEADING)

    lines = max(_wrappings(_pieces(text, inside_words=False)), key=lambda lines: min(size(lines), _AMPLE))
    if size(lines) < _SMALL:
        broken = max(_wrappings(_pieces(text, inside_words=True)), key=lambda lines: min(size(lines), _SMALL * 1.2))
        lines = broken if size(broken) > size(lines) * 1.2 else lines
    step = size(lines) * _LEADING
    first = middle - step * (len(lines) - 1) / 2 + size(lines) * 0.35
    return [lettering(line, ink, 50, first + step * number, size(lines)) for number, line in enumerate(lines)]


def _pieces(text: str, inside_words: bool) -> list[str]:
    """The text, cut wherever a line may end. A soft hyphen ends each piece of a word."""
    letters = letters_of(text)
    pieces = letters[:1]
    for before, letter, after in zip(letters, letters[1:], [*letters[2:], " "], strict=False):
        wide = columns_of(before) == columns_of(letter) == 2
        if before == " " or wide or (before in "-/" and letter.isalpha()):
            pieces.append(letter)
        elif inside_words and _may_part(before, letter, after):
            pieces[-1] += "\xad"
            pieces.append(letter)
        else:
            pieces[-1] += letter
    return pieces


def _may_part(before: str, letter: str, after: str) -> bool:
    """Where an alphabet has vowels of its own, before a syllable, near enough. Never within Arabic or a number."""
    if unicodedata.bidirectional(letter[0]) != "L" or not before[0].isalpha():
        return False
    bare, following = (unicodedata.normalize("NFD", one)[0].lower() for one in (letter, after))
    return ord(bare) > 0x52F or (bare not in _VOWELS + "h" and following in _VOWELS)


def _wrappings(pieces: list[str]) -> Iterator[list[str]]:
    """From one line up to seven, each time of about equal lengths."""
    whole = sum(map(_width, pieces))
    for count in range(1, 8):
        lines, done = [""] * count, 0.0
        for piece in pieces:
            lines[min(count - 1, int((done + _width(piece) / 2) / (whole or 1) * count))] += piece
            done += _width(piece)
        yield [re.sub("\xad$", "-", line).replace("\xad", "").strip() for line in lines if line.strip()]


def _width(text: str) -> float:
    """In ems of a bold sans-serif, near enough."""
    return sum(map(_letter_width, letters_of(text.replace("\xad", ""))))


def _letter_width(letter: str) -> float:
    if columns_of(letter) == 2:
        return 1.0 if letter.isalpha() else 1.25
    if letter in " iljtfrI.,:;!'/()-":
        return 0.34
    if letter in "mwMW%жшщюмфыЖШЩЮМФЫ":
        return 0.9
    if letter.isupper():
        return 0.73
    return 0.59 if ord(letter[0]) < 0x900 else 0.5 + 0.25 * len(letter)

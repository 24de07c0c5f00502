"""Naming the characters that make right-looking text wrong: invisible ones, and twins of those on a keyboard."""

import re
import unicodedata

# What word processors put in, and the Cyrillic and Greek letters that look Latin.
_TWINS = {
    '"': "\u201c\u201d\u201e\u00ab\u00bb",
    "'": "\u2018\u2019\u201a",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "x": "\u00d7\u0445\u03c7",
    "a": "\u0430\u03b1",
    "c": "\u0441",
    "e": "\u0435",
    "h": "\u043d",
    "i": "\u0456",
    "j": "\u0458",
    "k": "\u043a\u03ba",
    "o": "\u043e\u03bf",
    "p": "\u0440\u03c1",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "y": "\u0443",
}
_MEANT = {twin: meant for meant, twins in _TWINS.items() for twin in twins}
_HARMLESS = "[\x00-\x7f\xa0]|[♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?"


def with_lookalike_named(message: str, line: str) -> str:
    """An error's message, naming such a character in what it quotes, or in the indentation of its line."""
    for suspect in (line[: len(line) - len(line.lstrip())], *message.split("`")[1::2]):
        odd = re.sub(_HARMLESS, "", suspect)
        # A word that has other foreign letters is just a foreign word.
        if odd and all(_meant(character) is not None for character in odd):
            return _naming(odd[0], message)
    return message


def with_false_punctuation_named(message: str, line: str) -> str:
    """A syntax error's message, naming a character of the line that only looks like YAML's own."""
    odd = re.sub(_HARMLESS, "", line.partition(" #")[0])
    return next((_naming(character, message) for character in odd if _meant(character) in ("", *' :,[]{}"')), message)


def _meant(character: str) -> str | None:
    """What it passes for, which is nothing if it is invisible. None if it passes for no other."""
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if meant := _MEANT.get(character.lower()):
        return meant.upper() if character.isupper() else meant
    plain = unicodedata.normalize("NFKC", character)
    return plain if plain.isascii() else None


def _naming(character: str, message: str) -> str:
    if "(U+" in message:
        return message
    meant = _meant(character)
    shown = "a plain space" if meant == " " else f"`{meant}`"
    advice = f"is not {shown}: retype it" if meant else "hides here: delete it"
    return f"{message} (U+{ord(character):04X}, {unicodedata.name(character).lower()}, {advice})"

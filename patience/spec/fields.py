"""Field types that read values as people type them, each with its own message and JSON Schema."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, GetCoreSchemaHandler, GetJsonSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from patience.common import limits
from patience.common.frozen import frozen
from patience.common.records import record
from patience.common.words import did_you_mean, listed, printable, quoted, slug
from patience.spec.tree import TextFaults

MANY = 1_000_000
ZONES = ("tableau", "reserve", "stock", "waste")
ALL_ZONES = (*ZONES, "supply", "discard")
ID = "[trw][0-9]+"
NAME = r"[^\s!-/:-@\[-^`{-~][^\s!-,./:-@\[-^`{-~]{0,39}"  # one word in any script, with `-` and `_` as its only signs
_MOST_PICTURE_FAULTS = 20
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SYNONYMS = {"color": "colour", "infinite": "unlimited"}
_OPENING, _CLOSING = r"^\s*(", r")\s*$"
COMMAS, SPACES = r"\s*,[\s,]*", r"[\s,]+"


@record
class Reads:
    """Annotates a field with the function that reads it and the schema of what that accepts."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return dict(self.schema)


@record
class OneOrMany:
    """Annotates a tuple field where one value may stand for a list of one, and `a, b` for a list of words."""

    split: Callable[[Any], Any] | None = None
    parted_by: str = ""  # a pattern for where `split` parts a text, if it does

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.split or as_list, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        many = handler(schema)
        if not self.parted_by:
            return {"anyOf": [many, many["items"]]}
        return {"anyOf": [many, many["items"], in_one_text(many["items"], self.parted_by)]}


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def split_words(value: Any) -> Any:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else as_list(value)


def split_ranks(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else as_list(value)


def any_spelling(words: Iterable[str]) -> str:
    """A pattern for these words in any letter case and with any joint."""
    joint = r"([-_\s]+|(?=[A-Z][a-z]))"
    return "|".join(
        "".join(f"[{c}{c.upper()}]" if c.isalpha() else joint if c in "-_" else c for c in w) for w in words
    )


def text_like(pattern: str) -> dict[str, Any]:
    return {"type": "string", "pattern": f"{_OPENING}{pattern}{_CLOSING}"}


def spellings(words: Iterable[str]) -> dict[str, Any]:
    """A schema for these words and their synonyms, however they are spelt."""
    forms = [form for word in words for form in (word, *(word.replace(own, other) for other, own in _SYNONYMS.items()))]
    return text_like(any_spelling(dict.fromkeys(forms)))


def in_one_text(item: dict[str, Any], parted_by: str) -> dict[str, Any]:
    """A schema for a list that is written as one text, from that of its items."""
    patterns = [form["pattern"] for form in item["anyOf"] if "pattern" in form]
    words = "|".join(pattern.removeprefix(_OPENING).removesuffix(_CLOSING) for pattern in patterns)
    return {"type": "string", "pattern": rf"^[\s,]*(({words})({parted_by}|\s*$))*$"}


def _word(value: Any) -> str:
    return "-".join(_SYNONYMS.get(part, part) for part in slug(value).split("-")) if isinstance(value, str) else ""


def place_word(name: str) -> str:
    """How a spot's name is compared."""
    return _word(name)


def choice(*words: str, ids: bool = False) -> Reads:
    """One of the words, or with `ids`, the id or the name of a place. Only the layout can tell whether there is one."""

    def read(value: Any) -> str:
        word = _word(value)
        if word in words or (ids and re.fullmatch(NAME, word) and word not in ALL_ZONES):
            return word
        options = [f"`{word}`" for word in words] + (["an id such as `t0`"] if ids else [])
        guess = did_you_mean(word, words)
        raise ValueError(f"takes {listed(options, 'or')}, not {quoted(value)}{': ' + guess if guess else ''}")

    forms = [{"enum": list(words)}, spellings(words)] if words else []
    return Reads(read, {"anyOf": [*forms, text_like("[^ ,]+")] if ids else forms})


def whole(low: int, high: int = MANY, word: str = "") -> Reads:
    """A whole number within bounds, or else `word`."""

    def read(value: Any) -> int | str:
        if word and _word(value) == word:
            return word
        if isinstance(value, str | float) and re.fullmatch(r"[-+]?[0-9]{1,18}(\.0+)?", str(value).strip()):
            value = int(str(value).partition(".")[0])
        if isinstance(value, bool) or not isinstance(value, int):
            raise ValueError(f"takes a whole number{f' or `{word}`' if word else ''}, not {quoted(value)}")
        if value < low:
            raise ValueError(f"must be at least {low}, not {value}{f' (or write `{word}`)' if word else ''}")
        if value > high:
            raise ValueError(f"is {value:,}, which is past the limit of {high:,}")
        return value

    forms = [{"type": "integer", "minimum": low, "maximum": high}, text_like(r"[-+]?[0-9]+(\.0+)?")]
    return Reads(read, {"anyOf": forms + ([{"enum": [word]}, spellings([word])] if word else [])})


def _flag(value: Any) -> bool:
    if isinstance(value, bool | str) and str(value).strip().lower() in _FLAGS:
        return _FLAGS[str(value).strip().lower()]
    raise ValueError(f"takes `true` or `false`, not {quoted(value)}")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"takes text, not {quoted(value)}: put it in quotes")
    return printable(" ".join(value.split()))


def _point(value: Any) -> tuple[float, float]:
    try:
        x, y = (float(str(number)) for number in split_words(value))
    except ValueError:
        raise ValueError("takes two numbers, as in `[3.5, 0]`") from None
    if not all(math.isfinite(number) and abs(number) <= 1000 for number in (x, y)):
        raise ValueError("is past the limit of 1,000 cards from the corner")
    return x, y


def _picture_faults(rows: list[str]) -> Iterator[tuple[tuple[int, int], str]]:
    for number, row in enumerate(rows, 1):
        for fault in re.finditer("[^ox.]+|[ox]{2,}", row):
            if (first := fault[0][0]) in "ox":
                message = f"has two cards too close in row {number}: a card is two columns wide, so write `o.o`"
            else:
                found = "a tab" if first == "\t" else quoted(first)
                message = (
                    f"has {found} in row {number}: use `o` for a card (`x` face down), and `.` or a space for none"
                )
            yield (number - 1, fault.start()), message


def _picture(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise ValueError(f"takes rows of text after `picture: |`, not {quoted(value)}")
    rows = [row.replace("O", "o").replace("X", "x").replace(" ", ".").rstrip(".") for row in value.split("\n")]
    if faults := dict(itertools.islice(_picture_faults(rows), _MOST_PICTURE_FAULTS)):
        raise TextFaults(faults)
    if not any(rows):
        raise ValueError("has no card in it: draw one with `o`")
    return "".join(f"{row or '.'}\n" for row in "\n".join(rows).strip("\n").split("\n"))


def _angle(value: Any) -> float:
    if isinstance(value, bool) or not re.fullmatch(r"[-+]?[0-9]{1,4}(\.[0-9]*)?°?", str(value).strip()):
        raise ValueError(f"takes degrees, as in `15` or `-7.5`, not {quoted(value)}")
    return float(str(value).strip(" °"))


def _draws(value: Any) -> int | tuple[int, ...]:
    draws = [_DRAW.read(number) for number in _filled(tuple(split_ranks(value)))]
    while draws[1:] and draws[-1] == draws[-2]:
        draws.pop()
    return tuple(draws) if draws[1:] else draws[0]


def _opening(value: Any) -> bool | int:
    if isinstance(value, bool) or not re.fullmatch(r"[-+]?[0-9]+(\.0+)?", str(value).strip()):
        try:
            return _flag(value)
        except ValueError:
            raise ValueError(f"takes `true` or `false`, or a number of cards, not {quoted(value)}") from None
    number: int = _OPEN.read(value)
    return number if number > 1 else bool(number)


def places(*zones: str) -> GetPydanticSchema:
    """A list of these zones and of places, kept in one order."""

    def tidy(words: tuple[str, ...]) -> tuple[str, ...]:
        ids = sorted({w for w in words if re.fullmatch(ID, w)}, key=lambda w: ("trw".index(w[0]), int(w[1:])))
        return (*(zone for zone in zones if zone in words), *ids, *sorted({*words} - {*zones, *ids}))

    one: Any = Annotated[str, choice(*zones, ids=True)]
    many = Annotated[tuple[one, ...], WORDS, AfterValidator(tidy)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(many))


def in_order(order: Sequence[str], repeats: bool = True) -> AfterValidator:
    """A list whose order means nothing is kept in one order, so that equal rules are equal data."""

    def tidy(items: tuple[str, ...]) -> tuple[str, ...]:
        if not repeats and (twice := [item for item in order if items.count(item) > 1]):
            raise ValueError(f"lists {quoted(twice[0])} twice: for more cards, raise `count`")
        return tuple(item for item in order if item in items)

    return AfterValidator(tidy)


def _filled(items: tuple[Any, ...]) -> tuple[Any, ...]:
    if not items:
        raise ValueError("is an empty list: give it at least one item, or leave the key out")
    return items


WORDS = OneOrMany(split_words, COMMAS)
SPACED = OneOrMany(split_ranks, SPACES)
FILLED = AfterValidator(_filled)
FROZEN = AfterValidator(frozen)
_ROWS = [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]
_DRAW, _OPEN = whole(1, limits.CARDS), whole(0, limits.CARDS)
_DRAW_LISTS = [{"type": "array", "items": _DRAW.schema}, in_one_text(_DRAW.schema, SPACES)]
_DECIMAL = r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?"
_PAIR = {"type": "array", "items": {"anyOf": [{"type": "number"}, text_like(_DECIMAL)]}, "minItems": 2, "maxItems": 2}
_FLAG_FORMS = [{"type": "boolean"}, spellings(_FLAGS)]

Count = Annotated[int, whole(1)]
Points = Annotated[int, whole(-1000 * MANY, 1000 * MANY)]
Flag = Annotated[bool, Reads(_flag, {"anyOf": _FLAG_FORMS})]
Text = Annotated[str, Reads(_text, {"type": ["string", "number", "boolean"]})]
Point = Annotated[tuple[float, float], Reads(_point, {"anyOf": [_PAIR, text_like(rf"{_DECIMAL}\s*,\s*{_DECIMAL}")]})]
Drawing = Annotated[str, Reads(_picture, {"anyOf": _ROWS})]
Angle = Annotated[float, Reads(_angle, {"anyOf": [{"type": "number"}, text_like(f"{_DECIMAL}°?")]})]
Draws = Annotated[int | tuple[int, ...], Reads(_draws, {"anyOf": [*_DRAW.schema["anyOf"], *_DRAW_LISTS]})]
Opening = Annotated[bool | int, Reads(_opening, {"anyOf": [*_FLAG_FORMS, *_OPEN.schema["anyOf"]]})]

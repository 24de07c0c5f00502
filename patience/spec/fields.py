"""Field types that read values as people type them, each with its own message and JSON Schema."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, core_schema

from patience.cards.card import FACES, JOKER, JOKER_SPELLINGS, RANK_SPELLINGS, RANKS, SUIT_NAMES, SUIT_SPELLINGS, SUITS
from patience.cards.sets import read_faces, terms_of
from patience.cards.text import read_part
from patience.common import limits
from patience.common.words import did_you_mean, listed, printable, quoted, slug
from patience.spec.frozen import frozen

MANY = 1_000_000
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SYNONYMS = {"color": "colour", "infinite": "unlimited"}


@dataclass(frozen=True, eq=False)
class Reads:
    """Annotates a field with the function that reads it and the schema of what that accepts."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return dict(self.schema)


@dataclass(frozen=True)
class OneOrMany:
    """Annotates a tuple field where one value may stand for a list of one, and `a, b` for a list of words."""

    split: Callable[[Any], Any] | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.split or as_list, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        many = handler(schema)
        return {"anyOf": [many, many["items"]]}


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def split_words(value: Any) -> Any:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else as_list(value)


def split_ranks(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else as_list(value)


def _ends(item: Any) -> list[str | None]:
    return [RANK_SPELLINGS.get(end.strip().lower()) for end in item.split("-")] if isinstance(item, str) else []


def _expand_ranks(value: Any) -> list[Any]:
    """`[A-9, K]`: a range stands for its ranks."""
    ranks: list[Any] = []
    for item in split_ranks(value):
        match _ends(item):
            case [str(low), str(high)] if RANKS.index(low) <= RANKS.index(high):
                ranks += RANKS[RANKS.index(low) : RANKS.index(high) + 1]
            case _:
                ranks.append(item)
    return ranks


def _spellings(words: Iterable[str]) -> dict[str, Any]:
    """A schema for these words in any letter case and with any joint."""
    letters = ["".join(f"[{c}{c.upper()}]" if c.isalpha() else "[-_ ]" if c == "-" else c for c in w) for w in words]
    return {"type": "string", "pattern": f"^({'|'.join(letters)})$"}


def _word(value: Any) -> str:
    return "-".join(_SYNONYMS.get(part, part) for part in slug(value).split("-")) if isinstance(value, str) else ""


def choice(*words: str) -> Reads:
    def read(value: Any) -> str:
        if _word(value) in words:
            return _word(value)
        options = listed([f"`{word}`" for word in words], "or")
        guess = did_you_mean(_word(value), words)
        raise ValueError(f"takes {options}, not {quoted(value)}{': ' + guess if guess else ''}")

    return Reads(read, {"anyOf": [{"enum": list(words)}, _spellings(words)]})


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

    forms = [{"type": "integer", "minimum": low, "maximum": high}, {"type": "string", "pattern": "^[0-9]+$"}]
    return Reads(read, {"anyOf": forms + ([{"enum": [word]}, _spellings([word])] if word else [])})


def _flag(value: Any) -> bool:
    if isinstance(value, bool | str) and str(value).strip().lower() in _FLAGS:
        return _FLAGS[str(value).strip().lower()]
    raise ValueError(f"takes `true` or `false`, not {quoted(value)}")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"takes text, not {quoted(value)}: put it in quotes")
    return printable(" ".join(value.split()))


def _rank(value: Any) -> str:
    if isinstance(value, str | int) and str(value).strip().lower() in RANK_SPELLINGS:
        return RANK_SPELLINGS[str(value).strip().lower()]
    match _ends(value):
        case [str(high), str(low)] if RANKS.index(high) > RANKS.index(low):
            round_the_corner = ", ".join(a if a == b else f"{a}-{b}" for a, b in (("A", low), (high, "K")))
            advice = f"write `{low}-{high}`, or `[{round_the_corner}]`"
            raise ValueError(f"has {quoted(value)}, but a range runs up from the ace: {advice}")
    raise ValueError(f"takes ranks (A, 2 to 10, J, Q, K), not {quoted(value)}")


def _suit(value: Any) -> str:
    if isinstance(value, str) and value.strip(" \ufe0f").lower() in SUIT_SPELLINGS:
        return SUIT_SPELLINGS[value.strip(" \ufe0f").lower()]
    raise ValueError(f"takes suits (clubs, diamonds, hearts, spades), not {quoted(value)}")


def _point(value: Any) -> tuple[float, float]:
    try:
        x, y = (float(str(number)) for number in split_words(value))
    except ValueError:
        raise ValueError("takes two numbers, as in `[3.5, 0]`") from None
    if not all(math.isfinite(number) and abs(number) <= 1000 for number in (x, y)):
        raise ValueError("is past the limit of 1,000 cards from the corner")
    return x, y


def _picture(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise ValueError(f"takes rows of text after `picture: |`, not {quoted(value)}")
    rows = [row.replace("O", "o").replace("X", "x").replace(" ", ".").rstrip(".") for row in value.split("\n")]
    for number, row in enumerate(rows, 1):
        if stray := re.sub("[ox.]", "", row):
            found = "a tab" if stray[0] == "\t" else quoted(stray[0])
            raise ValueError(
                f"has {found} in row {number}: use `o` for a card (`x` face down), and `.` or a space for none"
            )
        if re.search("[ox]{2}", row):
            raise ValueError(f"has two cards too close in row {number}: a card is two columns wide, so write `o.o`")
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


def cards_key(value: Any) -> str:
    """A card set as the key of a mapping."""
    if not (terms := terms_of(read_faces(value))):
        raise ValueError("names no card")
    return ", ".join(terms)


def label_key(value: Any) -> str:
    word = str(value).strip(" \ufe0f").lower()
    if key := JOKER if word in JOKER_SPELLINGS else RANK_SPELLINGS.get(word) or SUIT_SPELLINGS.get(word):
        return key
    raise ValueError("is not a rank, a suit or `joker`")


def _dealt_cards(value: Any) -> str:
    words = as_list(value)
    if not all(isinstance(word, str) for word in words):
        raise ValueError(
            f"takes cards, as in `6d 5h ?? Kc`, not {quoted(next(w for w in words if not isinstance(w, str)))}"
        )
    return " ".join("??" if face is None else FACES[face] for face in read_part("\n".join(words)))


def _place(value: Any, zones: Sequence[str]) -> str:
    if re.fullmatch("[trw](0|[1-9][0-9]{0,3})", _word(value)) or _word(value) in zones:
        return _word(value)
    options = listed([*(f"`{zone}`" for zone in zones), "an id such as `t0`"], "or")
    guess = did_you_mean(_word(value), zones)
    raise ValueError(f"takes {options}, not {quoted(value)}{': ' + guess if guess else ''}")


def _one_place(*zones: str) -> Reads:
    ids = {"type": "string", "pattern": "^[trwTRW][0-9]+$"}
    return Reads(lambda value: _place(value, zones), {"anyOf": [*choice(*zones).schema["anyOf"], ids]})


@dataclass(frozen=True)
class Made:
    """Annotates a field whose pydantic schema is that of another type."""

    source: Any

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(self.source)


def places(*zones: str) -> Made:
    """A list of these zones and of place ids, kept in one order."""

    def tidy(words: tuple[str, ...]) -> tuple[str, ...]:
        ids = sorted({*words} - {*zones}, key=lambda word: ("trw".index(word[0]), int(word[1:])))
        return (*(zone for zone in zones if zone in words), *ids)

    one: Any = Annotated[str, _one_place(*zones)]
    return Made(Annotated[tuple[one, ...], OneOrMany(split_words), AfterValidator(tidy)])


class _RanksOrCards:
    """Any card set. One of whole ranks is kept rank by rank, and a mistake in it is reported as one in ranks."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_ranks: Callable[[Any], Any]) -> Any:
            try:
                return as_ranks(value)
            except ValidationError as error:
                try:
                    faces = read_faces(value)
                except ValueError:
                    raise error from None
                if not faces:
                    raise
            ranks = [rank for rank in RANKS if any(FACES[face][0] == rank for face in faces)]
            return tuple(ranks if faces == read_faces(ranks) else terms_of(faces))

        return core_schema.no_info_wrap_validator_function(read, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        narrower = "|".join(["red", "black", *JOKER_SPELLINGS, *(name[:-1] for name in SUIT_NAMES.values())])
        term = {"type": "string", "pattern": f"\\b({narrower}|[Xx][rb]?|(10|[2-9ATJQK])[{''.join(SUITS)}])s?\\b"}
        one = {"anyOf": [*_RANK_FORMS, term]}
        return {"anyOf": [{"type": "array", "items": one}, one]}


class _TextOrMapping:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_mapping: Callable[[Any], Any]) -> Any:
            return frozen(as_mapping(value)) if isinstance(value, dict) else _dealt_cards(value)

        place = Annotated[str, _one_place("tableau", "reserve", "stock")]
        by_place = handler.generate_schema(dict[place, Annotated[str, Reads(_dealt_cards, {})]])
        as_it_is = core_schema.plain_serializer_function_ser_schema(lambda deal: deal)
        return core_schema.no_info_wrap_validator_function(read, by_place, serialization=as_it_is)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [*_ROWS, {"type": "object", "additionalProperties": {"anyOf": _ROWS}}]}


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


FILLED = AfterValidator(_filled)
_RANK_RANGE = {"type": "string", "pattern": r"^\w+-\w+$"}
_RANK_FORMS = [{"enum": ["A", *range(1, 14), "T", "J", "Q", "K"]}, _spellings(RANK_SPELLINGS), _RANK_RANGE]
_SUIT_FORMS = [{"enum": list(SUIT_NAMES.values())}, _spellings(SUIT_SPELLINGS)]
_ROWS = [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]
_DRAW, _OPEN = whole(1, limits.CARDS), whole(0, limits.CARDS)
_FLAG_FORMS = [{"type": "boolean"}, _spellings(_FLAGS)]

Count = Annotated[int, whole(1)]
Flag = Annotated[bool, Reads(_flag, {"anyOf": _FLAG_FORMS})]
Text = Annotated[str, Reads(_text, {"type": ["string", "number"]})]
Rank = Annotated[str, Reads(_rank, {"anyOf": _RANK_FORMS})]
Suit = Annotated[str, Reads(_suit, {"anyOf": _SUIT_FORMS})]
Ranks = Annotated[tuple[Rank, ...], OneOrMany(_expand_ranks), FILLED]
RankSet = Annotated[Ranks, in_order(RANKS)]
Point = Annotated[
    tuple[float, float], Reads(_point, {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2})
]
Drawing = Annotated[str, Reads(_picture, {"anyOf": _ROWS})]
Angle = Annotated[float, Reads(_angle, {"type": "number"})]
Draws = Annotated[
    int | tuple[int, ...], Reads(_draws, {"anyOf": [*_DRAW.schema["anyOf"], {"type": "array", "items": _DRAW.schema}]})
]
Opening = Annotated[bool | int, Reads(_opening, {"anyOf": [*_FLAG_FORMS, *_OPEN.schema["anyOf"]]})]
CardWords = Annotated[RankSet, _RanksOrCards()]
CardsKey = Annotated[str, Reads(cards_key, {"type": "string"})]
LabelKey = Annotated[str, Reads(label_key, {"type": "string"})]
Deal = Annotated[str | dict[str, str], _TextOrMapping()]

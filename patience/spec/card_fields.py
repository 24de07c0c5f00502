"""Field types that name cards: ranks, suits, card sets and deals."""

import re
from collections.abc import Callable
from itertools import chain
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, core_schema

from patience.cards.alphabet import in_force
from patience.cards.card import (
    FACES,
    JOKER,
    JOKER_SPELLINGS,
    RANK_PLURALS,
    RANK_SPELLINGS,
    RANKS,
    SUIT_NAMES,
    SUIT_PATTERN,
    SUIT_SPELLINGS,
)
from patience.cards.own import tidied
from patience.cards.playing_sets import has_suit
from patience.cards.text import GONE
from patience.common.frozen import frozen
from patience.common.records import record
from patience.common.words import quoted
from patience.spec.fields import (
    FILLED,
    SPACES,
    OneOrMany,
    Reads,
    any_spelling,
    as_list,
    choice,
    in_one_text,
    in_order,
    spellings,
    split_ranks,
    text_like,
)

_DASH = "[-\u2013]"  # word processors put an en dash in a range


@record
class WithFaces:
    """Annotates a field that is read in another way where the deck has `faces`."""

    read: Callable[[Any], Any]
    schema: dict[str, Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_playing_cards: Callable[[Any], Any]) -> Any:
            return as_playing_cards(value) if in_force().playing else self.read(value)

        return core_schema.no_info_wrap_validator_function(read, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [handler(schema), dict(self.schema)]}


def _ends(item: Any) -> list[str | None]:
    ends = re.split(_DASH, item) if isinstance(item, str) else []
    return [RANK_SPELLINGS.get(end.strip().lower()) for end in ends]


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


def split_group(value: Any) -> Any:
    """`J Q K` is three cards, and `red Q, black K` two."""
    if not isinstance(value, str):
        return as_list(value)
    return [item for part in value.split(",") for item in ([part] if has_suit(part) else part.split())]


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


def _own_ranks(value: Any) -> tuple[str, ...]:
    """Ranges stay as they are typed."""
    words = tuple(tidied(str(word)) for word in split_ranks(value))
    if words != RANKS and not in_force().read_ranks(words):  # the default stands for all, as saves spell it out
        raise ValueError("names no rank")
    return words


def _own_rank(value: Any) -> str:
    first, *others = in_force().read_ranks([tidied(str(value))])
    if others:
        raise ValueError(f"takes one rank, not {quoted(value)}")
    return in_force().ranks[first]


def _own_suit(value: Any) -> str:
    if (suit := tidied(str(value))) not in in_force().suits:
        raise ValueError(f"has {quoted(value)}, which is no suit of this deck")
    return suit


def _card_terms(value: Any) -> tuple[str, ...]:
    if not (terms := in_force().terms(in_force().read(value))):
        raise ValueError("names no card")
    return tuple(terms)


def single_card(value: Any) -> str:
    alphabet = in_force()
    faces = alphabet.read(value)
    if faces == {*alphabet.jokers}:
        raise ValueError("has `joker`: count those with `jokers`")
    if len(faces) != 1:
        raise ValueError(f"takes single cards, such as `{alphabet.names[0]}`, not {quoted(value)}")
    return alphabet.names[min(faces)]


def cards_key(value: Any) -> str:
    """A card set as the key of a mapping."""
    return ", ".join(_card_terms(value))


def label_key(value: Any) -> str:
    word = str(value).strip(" \ufe0f").lower()
    if key := JOKER if word in JOKER_SPELLINGS else RANK_SPELLINGS.get(word) or SUIT_SPELLINGS.get(word):
        return key
    raise ValueError("is not a rank, a suit or `joker`")


def _dealt_cards(value: Any) -> str:
    """The text with its lines and labels, which only the layout can make sense of."""
    rows = [as_list(row) for row in as_list(value)]
    playing = in_force().playing
    for word in chain(*rows):
        number = type(word) is int and (0 < word < 14 or word >= 10**18) if playing else isinstance(word, int | float)
        if not (isinstance(word, str) or number):
            raise ValueError(f"takes cards, as in `6d 5h ?? Kc`, not {quoted(word)}")
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    for line in map(in_force().read_line, text.split("\n")):
        if line.unreadable or (GONE in line.cards and (line.size or not line.labelled)):
            word = next(iter(line.unreadable), GONE)
            advice = "6d, Th or 10h" if playing else "a name from `deck.faces`"
            raise ValueError(f"has {quoted(word)}, which is not a card: write {advice}, or `??` for any")
    return text


class _RanksOrCards:
    """Any card set. One of whole ranks is kept rank by rank, and a mistake in it is reported as one in ranks."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_ranks: Callable[[Any], Any]) -> Any:
            try:
                return as_ranks(value)
            except ValidationError as error:
                try:
                    faces = in_force().read(value)
                except ValueError as fault:
                    meant_a_set = "did you mean" in str(fault) or any(has_suit(str(item)) for item in as_list(value))
                    raise (fault if meant_a_set else error) from None
                if not faces:
                    raise
            ranks = [rank for rank in RANKS if any(FACES[face][0] == rank for face in faces)]
            return tuple(ranks if faces == in_force().read(ranks) else in_force().terms(faces))

        return core_schema.no_info_wrap_validator_function(read, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        others = any_spelling(["red", "black", *JOKER_SPELLINGS, "xr", "xb", "of", "and", "none", *SUIT_SPELLINGS])
        ranks = any_spelling(word for word, rank in RANK_SPELLINGS.items() if word != RANK_PLURALS[rank])
        word = text_like(f"(({ranks})({SUIT_PATTERN}|[CDHS]|[eE][sS])?|{others})\ufe0f?")
        one = {"anyOf": [_RANK_NAMES, in_one_text({"anyOf": [word]}, r"[-\u2013\s,]+")]}
        return {"anyOf": [{"type": "array", "items": {"anyOf": [one, {"type": "array"}]}}, one]}


class _TextOrMapping:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_mapping: Callable[[Any], Any]) -> Any:
            return frozen(as_mapping(value)) if isinstance(value, dict) else _dealt_cards(value)

        place = Annotated[str, choice("tableau", "reserve", "stock", ids=True)]
        by_place = handler.generate_schema(dict[place, Annotated[str, Reads(_dealt_cards, {})]])
        as_it_is = core_schema.plain_serializer_function_ser_schema(lambda deal: deal)
        return core_schema.no_info_wrap_validator_function(read, by_place, serialization=as_it_is)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        cards = [{"type": "string"}, {"type": "array", "items": {"type": ["string", "integer", "array"]}}]
        return {"anyOf": [*cards, {"type": "object", "additionalProperties": {"anyOf": cards}}]}


_RANK_NAMES = {"enum": ["A", *range(1, 14), "T", "J", "Q", "K"]}
_RANK_FORMS = [_RANK_NAMES, spellings(RANK_SPELLINGS), text_like(rf"\w+\s*{_DASH}\s*\w+")]
_SUIT_FORMS = [{"enum": list(SUIT_NAMES.values())}, text_like(f"({any_spelling(SUIT_SPELLINGS)})\ufe0f?")]

PlayingRank = Annotated[str, Reads(_rank, {"anyOf": _RANK_FORMS})]
PlayingSuit = Annotated[str, Reads(_suit, {"anyOf": _SUIT_FORMS})]
Rank = Annotated[PlayingRank, WithFaces(_own_rank, {"type": ["string", "number"]})]
Suit = Annotated[PlayingSuit, WithFaces(_own_suit, {"type": "string"})]
Ranks = Annotated[tuple[PlayingRank, ...], OneOrMany(_expand_ranks, SPACES), FILLED]
_RankSet = Annotated[Ranks, in_order(RANKS)]
_OWN_WORDS = {"type": ["string", "number", "array"]}
RankSet = Annotated[_RankSet, WithFaces(_own_ranks, _OWN_WORDS)]
CardWords = Annotated[_RankSet, _RanksOrCards(), WithFaces(_card_terms, _OWN_WORDS)]
CardsKey = Annotated[str, Reads(cards_key, {"type": "string"})]
LabelKey = Annotated[str, Reads(label_key, {"type": "string"})]
Deal = Annotated[str | dict[str, str], _TextOrMapping()]

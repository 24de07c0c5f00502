"""Field types that name cards: ranks, suits, card sets and deals."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, core_schema

from patience.cards.card import FACES, JOKER, JOKER_SPELLINGS, RANK_SPELLINGS, RANKS, SUIT_NAMES, SUIT_SPELLINGS, SUITS
from patience.cards.sets import has_suit, read_faces, terms_of
from patience.cards.text import read_part
from patience.common.words import quoted
from patience.spec.fields import FILLED, ROWS, OneOrMany, Reads, as_list, in_order, one_place, spellings, split_ranks
from patience.spec.frozen import frozen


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


class _RanksOrCards:
    """Any card set. One of whole ranks is kept rank by rank, and a mistake in it is reported as one in ranks."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_ranks: Callable[[Any], Any]) -> Any:
            try:
                return as_ranks(value)
            except ValidationError as error:
                try:
                    faces = read_faces(value)
                except ValueError as fault:
                    meant_a_set = "did you mean" in str(fault) or any(has_suit(str(item)) for item in as_list(value))
                    raise (fault if meant_a_set else error) from None
                if not faces:
                    raise
            ranks = [rank for rank in RANKS if any(FACES[face][0] == rank for face in faces)]
            return tuple(ranks if faces == read_faces(ranks) else terms_of(faces))

        return core_schema.no_info_wrap_validator_function(read, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        narrower = ["red", "black", *JOKER_SPELLINGS, "xr", "xb", *(name[:-1] for name in SUIT_NAMES.values())]
        card = f"(10|[2-9ATJQKatjqk])[{''.join(SUITS)}{''.join(SUITS).upper()}]"
        term = {"type": "string", "pattern": f"\\b({spellings(narrower)['pattern'][1:-1]}|{card})[sS]?\\b|[♣♦♥♠]"}
        one = {"anyOf": [*_RANK_FORMS, term]}
        return {"anyOf": [{"type": "array", "items": one}, one]}


class _TextOrMapping:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, as_mapping: Callable[[Any], Any]) -> Any:
            return frozen(as_mapping(value)) if isinstance(value, dict) else _dealt_cards(value)

        place = Annotated[str, one_place("tableau", "reserve", "stock")]
        by_place = handler.generate_schema(dict[place, Annotated[str, Reads(_dealt_cards, {})]])
        as_it_is = core_schema.plain_serializer_function_ser_schema(lambda deal: deal)
        return core_schema.no_info_wrap_validator_function(read, by_place, serialization=as_it_is)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [*ROWS, {"type": "object", "additionalProperties": {"anyOf": ROWS}}]}


_RANK_RANGE = {"type": "string", "pattern": r"^\w+-\w+$"}
_RANK_FORMS = [{"enum": ["A", *range(1, 14), "T", "J", "Q", "K"]}, spellings(RANK_SPELLINGS), _RANK_RANGE]
_SUIT_FORMS = [{"enum": list(SUIT_NAMES.values())}, spellings(SUIT_SPELLINGS)]

Rank = Annotated[str, Reads(_rank, {"anyOf": _RANK_FORMS})]
Suit = Annotated[str, Reads(_suit, {"anyOf": _SUIT_FORMS})]
Ranks = Annotated[tuple[Rank, ...], OneOrMany(_expand_ranks), FILLED]
RankSet = Annotated[Ranks, in_order(RANKS)]
CardWords = Annotated[RankSet, _RanksOrCards()]
CardsKey = Annotated[str, Reads(cards_key, {"type": "string"})]
LabelKey = Annotated[str, Reads(label_key, {"type": "string"})]
Deal = Annotated[str | dict[str, str], _TextOrMapping()]

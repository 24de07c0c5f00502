"""`deck.faces`: the cards of a deck that is not one of playing cards."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from patience.cards.card import JOKERS
from patience.cards.own import NUMBER, OwnFace, number_in, tidied
from patience.cards.text import GONE, UNKNOWN
from patience.common import limits
from patience.common.words import printable, quoted
from patience.spec.fields import FILLED, Reads, text_like, whole
from patience.spec.section import Section

_AS_LABEL = "give it as the `label` of a face with another `name`, as in `{name: ice-cream, label: ice cream}`"
_SCALAR = {"type": ["string", "number", "boolean"]}


def _words(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError(f"takes a word or a number, not {quoted(value)}")
    text = " ".join(str(value).lower().split() if isinstance(value, bool) else str(value).split())
    if not tidied(text):
        raise ValueError("has an empty word")
    if len(text) > limits.LABEL_CHARACTERS:
        raise ValueError(f"has {quoted(text)}, which is past the limit of {limits.LABEL_CHARACTERS} characters")
    return printable(text)


def _name(value: Any) -> str:
    name = tidied(_words(value))
    if sign := re.search(r"[\s+>@,:#\\]", name):
        why = "it has a space" if sign[0].isspace() else f"moves and deals use `{sign[0]}`"
    elif name in ("draw", UNKNOWN, GONE, *JOKERS):
        why = "moves and deals use that word"
    elif re.fullmatch(r"([trw][0-9]+|stock|discard|supply)(\.[0-9]+)?", name):
        why = "it is the id of a place"
    elif len(name.encode()) > limits.NAME_BYTES:
        why = f"it is past the limit of {limits.NAME_BYTES} bytes"
    else:
        return name
    raise ValueError(f"has {quoted(name)}, which cannot be a card's name, as {why}: {_AS_LABEL}")


def _kind(value: Any) -> str:
    if "," in (word := tidied(_words(value))):
        raise ValueError(f"has {quoted(word)}, but card sets use the comma")
    return word


def read_number(value: Any) -> str:
    """As it was typed, since `0.5` and `1/2` are not shown alike."""
    text = str(value).strip().removeprefix("+")
    if number_in(text) is None:
        raise ValueError(f"takes a number, such as `7`, `0.25` or `3/4`, not {quoted(value)}")
    return text


NUMBER_FORMS = {"anyOf": [{"type": "number"}, text_like(NUMBER)]}
Name = Annotated[str, Reads(_name, _SCALAR)]


class Face(Section):
    """One face of `deck.faces`, in full."""

    name: Name = Field(description="What moves, deals and card sets write. One word.")
    label: Annotated[str, Reads(_words, _SCALAR)] | None = Field(
        default=None, description="What the card shows and messages call it. By default its name."
    )
    value: Annotated[str, Reads(read_number, NUMBER_FORMS)] | None = Field(
        default=None, description="What it counts in a `sum`. By default the number that it is, or that its rank has."
    )
    rank: Annotated[str, Reads(_kind, _SCALAR)] | None = Field(
        default=None, description="By default its name, or that of the first face in its list."
    )
    suit: Annotated[str, Reads(_kind, _SCALAR)] | None = Field(default=None, description="By default it has none.")
    copies: Annotated[int, whole(1, limits.CARDS)] = Field(default=1, description="How many a deck has.")


def _form(data: Any) -> str:
    return "<face>" if isinstance(data, dict | Face) else "<word>"


def _form_or_list(data: Any) -> str:
    return "<list>" if isinstance(data, list | tuple) else _form(data)


_Word = Annotated[Name, Tag("<word>")]
_Full = Annotated[Face, Tag("<face>")]
_Alike = Annotated[tuple[Annotated[_Word | _Full, Discriminator(_form)], ...], FILLED, Tag("<list>")]
FaceItem = Annotated[_Word | _Full | _Alike, Discriminator(_form_or_list)]


def listed_faces(items: tuple[FaceItem, ...]) -> Iterator[tuple[tuple[int, ...], OwnFace]]:
    """Each with where it stands in the list, and with its defaults worked out, but for a value from its rank."""
    for number, item in enumerate(items):
        given = item if isinstance(item, tuple) else (item,)
        faces = [Face.model_construct(name=face) if isinstance(face, str) else face for face in given]
        rank = next((face.rank for face in faces if face.rank), faces[0].name)
        for inner, face in enumerate(faces):
            label = face.label or face.name
            value = face.value or next((text for text in (face.name, label) if number_in(text) is not None), None)
            own = OwnFace(face.name, label, value, face.rank or rank, face.suit or "", face.copies)
            yield ((number, inner) if isinstance(item, tuple) else (number,)), own

"""What a plugin is made of. The hooks themselves are in `hooks.py`."""

import re
import typing
from collections.abc import Mapping
from types import UnionType
from typing import Annotated, Any, ClassVar, ForwardRef, Generic, Literal, Union

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo, model_validator
from typing_extensions import TypeVar

from patience.cards.sets import Cards
from patience.common.words import did_you_mean, quoted, slug
from patience.errors import PluginError
from patience.spec.fields import ID, NAME, place_word, split_words


def _place_id(typed: str, info: ValidationInfo) -> str:
    """Once there is a layout, the context gives the ids that each word stands for."""
    place = typed.strip().lower()
    if not info.context:
        if not re.fullmatch(NAME, place_word(typed)):
            raise ValueError(f"names {quoted(typed)}, which is not a place: write an id such as t0, or a spot's name")
        return place_word(typed)
    places: Mapping[str, tuple[str, ...]] = info.context["places"]
    ids = places.get(place_word(typed), ())
    if len(ids) > 1:
        raise ValueError(f"takes one place, and {quoted(typed)} is {len(ids)}")
    if not ids:
        zone = [known for known in places if known[0] == place[:1] and re.fullmatch(ID, known)] or ["t0"]
        span = zone[0] if len(zone) == 1 else f"{zone[0]} to {zone[-1]}"
        names = [known for known in places if not re.fullmatch(ID, known)]
        advice = did_you_mean(place, names) or f"try an id such as {span}"
        raise ValueError(f"names {quoted(typed)}, which is not a place in this game: {advice}")
    return ids[0]


PlaceId = Annotated[str, AfterValidator(_place_id)]


class PluginOptions(BaseModel):
    """The base of a plugin's options: a frozen pydantic model that refuses unknown keys.

    It is as forgiving as the rest of a variant file: one value may stand for a list, a number for text, and a
    `Literal` word may be typed in any case.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        tidy = dict(data)
        for key, field in cls.model_fields.items():
            if key in data and data[key] is None and type(None) not in typing.get_args(field.annotation):
                del tidy[key]
            elif key in data:
                tidy[key] = _as_meant(data[key], field.annotation, info.context["places"] if info.context else {})
            if key not in tidy and field.annotation in (Cards, Cards | None) and not field.is_required():
                tidy[key] = field.get_default(call_default_factory=True, validated_data={})  # it may be plain text
        return tidy


def _as_meant(value: Any, annotation: Any, places: Mapping[str, tuple[str, ...]]) -> Any:
    origin = typing.get_origin(annotation)
    inner = typing.get_args(annotation)
    if origin in (Union, UnionType) and inner[1:] == (type(None),):
        return _as_meant(value, inner[0], places)
    if origin in (list, tuple, set, frozenset) and value is not None:
        items = value if isinstance(value, list | tuple) else [value]
        if not inner or inner[1:] not in ((), (...,)):
            return items
        if typing.get_args(inner[0])[:2] == typing.get_args(PlaceId):  # a name may stand for several
            return [id for word in split_words(value) for id in places.get(place_word(word)) or [word]]
        return [_as_meant(item, inner[0], places) for item in items]
    if origin is dict and inner and isinstance(value, dict):
        return {key: _as_meant(item, inner[1], places) for key, item in value.items()}
    if origin is Literal and isinstance(value, str):
        return next((word for word in inner if slug(str(word)) == slug(value)), value)
    return value


_Options = TypeVar("_Options", bound=PluginOptions, default=Any)


class Plugin(Generic[_Options]):
    """The base of every plugin. Set `name`, and add methods marked with `@patience.hookimpl`.

    One with options derives from `Plugin[MyOptions]`, or has a nested class `Options`, which type checkers do not
    follow. Each game that names the plugin makes an instance of its own. `self.options` holds the validated options,
    and `self.places` the ids of the places that its `patience_places` added. The first line of the class's docstring is
    what `patience plugins` shows. Saves keep `version`: change it when the plugin plays in another way.
    """

    name: ClassVar[str]
    version: ClassVar[str | int] = 1
    options: _Options
    places: tuple[str, ...] = ()

    class Options(PluginOptions):
        pass

    def __init__(self, options: _Options) -> None:
        self.options = options

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if "Options" in vars(cls):
            return
        for base in vars(cls).get("__orig_bases__", ()):
            for given in typing.get_args(base):
                is_model = isinstance(given, type) and issubclass(given, PluginOptions)
                if is_model and issubclass(typing.get_origin(base), Plugin):
                    cls.Options = given  # type: ignore[misc]
                elif typing.get_origin(base) is Plugin and given is not Any and isinstance(given, type | ForwardRef):
                    raise PluginError(cls.__name__, None, "`Plugin[...]` takes a subclass of `PluginOptions`, unquoted")

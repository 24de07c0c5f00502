"""What `patience.h` declares, as plain data, so that no binding mirrors it by hand."""

from typing import Any, TypedDict

from patience.core.library import constants, ffi


class Field(TypedDict):
    offset: int
    type: str
    length: int  # of an array; otherwise 0


class Struct(TypedDict):
    size: int
    fields: dict[str, Field]


def public_constants() -> dict[str, int]:
    return {name: number for name, number in sorted(vars(constants()).items()) if name.startswith("PT_")}


def enums() -> dict[str, dict[str, int]]:
    return {name: {word: number for number, word in sorted(own.elements.items())} for name, own in _public("enum")}


def structs() -> dict[str, Struct]:
    """They hold no pointers and no padding, so they are the same on every platform."""
    return {
        name: {"size": ffi().sizeof(own), "fields": {key: _field(field) for key, field in own.fields}}
        for name, own in _public("struct")
        if own.fields
    }


def _public(kind: str) -> list[tuple[str, Any]]:
    types = {name: ffi().typeof(name) for name in ffi().list_types()[0] if name.startswith("pt_")}
    return [(name, own) for name, own in types.items() if own.kind == kind]


def _field(field: Any) -> Field:
    if field.type.kind == "array":
        return {"offset": field.offset, "type": field.type.item.cname, "length": field.type.length}
    return {"offset": field.offset, "type": field.type.cname, "length": 0}

"""`Patience.cs`: the classes of this folder's file of that name, and the header's enums and structs."""

from collections.abc import Iterator
from pathlib import Path

from patience.runtime import STAMP, c
from patience.runtime.header import Field, enums, public_constants, structs

_NUMBERS = {
    "uint8_t": "byte",
    "int8_t": "sbyte",
    "uint16_t": "ushort",
    "int16_t": "short",
    "uint32_t": "uint",
    "int32_t": "int",
    "uint64_t": "ulong",
    "int64_t": "long",
}


def files() -> dict[str, str]:
    """The text of each file, by name."""
    classes = Path(__file__).with_name("Patience.cs").read_text(encoding="utf-8")
    declarations = "".join(f"    {line}\n" for line in _declarations())
    generated = f"// As in patience.h, which says what each means.\nnamespace Patience.Core\n{{\n{declarations}}}\n"
    return c.files() | {"Patience.cs": f"// {STAMP}\n{classes}\n{generated}"}


def _declarations() -> Iterator[str]:
    yield "public static class C"
    yield from _block(f"public const int {name} = {number};" for name, number in public_constants().items())
    for name, words in enums().items():
        yield f"public enum {name}"
        yield from _block(f"{word} = {number}," for word, number in words.items())
    for name, struct in structs().items():
        yield f"[StructLayout(LayoutKind.Sequential)] public struct {name}"
        yield from _block(_field(key, field) for key, field in struct["fields"].items())


def _block(lines: Iterator[str]) -> list[str]:
    return ["{", *(f"    {line}" for line in lines), "}"]


def _field(name: str, field: Field) -> str:
    type = _NUMBERS.get(field["type"], field["type"])
    if field["length"]:
        return f"[MarshalAs(UnmanagedType.ByValArray, SizeConst = {field['length']})] public {type}[] @{name};"
    return f"public {type} @{name};"

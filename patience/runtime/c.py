"""The core as two C files, which compile by themselves.

The core's units include the same headers for different WORDS, and their static names repeat. So each unit gets its own
copy of those headers, and a number after each of its names.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from patience.core import build
from patience.runtime import STAMP

_PUBLIC = build.SOURCE / "patience.h"
_INCLUDE = re.compile(r'(?m)^#include "(.+)"\n')
_NO_CODE = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_FIELDS = r"\b(?:struct|union) (?:\w+ )?\{(?:[^{}]|\{[^{}]*\})*\}"
_OPENING = """#include "patience.h"

#define RULES_VERSION {version}u
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif
"""


def files() -> dict[str, str]:
    """The text of each file, by name."""
    undo = Path(__file__).with_name("undo.h").read_text(encoding="utf-8")
    declarations, closing, rest = _read(_PUBLIC).rpartition("#ifdef __cplusplus")
    return {
        "patience.h": f"/* {STAMP} */\n{declarations}{undo}\n{closing}{rest}",
        "patience.c": f"/* {STAMP} */\n{_OPENING.format(version=build.rules_version())}{_one_source()}",
    }


def _one_source() -> str:
    shared: dict[Path, str] = {_PUBLIC: ""}
    units = []
    for number, unit in enumerate(build.units()):
        text = _inlined(unit, shared, set())
        undefined = "".join(f"#undef {name}\n" for name in dict.fromkeys(re.findall(r"(?m)^#define (\w+)", text)))
        units.append(_renamed(text, {name: f"{name}_{number}" for name in _own_names(text)}) + undefined)
    text = "\n".join([*shared.values(), *units])
    # What the units call in one another must not clash with a program's own names.
    between_units = re.findall(r"(?m)^(?!static|typedef)\w[\w *]*\b(?!pt_)(\w+)\([^;{]*\{", _code(text))
    return _renamed(text, {name: f"pt_inner_{name}" for name in between_units})


@cache
def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _varies(file: Path) -> bool:
    included = ((file.parent / name).resolve() for name in _INCLUDE.findall(_read(file)))
    return bool(re.search(r"\bWORDS\b", _code(_read(file)))) or any(map(_varies, included))


def _inlined(file: Path, shared: dict[Path, str], met: set[Path]) -> str:
    """With the headers that vary. The others go into `shared`, each after those that it needs."""

    def include(line: re.Match[str]) -> str:
        header = (file.parent / line[1]).resolve()
        if header in shared or header in met:
            return ""
        met.add(header)
        text = _inlined(header, shared, met)
        if _varies(header):
            return text
        shared[header] = text
        return ""

    return _INCLUDE.sub(include, _read(file))


def _code(text: str) -> str:
    return re.sub(_NO_CODE, "", text, flags=re.DOTALL)


def _own_names(text: str) -> Iterable[str]:
    """Those at file scope, which begin their lines, as the source is formatted."""
    code = _code(text)
    yield from re.findall(r"(?m)^static [\w *\n]*?(\w+)(?:[(\[;]| =)", code)
    yield from re.findall(r"(?m)^(?:typedef .*?|\} )(\w+)(?:\[\w+\])?;", code)
    yield from re.findall(r"(?m)^typedef (?:struct|union) (\w+)", code)
    yield from re.findall(r"(?m)^typedef [^(\n]*\(\*?(\w+)\)\(", code)
    for words in re.findall(r"(?m)^(?:typedef )?enum \{([^}]*)\}", code):
        yield from re.findall(r"(?:^|,)\s*(\w+)", words)
    for line in re.findall(r"(?m)^static const [^{\n]*;", code):
        yield from re.findall(r", (\w+) =", line)


def _renamed(text: str, names: dict[str, str]) -> str:
    """A struct's field may have a function's name, and keeps it."""

    def rename(found: re.Match[str]) -> str:
        if found["fields"]:
            return re.sub(r"\b[A-Z]\w*", lambda word: names.get(word[0], word[0]), found[0])
        return names.get(found[0], found[0])

    return re.sub(rf"{_NO_CODE}|(?P<fields>{_FIELDS})|(?:\.|->)?\b\w+", rename, text, flags=re.DOTALL)

"""The binding, which cffi reads from the core's own headers. It lets go of the GIL while the core runs."""

import functools
import itertools
import re
import struct
from types import SimpleNamespace
from typing import Any

from patience.core import build

FILE = build.LIBRARY
MAGIC = b"PTRL"


@functools.cache
def ffi() -> Any:
    """The headers' types. They need no compiled core."""
    import cffi  # slow to import, and play does without it

    numbers, made = itertools.count(), cffi.FFI()
    made.cdef(
        re.sub(r"(?<!typedef )enum (\{.*?\})", lambda m: f"typedef enum {m[1]} e{next(numbers)}", build.declarations())
    )
    return made


@functools.cache
def constants() -> SimpleNamespace:
    """The headers' constants, by their own names."""
    types = map(ffi().typeof, ffi().list_types()[0])
    return SimpleNamespace(**{name: n for own in types if own.kind == "enum" for name, n in own.relements.items()})


@functools.cache
def head() -> bytes:
    """How compiled rules of this version begin."""
    return MAGIC + struct.pack("<I", build.rules_version())


@functools.cache
def library() -> Any:
    """The core; or as text, why there is none."""
    if not FILE.exists():
        return "the core was not built, as there was no C compiler when the package was installed"
    try:
        core = ffi().dlopen(str(FILE))
    except OSError as error:
        return f"the core does not load here ({error})"
    if core.pt_open(ffi().NULL, 0, head().ljust(16), 16) == constants().PT_OTHER_VERSION:
        return "the core is out of date: run `make core`, or install the package again"
    return core

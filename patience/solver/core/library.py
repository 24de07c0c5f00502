"""Loading the core. ctypes lets go of the GIL while it runs."""

import ctypes
import functools
import os
import zlib
from pathlib import Path

from patience.solver.core.structs import ABI

FILE = Path(__file__).with_name("libcore.dll" if os.name == "nt" else "libcore.so")


@functools.cache
def library() -> ctypes.CDLL | str:
    """The core, or why there is none."""
    if not FILE.exists():
        return "the core was not built, as there was no C compiler when the package was installed"
    try:
        core = ctypes.CDLL(str(FILE))
    except OSError as error:
        return f"the core does not load here ({error})"
    core.core_abi.restype = core.core_digest.restype = ctypes.c_int64
    header = Path(__file__).with_name("src") / "core.h"  # only a checkout has it, and only there can it be newer
    if core.core_abi() != ABI or (header.exists() and core.core_digest() != zlib.crc32(header.read_bytes())):
        return "the core is out of date: run `make core`, or install the package again"
    core.core_start.argtypes = [*[ctypes.c_void_p] * 4, ctypes.c_int64, ctypes.c_int64]
    core.core_resume.argtypes = [ctypes.c_void_p, ctypes.c_int64]
    return core

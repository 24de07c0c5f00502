"""Loading the compiled core. ctypes lets go of the GIL while it runs."""

import ctypes
import functools
import os
from pathlib import Path

from patience.solver.core.structs import ABI

FILE = Path(__file__).with_name("libcore.dll" if os.name == "nt" else "libcore.so")


@functools.cache
def library() -> ctypes.CDLL | str:
    """The core, or why there is none."""
    if not FILE.exists():
        return "the compiled core was not built, as there was no C compiler when the package was installed"
    try:
        core = ctypes.CDLL(str(FILE))
    except OSError as error:
        return f"the compiled core does not load here ({error})"
    core.core_abi.restype = ctypes.c_int64
    if core.core_abi() != ABI:
        return "the compiled core is of another release: install the package again"
    core.core_start.argtypes = [*[ctypes.c_void_p] * 4, ctypes.c_int64, ctypes.c_int64]
    core.core_resume.argtypes = [ctypes.c_void_p, ctypes.c_int64]
    return core

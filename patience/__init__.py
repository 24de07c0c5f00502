"""Pairing patience: Pyramid, Triangle and their family.

The public API is listed in `__init__.pyi`. Each name is imported when it is first used, so a program waits only for the
parts that it needs.
"""

import importlib
import re
from pathlib import Path

from patience.common.release import VERSION as _VERSION

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: module for module, name in re.findall(r"(?m)^from (\S+) import (\w+)", _STUB)}

__version__ = _VERSION
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'patience' has no attribute {name!r}")
    return globals().setdefault(name, getattr(importlib.import_module(_HOMES[name]), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

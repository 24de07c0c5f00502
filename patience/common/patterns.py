"""Regular expressions that a program pays for only if it reads text."""

import re
from typing import Any, cast


class _Later:
    def __init__(self, text: str, flags: int) -> None:
        self._source = text, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(*self._source), name))


def pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, put off until its first use. Call its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Later(text, flags))

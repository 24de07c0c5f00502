"""A missing colon or space, which YAML often stumbles over only on a later line."""

import re
from typing import NamedTuple

import yaml

from patience.spec.syntax import events_of

_MOST_LINES = 6
_START = r"^( *(?:- +)?)"
# What the line looks like, with a first group that ends where the slip starts; the line mended; the advice.
_KINDS = (
    (r"^( *)-(?=[A-Za-z_{\[])", r"\1- ", "put a space after the dash"),
    (_START + r"([A-Za-z_][\w-]*):(?=\S)", r"\1\2: ", "put a space after the colon"),
    (
        _START + r"(?![oOxX][ .oOxX]*$)([A-Za-z_][\w-]*)(?: *=| +|$)(?![\w -]*:(?: |$))",
        r"\1\2: ",
        "this line is not `key: value`: is a colon missing?",
    ),
)


class Slip(NamedTuple):
    line: int
    column: int
    advice: str


def slip_behind(lines: list[str], line: int, column: int) -> Slip | None:
    """The slip, at or above where YAML failed, that lets it read on once it is mended. All count from 0."""
    if line >= len(lines):
        return None
    mended = [*lines[:line], lines[line][: column + 80]]
    written = [number for number in range(line, -1, -1) if lines[number].strip()[:1] not in ("", "#")]
    for number in written[:_MOST_LINES]:
        for pattern, mend, advice in _KINDS:
            if found := re.match(pattern, mended[number]):
                mended[number] = re.sub(pattern, mend, mended[number])
                if _reads_to_its_end("\n".join(mended)):
                    return Slip(number, found.end(1), advice)
                break
    return None


def _reads_to_its_end(text: str) -> bool:
    try:
        for _ in events_of(text):
            pass
    except yaml.MarkedYAMLError as error:
        return bool(error.problem_mark and error.problem_mark.index >= len(text))
    except (ValueError, OverflowError):  # an escape that is no character
        return False
    return True

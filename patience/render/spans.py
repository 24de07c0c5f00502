"""Text in pieces, each with a style that a terminal may colour."""

from typing import Literal, NamedTuple

Style = Literal["plain", "faint", "back", "red", "black", "wild", "free red", "free black", "free wild"]


class Span(NamedTuple):
    text: str
    style: Style = "plain"


Line = list[Span]

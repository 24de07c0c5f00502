"""`--vary`, which `winrate` and `tune` share."""

import re
from typing import Annotated

import typer

from patience.common.words import quoted, slug

Vary = Annotated[list[str] | None, typer.Option(metavar="KEY=A,B", help="Compare values of a key; 1..5 is a range.")]
_LONGEST_RANGE = 1000


def varied_values(vary: list[str]) -> dict[str, list[str]]:
    """By key, the values that `--vary` gives, as they were typed and with ranges written out."""
    choices: dict[str, list[str]] = {}
    for item in vary:
        key, _, values = item.partition("=")
        if not _split(values):
            raise typer.BadParameter(f"write --vary as KEY=A,B, such as stock.redeals=0,1,2, not {quoted(item)}")
        if slug(key) in map(slug, choices):
            raise typer.BadParameter(f"--vary names {quoted(key)} twice: give all its values in one, as KEY=A,B")
        choices[key.strip()] = list(dict.fromkeys(value for part in _split(values) for value in _range(part.strip())))
    return choices


def _range(value: str) -> list[str]:
    if not (ends := re.fullmatch(r"(-?\d{1,18}) *\.\. *(-?\d{1,18})", value)):
        return [value]
    numbers = range(int(ends[1]), int(ends[2]) + 1)
    if not 0 < len(numbers) <= _LONGEST_RANGE:
        rule = f"runs upwards, as in 1..5, over at most {_LONGEST_RANGE:,} values"
        raise typer.BadParameter(f"a range in --vary {rule}, not {quoted(value)}")
    return list(map(str, numbers))


def _split(values: str) -> list[str]:
    """At the commas outside brackets, so that a value may be a list."""
    parts, depth = [""], 0
    for piece in re.split(r"([][{},])", values):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return list(dict.fromkeys(part for part in parts if part.strip()))

"""Variant -> data or YAML."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from patience.spec.models import Variant
from patience.spec.section import Section

_PREFACE = """\
# A variant of pairing patience. After each change, run `patience check` and `patience show` on this file.
# To have your editor complete keys, run `patience schema > patience.schema.json` and start this file with
#   # yaml-language-server: $schema=patience.schema.json
"""
_CLAUSES = "Others to try: `same: rank`, `apart: 1`, `run: 3`, `group: [J, Q, K]`, `{sum: 15, size: any}`."


def variant_data(variant: Variant, defaults: bool = True) -> dict[str, Any]:
    """JSON-ready data that reads back as the same variant."""
    return variant.model_dump(mode="json", exclude_none=True, exclude_defaults=not defaults)


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence("tag:yaml.org,2002:seq", data, not any(isinstance(x, dict) for x in data))


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(list, _Dumper.represent_list)


def to_yaml(data: dict[str, Any]) -> str:
    """Variant data as a person would write it."""
    return "".join(_dumped(key, value) for key, value in data.items())


def _dumped(key: str, value: Any) -> str:
    if key in ("tableau", "reserve", "cards") and isinstance(value, list) and len(value) == 1:
        value = value[0]
    text = yaml.dump({key: value}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    if key in ("tableau", "reserve"):
        return re.sub(r"(?m)^([ -]+cards: )\[(\d+)\]$", r"\1\2", text)
    return re.sub(r"'(\d)'", r"\1", text) if key in ("deck", "match", "ranks", "values") else text


def commented_yaml(variant: Variant) -> str:
    """A file to start from: the keys in force, each under its description, and the rest commented out."""
    data = variant_data(variant, defaults=False)
    blocks = [_PREFACE + _dumped("name", variant.name)]
    for key in (
        "deck",
        "tableau",
        "reserve",
        "match",
        "shifts",
        "stock",
        "waste",
        "gaps",
        "win",
        "scoring",
        "deal",
        "meta",
        "plugins",
    ):
        value = getattr(variant, key)
        section = value[0] if key in ("tableau", "reserve") and len(value) == 1 else value
        about = f"{Variant.model_fields[key].description} {_CLAUSES * (key == 'match')}"
        if isinstance(section, Section):
            blocks.append(f"{_comment(about)}{key}:\n{textwrap.indent(''.join(_keys(section)), '  ')}")
        elif key in data:
            blocks.append(_comment(about) + _dumped(key, data[key]))
    return "\n".join(blocks)


def _keys(section: Section) -> Iterator[str]:
    fields, changed = type(section).model_fields, section.changed()
    values = section.model_dump(mode="json", exclude_none=True)
    for key in sorted(values, key=lambda key: key in fields and key not in changed):
        line = _dumped(key, values[key])
        if key in fields:
            line = _comment(str(fields[key].description)) + (line if key in changed else f"# {line}")
        yield line


def _comment(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="## ", subsequent_indent="## ") + "\n"

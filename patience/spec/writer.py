"""Variant -> data or YAML."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from patience.spec.models import Variant, overruling
from patience.spec.reader import is_text
from patience.spec.section import Section
from patience.spec.spelling import TEXT_KEYS

_PREFACE = """\
# A variant of pairing patience. After each change, run `patience check` and `patience show` on this file.
# To have your editor complete keys, run `patience schema > patience.schema.json` and start this file with
#   # yaml-language-server: $schema=patience.schema.json
"""
_WITH_RANKS = ("deck", "match", "ranks", "values")
_CLAUSES = "Others to try: `same: rank`, `apart: 1`, `run: 3`, `group: [J, Q, K]`, `{sum: 15, size: any}`."


def variant_data(variant: Variant, defaults: bool = True) -> dict[str, Any]:
    """JSON-ready data that reads back as the same variant."""
    data = variant.model_dump(mode="json", exclude_none=True, exclude_defaults=not defaults)
    for section, key in overruling(variant):
        data.setdefault(section, {})[key] = getattr(variant, section).model_dump(mode="json")[key]
    return data


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar(
            "tag:yaml.org,2002:str", data, "|" if "\n" in data else None if is_text(data) else "'"
        )

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", data, False)

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        node = self.represent_sequence("tag:yaml.org,2002:seq", data, not any(isinstance(x, dict) for x in data))
        for item, own in zip(data, node.value, strict=True):
            if isinstance(item, dict) and "at" in item and "shape" not in item:  # a spot takes one line
                own.flow_style = True
        return node


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(dict, _Dumper.represent_dict)
_Dumper.add_representer(list, _Dumper.represent_list)


def to_yaml(data: dict[str, Any]) -> str:
    """Variant data as a person would write it."""
    return "".join(_dumped(key, value) for key, value in data.items())


def _dumped(key: str, value: Any) -> str:
    if key in ("tableau", "reserve", "cards") and isinstance(value, list) and len(value) == 1:
        value = value[0]
    if key in _WITH_RANKS:
        value = _unquoted(value)
    text = yaml.dump({key: value}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    if key in ("tableau", "reserve"):
        return re.sub(r"(?m)^([ -]+cards: )\[(\d+)\]$", r"\1\2", text)
    return text


def _unquoted(data: Any) -> Any:
    """Ranks are text, but people write `2`, not `'2'`."""
    if isinstance(data, dict):
        return {_unquoted(key): _unquoted(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_unquoted, data))
    return int(data) if data in [*"123456789"] else data


def commented_yaml(variant: Variant) -> str:
    """A file to start from: the keys in force, each under its description, and the rest commented out."""
    data = variant_data(variant, defaults=False)
    blocks = [_PREFACE + _dumped("name", variant.name)]
    for key in [key for key in Variant.model_fields if key not in ("format", *TEXT_KEYS)]:
        value = getattr(variant, key)
        section = value[0] if key in ("tableau", "reserve") and len(value) == 1 else value
        about = f"{Variant.model_fields[key].description} {_CLAUSES if key == 'match' else ''}"
        if isinstance(section, Section):
            in_force = [*section.changed(), *(inner for outer, inner in overruling(variant) if outer == key)]
            # With every key commented out, a section reads as absent, and no `scoring` is not the same as no points.
            lines = _keys(section, in_force or (["card"] if key == "scoring" else []))
            blocks.append(f"{_comment(about)}{key}:\n{textwrap.indent(''.join(lines), '  ')}")
        elif key in data:
            blocks.append(_comment(about) + _dumped(key, data[key]))
        else:
            blocks.append(_comment(f"`{key}`: {about}"))
    return "\n".join(blocks)


def _keys(section: Section, in_force: list[str]) -> Iterator[str]:
    fields = type(section).model_fields
    values = section.model_dump(mode="json", exclude_none=True)
    for key in sorted(values, key=lambda key: key in fields and key not in in_force):
        line = _dumped(key, values[key])
        if key in fields:
            line = _comment(str(fields[key].description)) + (line if key in in_force else f"# {line}")
        yield line
    for key in [key for key in fields if key not in values]:  # they have no default to show
        yield _comment(f"`{key}`: {fields[key].description}")


def _comment(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="## ", subsequent_indent="## ") + "\n"

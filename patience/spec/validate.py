"""Data -> Variant, with pydantic's complaints put in an author's words."""

import copy
import re
import typing
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from patience.common.words import did_you_mean, listed, quoted
from patience.spec.deck import Deck, alphabet_in
from patience.spec.models import Variant
from patience.spec.shapes import SHAPES
from patience.spec.tree import Finding, ItemFault, Path, TextFaults

_TAGS = (*SHAPES, "plugin", "clause", "word", "face", "list")
_NOT_A_MAPPING = ("model_type", "dict_type", "model_attributes_type")


def validate(data: dict[str, Any]) -> tuple[Variant | None, list[Finding]]:
    """The variant and its faults. Faulty values give way to defaults if they can, so the rest can still be checked."""
    findings: list[Finding] = []
    if faults := _faults_in_faces(data):  # against which no other key can be read
        return None, faults
    for _ in range(4):
        try:
            return Variant.model_validate(data), findings
        except ValidationError as error:
            found = explain(error, Variant)
        findings = findings or found
        data = copy.deepcopy(data)
        for path in dict.fromkeys(finding.path for finding in reversed(found)):
            _drop(data, path)
    return None, findings


def _faults_in_faces(data: dict[str, Any]) -> list[Finding]:
    try:
        alphabet_in(data)
    except ValidationError as error:
        return explain(error, Deck, ("deck",))
    return []


def _drop(data: Any, path: Path) -> None:
    """Take out the faulty value, or the mapping that lacks it."""
    holder: Any = None
    key: str | int = 0
    for step in path:
        if isinstance(data, dict) and step == 0:
            continue
        if not (step in data if isinstance(data, dict) else isinstance(data, list) and step in range(len(data))):
            break
        holder, key, data = data, step, data[step]
    if holder is not None:
        del holder[key]


def explain(error: ValidationError, model: type[BaseModel] | None, prefix: Path = ()) -> list[Finding]:
    details = error.errors()
    findings = [_finding(detail, model, prefix) for detail in details]
    # A misspelt key is one problem, not an unknown key and a missing one.
    guessed = {(f.path[:-1], word) for f in findings if f.at_key for word in f.message.partition("mean")[2].split("`")}
    return [
        part
        for finding, detail in zip(findings, details, strict=True)
        if detail["type"] != "missing" or (finding.path[:-1], finding.path[-1]) not in guessed
        for part in _one_by_one(finding, detail.get("ctx", {}).get("error"))
    ]


def _one_by_one(finding: Finding, cause: object) -> list[Finding]:
    if isinstance(cause, ItemFault):
        return [finding._replace(path=(*finding.path, *cause.path))]
    if not isinstance(cause, TextFaults):
        return [finding]
    subject = finding.message.removesuffix(str(cause))
    return [finding._replace(message=subject + message, within=place) for place, message in cause.faults.items()]


def _finding(detail: ErrorDetails, model: type[BaseModel] | None, prefix: Path) -> Finding:
    loc, kind, given = detail["loc"], detail["type"], detail["input"]
    path = (*prefix, *(step for step in loc if step != "[key]" and not _is_tag(step)))
    names = [step for step in path if isinstance(step, str)]
    subject = quoted(names[-1]) if names else "the variant"
    if kind == "extra_forbidden":
        advice = _advice(names[-1], _model_at(model, loc[:-1]), model is Variant)
        return Finding(path, f"unknown key {subject}{advice and ': ' + advice}", at_key=True)
    if kind == "missing":
        return Finding(path, f"{quoted(names[-2]) if names[1:] else 'the variant'} needs the key {subject}")
    if kind == "union_tag_not_found":
        shapes = listed([f"`{name}`" for name in SHAPES], "or")
        keys = [key for key in given if did_you_mean(key, ["shape"])] if isinstance(given, dict) else []
        if keys and "shape" not in keys:
            return Finding((*path, keys[0]), f"unknown key {quoted(keys[0])}: did you mean `shape`?", at_key=True)
        return Finding(path, f"{subject} needs the key `shape` ({shapes}), as in `{{shape: pyramid, rows: 7}}`")
    if kind in _NOT_A_MAPPING:
        inner = _model_at(model, loc)
        example = f", such as {listed([f'`{key}`' for key in inner.model_fields][:3], 'or')}" if inner else ""
        advice = ": put a space after the colon" if isinstance(given, str) and re.match(r"\w+:\S", given) else ""
        if path[:-1] == ("plugins",) and str(given).lower() in ("false", "no", "off"):
            advice = ": to switch an inherited plugin off, write `null`"
        return Finding(path, f"{subject} takes keys with values{example}, not {quoted(given)}{advice}")
    if kind == "value_error":
        return Finding(path, f"{subject} {detail['ctx']['error']}", at_key=loc[-1:] == ("[key]",))
    return Finding(path, f"{subject} cannot be {quoted(given)}: {detail['msg'][:1].lower()}{detail['msg'][1:]}")


def _is_tag(step: str | int) -> bool:
    return isinstance(step, str) and step[1:-1] in _TAGS and step[0] + step[-1] == "<>"


def _advice(key: str, model: type[BaseModel] | None, in_variant: bool) -> str:
    if model is None:
        return ""
    known = [*model.model_fields, *(["extends"] if model is Variant else [])]
    homes = _homes(key) if in_variant else []
    guess = did_you_mean(key, known)
    if homes and not (guess and any(name.startswith(key) or key.startswith(name) for name in known)):
        return f"it belongs {listed(homes, 'or')}"
    if ":" in key:
        return "put a space after the colon"
    return guess or (f"the keys here are {listed(f'`{name}`' for name in known)}" if known else "it takes no options")


def _homes(key: str) -> list[str]:
    homes = ["at the top level, without indentation"] if key in Variant.model_fields else []
    for name, field in Variant.model_fields.items():
        if name not in ("tableau", "reserve") and any(key in m.model_fields for m in _models_in(field.annotation)):
            homes.append(f"under `{name}`")
    shapes = [f"`{name}`" for name, shape in SHAPES.items() if key in shape.model_fields]
    return homes + ([f"in a shape ({listed(shapes, 'or')})"] if shapes else [])


def _model_at(model: type[BaseModel] | None, loc: Path) -> type[BaseModel] | None:
    for step in loc:
        if _is_tag(step):
            model = SHAPES.get(str(step)[1:-1], model if step in ("<clause>", "<face>", "<list>") else None)
        elif model and step in model.model_fields:
            model = next(_models_in(model.model_fields[str(step)].annotation), None)
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models_in(argument)

"""The JSON Schema of variant files."""

from typing import Any

from patience.spec.models import Variant
from patience.spec.shapes import SHAPES, Free


def json_schema() -> dict[str, Any]:
    """What a file may hold. A child says only what differs, so nearly every key is optional and may be null."""
    schema = Variant.model_json_schema()
    models = schema["$defs"]
    free = Free.model_json_schema()
    models |= free.pop("$defs") | {"Free": free}
    for zone in ("tableau", "reserve"):
        many, one = schema["properties"][zone]["anyOf"]
        one["oneOf"] = many["items"]["oneOf"] = [*one["oneOf"], {"$ref": "#/$defs/Free"}]
    for name, shape in SHAPES.items():
        models[shape.__name__]["properties"]["shape"] = {"enum": [name], "description": shape.__doc__}
    models["PluginShape"]["properties"]["shape"]["not"] = {"enum": list(SHAPES)}
    schema["properties"]["extends"] = {
        "type": "string",
        "description": "The game to start from: an id, or a path relative to this file.",
    }
    names = {"type": "array", "items": {"type": "string"}}
    options = {"type": "object", "additionalProperties": {"type": ["object", "null"]}}
    about = schema["properties"]["plugins"]["description"]
    schema["properties"]["plugins"] = {"anyOf": [options, names, {"type": "string"}], "description": about}
    for model in (schema, *models.values()):
        model.pop("required", None)
        model["properties"] = {key: _or_null(value) for key, value in model["properties"].items()}
    models["PluginShape"]["required"] = ["shape"]
    schema |= {
        "title": "Pairing patience variant",
        "description": "The rules of one game.",
        "anyOf": [{"required": ["extends"]}, {"required": ["tableau"]}],
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_overlapping(schema)}


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    notes: dict[str, Any] = {key: schema.pop(key) for key in ("description", "default") if key in schema}
    schema.pop("title", None)
    if not schema:
        return notes
    forms = schema["anyOf"] if list(schema) == ["anyOf"] else [schema]
    return {**notes, "anyOf": [form for form in forms if form != {"type": "null"}] + [{"type": "null"}]}


def _overlapping(schema: Any) -> Any:
    """A child's shape has no `shape` key and so fits several, which `oneOf` would refuse."""
    if isinstance(schema, dict):
        return {"anyOf" if key == "oneOf" else key: _overlapping(value) for key, value in schema.items()}
    return [_overlapping(item) for item in schema] if isinstance(schema, list) else schema

"""The JSON Schema of variant files."""

from typing import Any

from patience.spec.fields import any_spelling, spellings, text_like
from patience.spec.models import Variant
from patience.spec.shapes import SHAPES


def json_schema() -> dict[str, Any]:
    """What a file may hold. A child says only what differs, so nearly every key is optional and may be null."""
    schema = Variant.model_json_schema()
    models = schema["$defs"]
    for name, shape in SHAPES.items():
        models[shape.__name__]["properties"]["shape"] = {
            "anyOf": [{"enum": [name]}, spellings([name])],
            "description": shape.__doc__,
        }
    models["PluginShape"]["properties"]["shape"]["not"] = spellings(SHAPES)
    schema["properties"]["extends"] = {
        "type": ["string", "number"],
        "description": "The game to start from: an id, or a path relative to this file.",
    }
    switched_on = [{"type": "object"}, {"const": True}, spellings(["true", "yes", "on"])]
    options = {"type": "object", "additionalProperties": {"anyOf": switched_on}}
    names = {"type": "array", "items": {"anyOf": [{"type": "string"}, options]}}
    about = schema["properties"]["plugins"]["description"]
    schema["properties"]["plugins"] = {"anyOf": [options, names, {"type": "string"}], "description": about}
    for where, model in {"#": schema, **{f"#/$defs/{name}": model for name, model in models.items()}}.items():
        model.pop("required", None)
        model["properties"] = {key: _or_null(value) for key, value in model["properties"].items()}
        # Only the standard spelling is among the `properties`, so that editors offer no other.
        model["patternProperties"] = {
            f"(?!^{key}$){_key_pattern(key)}": {"$ref": f"{where}/properties/{key}"} for key in model["properties"]
        }
    models["PluginShape"]["anyOf"] = _needs("shape")
    schema |= {
        "title": "Pairing patience variant",
        "description": "The rules of one game.",
        "anyOf": _needs("extends", "tableau"),
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_for_children(schema)}


def _key_pattern(*keys: str) -> str:
    return str(text_like(any_spelling(keys))["pattern"])


def _needs(*keys: str) -> list[dict[str, Any]]:
    """One of the keys, in any spelling: then not all names differ from them."""
    respelt = {"not": {"propertyNames": {"not": {"pattern": _key_pattern(*keys)}}}}
    return [*({"required": [key]} for key in keys), respelt]


def _or_null(schema: dict[str, Any]) -> dict[str, Any]:
    notes: dict[str, Any] = {key: schema.pop(key) for key in ("description", "default") if key in schema}
    schema.pop("title", None)
    if not schema:
        return notes
    forms = schema["anyOf"] if list(schema) == ["anyOf"] else [schema]
    return {**notes, "anyOf": [form for form in forms if form != {"type": "null"}] + [{"type": "null"}]}


def _for_children(schema: Any) -> Any:
    """A child's shape has no `shape` key and so fits several, which `oneOf` would refuse. Its null removes an entry."""
    if not isinstance(schema, dict):
        return [_for_children(item) for item in schema] if isinstance(schema, list) else schema
    schema = {"anyOf" if key == "oneOf" else key: _for_children(value) for key, value in schema.items()}
    if isinstance(entry := schema.get("additionalProperties"), dict):
        schema["additionalProperties"] = _or_null(entry)
    return schema

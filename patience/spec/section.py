"""The base of every model of the variant format."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator
from yaml.representer import Representer, SafeRepresenter

from patience.common.frozen import FrozenDict, FrozenList

# PyYAML goes by exact type, so a host's `yaml.safe_dump` would refuse a section's data.
for _representer in (SafeRepresenter, Representer):
    _representer.add_representer(FrozenDict, SafeRepresenter.represent_dict)
    _representer.add_representer(FrozenList, SafeRepresenter.represent_list)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _nulls_mean_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}

    def changed(self, *keys: str) -> list[str]:
        """Those of the keys (by default, all) whose values are not the default."""
        fields = type(self).model_fields
        return [key for key in keys or fields if getattr(self, key) != fields[key].default]

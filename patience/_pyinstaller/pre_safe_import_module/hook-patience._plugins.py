"""An editable install keeps the shipped plugins outside the package, where PyInstaller would not look."""

from typing import Any

from patience import _plugins


def pre_safe_import_module(api: Any) -> None:
    for folder in _plugins.__path__[1:]:
        api.append_package_path(folder)

"""The shipped plugins. A wheel holds them here; a checkout keeps them in `plugins/`, beside the package."""

from pathlib import Path

_package = Path(__file__).parent.parent
if not (_package / "_variants").is_dir():
    __path__.append(str(_package.parent / "plugins"))

"""Compiles the core when the package is built. With no compiler, or `PATIENCE_PURE=1`, it is pure Python."""

import os
import runpy
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CORE = "patience/core"


class CompileCore(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if os.environ.get("PATIENCE_PURE") == "1":
            return
        # By path, as importing `patience` would need its dependencies.
        recipe = runpy.run_path(str(Path(self.root, CORE, "build.py")))
        in_checkout = recipe["LIBRARY"]
        library = in_checkout if version == "editable" else Path(self.scratch.name, in_checkout.name)
        try:
            recipe["build"](library)
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(f"The core was not compiled, so the Python search will serve: {error}")
            return
        if version != "editable":
            build_data["force_include"][str(library)] = f"{CORE}/{library.name}"
            build_data.update(pure_python=False, tag=f"py3-none-{recipe['platform_tag']()}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()

"""Gathers the page, Pyodide and the wheels in one folder of static files.

npm install pyodide
python examples/browser/build.py node_modules/pyodide site
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PAGE = ("index.html", "page.js", "table.py")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")


def pip(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", *arguments]
    subprocess.run(command, check=True, env=os.environ | {"PATIENCE_PURE": "1"})


def gather_wheels(folder: Path, python: str, abi: str) -> None:
    needs = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    # Only the command line, worker processes and the core use these.
    needs = [need for need in needs if not need.startswith(("rich", "typer", "psutil", "cffi"))]
    (yaml,) = [need for need in needs if need.startswith("PyYAML")]
    needs.remove(yaml)
    pip("wheel", "--no-deps", "--wheel-dir", folder, PROJECT)
    target = ["--platform", f"pyemscripten_{abi}_wasm32", "--python-version", python]
    pip("download", "--only-binary", ":all:", *target, "--dest", folder, *needs)

    # PyYAML publishes no wheel for Pyodide, but any of its wheels works without the extension.
    with tempfile.TemporaryDirectory() as scratch:
        pip("download", "--only-binary", ":all:", "--dest", scratch, yaml)
        (wheel,) = Path(scratch).iterdir()
        with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(folder / "pyyaml.zip", "w") as pure:
            for entry in whole.infolist():
                if not entry.filename.endswith((".so", ".pyd")):
                    pure.writestr(entry, whole.read(entry))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pyodide", type=Path, help="a folder that holds Pyodide 314 or later")
    parser.add_argument("site", type=Path, help="the folder to make")
    given = parser.parse_args()
    if missing := [name for name in PYODIDE if not (given.pyodide / name).is_file()]:
        parser.error(f"{given.pyodide} is not Pyodide 314 or later: it has no {missing[0]}")
    if given.site.exists():
        parser.error(f"{given.site} exists: remove it, or name a new folder")

    for source, names, folder in ((HERE, PAGE, given.site), (given.pyodide, PYODIDE, given.site / "pyodide")):
        folder.mkdir(parents=True)
        for name in names:
            shutil.copy(source / name, folder)
    shutil.copy(PROJECT / "patience/runtime/built/table.js", given.site)
    runtime = json.loads((given.pyodide / "pyodide-lock.json").read_bytes())["info"]
    wheels = given.site / "wheels"
    gather_wheels(wheels, runtime["python"], runtime["abi_version"])
    names_of_wheels = sorted(wheel.name for wheel in wheels.iterdir())
    (wheels / "index.json").write_text(json.dumps(names_of_wheels, indent=2))
    print(f"To try it: python -m http.server --bind 127.0.0.1 --directory {given.site}")


if __name__ == "__main__":
    main()

"""Writes patience/runtime/built/. With `--check` it writes nothing, and fails if a file is older than its sources.

The WebAssembly core is compiled only when the C has changed, and needs clang and lld. Compilers differ, so what is
compared is a digest of the sources and flags.
"""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

from patience.core import build
from patience.runtime import BUILT
from patience.runtime.header import public_constants, structs

FLAGS = (
    *build.FLAGS,
    *("--target=wasm32", "-ffreestanding", "-fbuiltin", "-nostdlib", "-mbulk-memory", "-msign-ext"),
    *("-mnontrapping-fptoint", f"-DRULES_VERSION={build.rules_version()}u"),
    "-Wl,--no-entry,--export-dynamic,--export=__heap_base,--strip-all,--stack-first,-z,stack-size=1048576",
)


def sources_digest() -> str:
    texts = [file.read_text(encoding="utf-8") for file in sorted(build.SOURCE.rglob("*.[ch]"))]
    return hashlib.sha256(json.dumps([FLAGS, texts]).encode()).hexdigest()


def is_current(name: str, text: str) -> bool:
    return (BUILT / name).exists() and (BUILT / name).read_text(encoding="utf-8") == text


def main(checking: bool) -> int:
    header = json.dumps({"constants": public_constants(), "structs": structs()}, indent=1)
    for name, text in {"core.sha256": sources_digest() + "\n", "header.json": header + "\n"}.items():
        if is_current(name, text):
            continue
        if checking:
            print(f"{name} is older than the C: run `make bundle`", file=sys.stderr)
            return 1
        if name == "core.sha256":
            subprocess.run(["clang", *FLAGS, "-o", BUILT / "core.wasm", *build.units()], check=True)
            (BUILT / "core.wasm").chmod(0o644)
        (BUILT / name).write_text(text, encoding="utf-8")
    return subprocess.run(["node", "bundle.js", *sys.argv[1:]], cwd=Path(__file__).parent).returncode


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))

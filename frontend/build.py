"""Writes patience/runtime/built/. With `--check` it writes nothing, and fails if a file is older than its sources.

The WebAssembly core is compiled only when the C has changed, and needs clang, lld and binaryen. Compilers differ, so
what is compared is a digest of the sources and flags.
"""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from patience.core import build
from patience.runtime import BUILT
from patience.runtime.header import public_constants, structs

FLAGS = (
    *build.FLAGS,
    *("--target=wasm32", "-ffreestanding", "-fbuiltin", "-nostdlib", "-mbulk-memory", "-msign-ext"),
    *("-mnontrapping-fptoint", "-fno-unroll-loops", f"-DRULES_VERSION={build.rules_version()}u"),
)
LINKING = "-Wl,--no-entry,--export=__heap_base,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576"
# A page must load it, so units are built for size, but for the searches that most games use.
FOR_SIZE = ("-Oz", "-Dalways_inline=")
FOR_SPEED = {
    **dict.fromkeys(("narrow.c", "sets_narrow.c", "rollouts.c", "portfolio.c"), ("-O2", "-Dinline=")),
    "sets_wide.c": ("-Os", "-Dalways_inline="),
}
# The lowest memory is the far end of the stack, which is never reached.
SHRINKING = (
    *("-Os", "--converge", "--low-memory-unused", "--zero-filled-memory"),
    *("--enable-bulk-memory", "--enable-sign-ext", "--enable-nontrapping-float-to-int"),
)


def calls() -> list[str]:
    """The functions that JavaScript uses. The linker drops the rest."""
    scripts = "".join(file.read_text(encoding="utf-8") for file in Path(__file__).with_name("runtime").glob("*.js"))
    return sorted(set(re.findall(r"\bcalls\.(pt_\w+)", scripts)))


def compile_core() -> None:
    with tempfile.TemporaryDirectory() as folder:
        objects = {unit: Path(folder, f"{number}.o") for number, unit in enumerate(build.units())}
        for unit, object in objects.items():
            flags = (*FLAGS, *FOR_SPEED.get(unit.name, FOR_SIZE))
            subprocess.run(["clang", *flags, "-c", "-o", object, unit], check=True)
        exports = [f"-Wl,--export={name}" for name in calls()]
        # At any other level, clang would hand the module to wasm-opt itself, with the wrong flags.
        linker = ["clang", *FLAGS, "-O0", LINKING, *exports]
        subprocess.run([*linker, "-o", BUILT / "core.wasm", *objects.values()], check=True)
    subprocess.run(["wasm-opt", *SHRINKING, BUILT / "core.wasm", "-o", BUILT / "core.wasm"], check=True)
    (BUILT / "core.wasm").chmod(0o644)


def sources_digest() -> str:
    texts = [file.read_text(encoding="utf-8") for file in sorted(build.SOURCE.rglob("*.[ch]"))]
    inputs = [FLAGS, LINKING, FOR_SPEED, FOR_SIZE, SHRINKING, calls(), texts]
    return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()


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
            compile_core()
        (BUILT / name).write_text(text, encoding="utf-8")
    return subprocess.run(["node", "bundle.js", *sys.argv[1:]], cwd=Path(__file__).parent).returncode


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))

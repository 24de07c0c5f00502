"""Compiles the core: `python build.py [LIBRARY [FLAG...]]`. The package's build runs it too."""

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
LIBRARY = SOURCE.parent / ("libcore.dll" if os.name == "nt" else "libcore.so")
# Fused multiplication would make rollouts differ from one processor to another.
FLAGS = ("-std=c11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off")
WINDOWS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu", "win32": "x86-windows-gnu"}
OLDEST_MACOS = "11.0"


def platform_tag() -> str:
    """Where a library built here runs, as a wheel's name says it."""
    mac = f"macosx-{OLDEST_MACOS}-{platform.machine()}"
    return (mac if sys.platform == "darwin" else sysconfig.get_platform()).replace("-", "_").replace(".", "_")


def build(library: Path, *flags: str, target: str | None = WINDOWS.get(sysconfig.get_platform())) -> None:
    """With `$CC`; or for a `target`, such as `aarch64-macos`, with the `ziglang` package and no C library."""
    if target:
        compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target, "-s", "-nostdlib", "-ffreestanding"]
        compiler += ["-fno-stack-protector"]
    else:
        compiler = shlex.split(os.environ.get("CC") or "cc")
        compiler += [f"-mmacosx-version-min={OLDEST_MACOS}"] * (sys.platform == "darwin")
    counting = ["-mpopcnt"] * (target or platform.machine()).startswith(("x86_64", "amd64"))
    flags += (f"-DHEADER_DIGEST={zlib.crc32((SOURCE / 'core.h').read_bytes())}",)
    units = sorted(unit.name for unit in SOURCE.glob("*.c") if target or unit.name != "freestanding.c")
    subprocess.run([*compiler, *FLAGS, *counting, *flags, "-o", library.resolve(), *units], cwd=SOURCE, check=True)


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]) if sys.argv[1:] else LIBRARY, *sys.argv[2:])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The solver's core was not compiled: {error}")

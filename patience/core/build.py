"""Compiles the core: `python build.py [LIBRARY [FLAG...]]`. The package's build runs it too, by its path."""

import os
import platform
import re
import shlex
import subprocess
import sys
import sysconfig
import zlib
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "src"
LIBRARY = SOURCE.parent / ("libcore.dll" if os.name == "nt" else "libcore.so")
# Fused multiplication would make rollouts differ from one processor to another.
FLAGS = ("-std=c11", "-O2", "-fvisibility=hidden", "-ffp-contract=off")
WINDOWS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu", "win32": "x86-windows-gnu"}
OLDEST_MACOS = "11.0"


def declarations() -> str:
    """The two headers that Python shares with the core, without their comments and their lines for the compiler."""
    text = "".join((SOURCE / name).read_text(encoding="utf-8") for name in ("patience.h", "rules/rules.h"))
    text = re.sub(r"(?s)/\*.*?\*/|#ifdef __cplusplus.*?#endif", " ", text)
    return " ".join(re.sub(r"(?m)^#.*|\bPT_API\b", "", text).split())


def rules_version() -> int:
    return zlib.crc32(declarations().encode())


def units() -> list[Path]:
    return sorted(SOURCE.rglob("*.c"))


def platform_tag() -> str:
    """Where a library built here runs, as a wheel's name says it."""
    mac = f"macosx-{OLDEST_MACOS}-{platform.machine()}"
    return (mac if sys.platform == "darwin" else sysconfig.get_platform()).replace("-", "_").replace(".", "_")


def build(library: Path, *flags: str, target: str | None = WINDOWS.get(sysconfig.get_platform())) -> None:
    """With `$CC`; or for a `target`, such as `aarch64-macos`, with the `ziglang` package."""
    if target:
        compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target, "-s"]
    else:
        compiler = shlex.split(os.environ.get("CC") or "cc")
        if sys.platform == "darwin":
            compiler.append(f"-mmacosx-version-min={OLDEST_MACOS}")
    flags = (*FLAGS, "-shared", "-fPIC", f"-DRULES_VERSION={rules_version()}u", *flags)
    subprocess.run([*compiler, *flags, "-o", library, *units()], check=True)


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]) if sys.argv[1:] else LIBRARY, *sys.argv[2:])
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The core was not compiled: {error}")

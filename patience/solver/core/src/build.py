"""Compiles the core: `python build.py`. The package's build runs it too."""

import os
import platform
import shlex
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).parent
UNITS = ("portfolio.c", "rollouts.c", "narrow.c", "wide.c", "piles.c")
# Fused multiplication would make rollouts differ from one processor to another.
FLAGS = ("-std=c11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off")


def build(library: Path, *flags: str) -> None:
    counting = ["-mpopcnt"] * (platform.machine().lower() in ("x86_64", "amd64"))
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.run([*compiler, *FLAGS, *counting, *flags, "-o", str(library), *UNITS], cwd=SOURCE, check=True)


if __name__ == "__main__":
    build(SOURCE.resolve().parent / "libcore.so", *sys.argv[1:])

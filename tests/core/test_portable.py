"""Other builds and other processors say just what the build that keeps step with Python does."""

import platform
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import patience
from patience.core import build
from patience.core.compiling import compiled
from patience.core.scope import why_not_compiled
from patience.engine.game import rules_of
from tests.helpers import ROOT, shipped

DRIVER = Path(__file__).with_name("transcript.c")
SAMPLE = "triangle", "tri-peaks", "monte-carlo", "double-pyramid", "elevens", "fifteens", "nestor", "butterfly"
LARGE = "{deck: {count: 4}, tableau: {shape: grid, rows: 9, columns: 9}, stock: {redeals: 2, shuffle: true, cards: 9}, "
LARGE += "match: [{same: rank, places: touching}]}"
needs_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 machine")


def transcript(folder, games, compiler, runner=()):
    files = [folder / f"{number}.rules" for number in range(len(games))]
    for file, game in zip(files, games, strict=True):
        file.write_bytes(compiled(rules_of(game)))
    subprocess.run([*compiler, DRIVER, "-o", folder / "transcript"], check=True)
    return subprocess.run([*runner, folder / "transcript", *files], check=True, capture_output=True, text=True).stdout


def from_source(compiler, *flags):
    return [compiler, *build.FLAGS, *flags, f"-DRULES_VERSION={build.rules_version()}u", *build.units()]


def compare(folder, games, compiler, runner=()):
    expected = transcript(folder, games, ["cc", "-Wl,--no-as-needed", build.LIBRARY])
    assert expected.count("verdict") >= 2 * len(games)
    assert transcript(folder, games, compiler, runner).splitlines() == expected.splitlines()


@needs_x86
def test_32_bit_code_with_no_builtin(tmp_path):
    if not Path("/usr/lib32/crt1.o").exists():
        pytest.skip("needs gcc-multilib")
    games = [*map(shipped, SAMPLE), patience.loads(LARGE), patience.load(ROOT / "examples" / "obstacles.yaml")]
    compare(tmp_path, games, from_source("gcc", "-m32", "-O0", "-DPT_STANDARD_C"))


@needs_x86
def test_a_processor_without_popcnt(tmp_path):
    if not shutil.which("qemu-x86_64"):
        pytest.skip("needs qemu-user")
    linked = ["cc", "-Wl,--no-as-needed", build.LIBRARY]
    compare(tmp_path, [*map(shipped, SAMPLE[:4])], linked, ["qemu-x86_64", "-cpu", "qemu64"])


@needs_x86
@pytest.mark.sweep
@pytest.mark.parametrize("compiler", [["gcc", "-m32"], ["clang", "-m32", "-DPT_STANDARD_C"], ["clang"]], ids=" ".join)
def test_every_game_under_other_compilers(compiler, tmp_path):
    games = [shipped(game.id) for game in patience.list_games() if game.origin == "shipped"]
    compare(tmp_path, [game for game in games if not why_not_compiled(rules_of(game))], from_source(*compiler))


def test_all_that_only_some_compilers_have_is_in_two_headers():
    sources = build.SOURCE.rglob("*.[ch]")
    using = {file.name for file in sources if re.search(r"\b__\w|_Pragma|#pragma", file.read_text())}
    assert using == {"patience.h", "portable.h"}
    assert "__int128" not in (build.SOURCE / "rules/portable.h").read_text()

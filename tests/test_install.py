"""The package as users get it: built, installed in a fresh environment, and run away from the checkout."""

import json
import os
import runpy
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SHIPPED, run

pytestmark = pytest.mark.sweep

RECIPE = runpy.run_path(str(ROOT / "patience/core/build.py"))
SOLVE = """
import json, patience
found = patience.solve(patience.load("triangle").deal(1))
print(json.dumps([found.solver, found.verdict, found.why]))
"""


def call(*command, cwd, input=None, **more):
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "PYTEST_ADDOPTS")} | more
    done = subprocess.run(command, cwd=cwd, env=env, input=input, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder, *requirements, **more):
    call(sys.executable, "-m", "venv", "env", cwd=folder)
    call(folder / "env/bin/pip", "install", *requirements, cwd=folder, **more)
    return folder / "env/bin"


def check_games(tools, folder, solver="kernel"):
    """Gives the reason for the choice of solver."""
    for name in ("triangle", "pyramid", "elevens"):
        assert "Moves 0" in call(tools / "patience", "play", name, cwd=folder, input="moves\n")
    assert "Moves 1" in call(tools / "patience", "play", "triangle", cwd=folder, input="draw\n")
    *found, why = json.loads(call(tools / "python", "-c", SOLVE, cwd=folder))
    assert found == [solver, "loss"]
    return why


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_one_typed_package_with_its_games(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"patience"}
    assert {"patience/py.typed", *(f"patience/_variants/{name}.yaml" for name in SHIPPED)} <= set(names)


def test_the_wheel_holds_the_core_and_serves_every_python_on_its_platform(wheel):
    assert wheel.name.endswith(f"-py3-none-{RECIPE['platform_tag']()}.whl")
    names = [name for name in zipfile.ZipFile(wheel).namelist() if "libcore" in name or name.endswith("patience.h")]
    assert sorted(names) == ["patience/core/libcore.so", "patience/core/src/patience.h"]


def test_the_wheel_plays_and_takes_a_new_plugin(wheel, tmp_path):
    tools = environment(tmp_path, wheel, "pytest")
    check_games(tools, tmp_path)
    call(tools / "patience", "new-plugin", "no-twins", cwd=tmp_path)
    call(tools / "pip", "install", "./no-twins", cwd=tmp_path)
    assert "from patience-no-twins" in call(tools / "patience", "list", "twins", cwd=tmp_path)
    assert "no-twins (patience-no-twins 0.1.0)" in call(tools / "patience", "plugins", cwd=tmp_path)
    assert "Moves 1" in call(tools / "patience", "play", "no-twins-game", cwd=tmp_path, input="draw\n")
    assert "3 passed" in call(tools / "pytest", cwd=tmp_path / "no-twins")


def test_an_install_from_a_git_url_plays(tmp_path):
    check_games(environment(tmp_path, f"git+{ROOT.as_uri()}"), tmp_path)


def test_an_install_with_no_compiler_solves_in_python_and_says_why(tmp_path):
    tools = environment(tmp_path, ROOT, CC="no-such-compiler")
    assert "no C compiler" in check_games(tools, tmp_path, "reference")
    grade = ("grade", "tri-peaks", "--seed", "1", "--plays", "20", "--json")
    plain, with_core = json.loads(call(tools / "patience", *grade, cwd=tmp_path)), json.loads(run(*grade).out)
    assert plain["ease"] == with_core["ease"] > 0


def test_a_fresh_clone_plays_and_compiles_the_core_again_when_it_changes(tmp_path):
    call("git", "clone", ROOT, "clone", cwd=tmp_path)
    clone = tmp_path / "clone"

    def play():
        assert "Moves 1" in call("make", "play", f"PYTHON={sys.executable}", cwd=clone, input="draw\n")
        return (clone / "patience/core/libcore.so").stat().st_mtime_ns

    built = play()
    check_games(clone / ".venv/bin", tmp_path)
    assert play() == built
    (clone / "patience/core/src/search/job.h").touch()
    assert play() > built


@pytest.mark.parametrize(
    "target", ["x86_64-windows-gnu", "x86-windows-gnu", "aarch64-windows-gnu", "x86_64-macos", "aarch64-macos"]
)
def test_the_core_compiles_for_other_systems(target, tmp_path):
    name, magic = ("libcore.dll", b"MZ") if "windows" in target else ("libcore.so", b"\xcf\xfa\xed\xfe")
    RECIPE["build"](tmp_path / name, "-Wall", "-Werror", target=target)
    built = (tmp_path / name).read_bytes()
    assert built.startswith(magic)
    assert b"pt_search_on" in built


@pytest.mark.parametrize(
    ("python", "resolution"), [(sys.executable, "lowest-direct"), ("3.14", "highest")], ids=["lowest", "3.14"]
)
def test_the_lowest_dependencies_and_the_newest_python_serve(python, resolution, tmp_path):
    uv, tools = (sys.executable, "-m", "uv"), tmp_path / "env/bin"
    call(*uv, "venv", "--python", python, "env", cwd=tmp_path)
    install = (*uv, "pip", "install", "--python", tools / "python")
    # Only what a project file names counts as direct.
    call(*install, "--resolution", resolution, "-r", ROOT / "pyproject.toml", cwd=tmp_path)
    call(*install, "--no-deps", ROOT, cwd=tmp_path)
    check_games(tools, tmp_path)
    call(tools / "patience", "new", "mine", cwd=tmp_path)
    for command in ("check mine.yaml", "schema", "play mine.yaml --save s.json", "review s.json", "export mine.yaml"):
        assert call(tools / "patience", *command.split(), cwd=tmp_path, input="draw\n")

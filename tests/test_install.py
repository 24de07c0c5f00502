"""The package as users get it: built, installed in a fresh environment, and run away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT, SHIPPED

pytestmark = pytest.mark.sweep


def call(*command, cwd, input=None):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, input=input, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment(folder, *requirements):
    call(sys.executable, "-m", "venv", "env", cwd=folder)
    call(folder / "env/bin/pip", "install", *requirements, cwd=folder)
    return folder / "env/bin"


def check_games(tools, folder):
    for name in ("triangle", "pyramid", "elevens"):
        assert "Moves 0" in call(tools / "patience", "play", name, cwd=folder, input="moves\n")
    assert "Moves 1" in call(tools / "patience", "play", "triangle", cwd=folder, input="draw\n")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_one_typed_package_with_its_games(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"patience"}
    assert {"patience/py.typed", *(f"patience/_variants/{name}.yaml" for name in SHIPPED)} <= set(names)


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

import json
import shutil
import subprocess

import pytest

from tests.helpers import run


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    """What `patience runtime` writes."""
    folder = tmp_path_factory.mktemp("runtime")
    assert run("runtime", folder).status == 0
    return folder


@pytest.fixture(scope="session")
def node(package):
    """Runs a module's text, which has `load`, `assert` and what is `given`, and gives what it prints."""
    if not shutil.which("node"):
        pytest.skip("needs Node")
    opening = f"""import assert from "node:assert/strict";
        import {{ readFileSync }} from "node:fs";
        import {{ load, PatienceError }} from "{(package / "patience.js").as_uri()}";
        const given = JSON.parse(readFileSync(0, "utf8"));
    """

    def run_module(text, given=None):
        command = ["node", "--input-type=module", "--eval", opening + text]
        done = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[-5000:]
        return done.stdout.strip()

    return run_module

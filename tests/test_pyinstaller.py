"""A host frozen by PyInstaller, with no option given, and run after its environment has gone."""

import json
import shutil

import pytest

import patience
from tests.helpers import ROOT, SHIPPED
from tests.test_install import call, environment

pytestmark = pytest.mark.sweep

HOST = """
import json, multiprocessing, sys
import patience

def play(name):
    session = patience.Session(patience.deal_winnable(patience.load(name), 1))
    found = patience.solve(session.state)
    for move in found.moves:
        session.play(move)
    return [found.solver, patience.Session.loads(session.dumps()).view()["status"]]

if __name__ == "__main__":
    multiprocessing.freeze_support()
    print(json.dumps({
        "games": {game.id: patience.load(game.id).id and game.origin for game in patience.list_games()},
        "played": [play(name) for name in sys.argv[1:]],
        "name": patience.load("mine.yaml").name,
        "wins": patience.win_rate(patience.load("pyramid"), 3000, player="greedy", jobs=2).wins,
    }))
"""
MINE = "name: Réussite à trois\nextends: relaxed-pyramid\nplugins: [free-cell]\n"


@pytest.mark.parametrize("how", ["wheel", "editable"])
def test_a_frozen_host_wins_with_the_core_and_plugins(how, tmp_path):
    work, away = tmp_path / "work", tmp_path / "away"
    shutil.copytree(ROOT, work / "source", ignore=shutil.ignore_patterns(".*", "libcore.*", "node_modules"))
    tools = environment(work, "pyinstaller", *["-e"] * (how == "editable"), "./source")
    call(tools / "patience", "new-plugin", "no-twins", cwd=work)
    call(tools / "pip", "install", *["-e"] * (how == "editable"), "./no-twins", cwd=work)
    (work / "host.py").write_text(HOST)
    (work / "distributed.py").write_text("")  # stands for the cluster extra
    call(tools / "pyinstaller", "host.py", "--distpath", away, cwd=work)
    packed = call(tools / "pyi-archive_viewer", "--recursive", "--brief", away / "host/host", cwd=work).split()
    shutil.rmtree(work)

    (away / "mine.yaml").write_bytes(MINE.encode("cp1252"))
    told = json.loads(call(away / "host/host", "mine.yaml", "no-twins-game", cwd=away))
    assert told["games"] == dict.fromkeys(SHIPPED, "shipped") | {"no-twins-game": "patience-no-twins 0.1.0"}
    assert told["played"] == [["kernel", "won"], ["kernel", "won"]]
    assert told["name"] == "Réussite à trois"
    assert told["wins"] == patience.win_rate(patience.load("pyramid"), 3000, player="greedy", jobs=1).wins
    assert {f"patience._plugins.{file.stem}" for file in ROOT.glob("plugins/*.py")} <= set(packed)
    assert not {"distributed", "typer", "patience.cli", "patience.web"} & set(packed)

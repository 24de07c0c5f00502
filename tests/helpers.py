"""What several test files share."""

import functools
import io
import itertools
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import patience
from patience.catalogue.variants import shipped_files
from patience.cli import main

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "tests" / "samples"
SHIPPED = [file.id for file in shipped_files()]
CODES = re.findall(r"(?m)^\| `([a-z-]+)` \|", (ROOT / "docs" / "refusals.md").read_text(encoding="utf-8"))
shipped = functools.cache(patience.load)


def laid(variant, cards, **options):
    """A deal of a shipped game, or of YAML text, that starts with these cards and goes on with the rest in order."""
    game = patience.loads(variant, **options) if ":" in variant else patience.load(variant, **options)
    deck = game.variant.deck
    rest = [rank + suit for rank in deck.ranks for suit in deck.suits] * deck.count
    for card in cards.split():
        rest.remove(card)
    return game.deal(cards=cards.split() + rest)


def table(rules, cards, stock="", **options):
    """A game under these rules whose tableau is a row of these cards, and whose stock starts with those."""
    row = f"tableau: {{shape: grid, rows: 1, columns: {len(cards.split())}}}"
    return patience.loads(f"{rules}\n{row}\ndeal: {cards} {stock}", **options).deal(0)


def played(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def texts(things):
    return " ".join(map(str, things))


def refusal(state, move):
    with pytest.raises(patience.IllegalMove) as caught:
        state.play(move)
    return str(caught.value)


def problems(text, **options):
    with pytest.raises(patience.VariantError) as caught:
        patience.loads(text, **options)
    return caught.value.problems


def wander(state, steps, seed=0):
    """The states of a random game, the first one included."""
    rng = patience.Rng(seed)
    yield state
    for _ in range(steps):
        if state.status != "playing":
            return
        yield (state := state.play(rng.choice(state.moves())))


def plugin(name="mine", **hooks):
    """A plugin class from functions: `plugin(won=...)` implements `patience_won`."""
    methods = {f"patience_{hook}": patience.hookimpl(function) for hook, function in hooks.items()}
    return type("Mine", (patience.Plugin,), {"name": name, **methods})


def triangle_with(*plugins, cards="Kc 6d 7h 7s Qc Kd 2c"):
    return laid(f"extends: triangle\nplugins: [{', '.join(p.name for p in plugins)}]", cards, plugins=plugins)


def run_python(*arguments, input="", env=None, **options):
    command = [sys.executable, *map(str, arguments)]
    data = input.encode() if isinstance(input, str) else input
    done = subprocess.run(command, input=data, capture_output=True, env=os.environ | (env or {}), **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, input=""):
    """`patience` in this process, which is far quicker than starting one."""
    out, err = io.StringIO(), io.StringIO()
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(input.encode() if isinstance(input, str) else input)))
    argv = ["patience", *map(str, arguments)]
    with mock.patch.multiple(sys, argv=argv, stdin=stdin, stdout=out, stderr=err), pytest.raises(SystemExit) as stop:
        main()
    return Ran(stop.value.code, out.getvalue(), err.getvalue())


def install_package(folder, monkeypatch, name, entry_points, files):
    """Makes a package look installed, by putting its files and metadata on the path."""
    files = files | {
        f"{name}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{name}-1.0.dist-info/entry_points.txt": entry_points,
    }
    for path, text in files.items():
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_text(text)
    monkeypatch.syspath_prepend(folder / name)


def microsoft(data):
    """Each published deal, with the moves of its shortest win: none if it cannot be won."""
    deals, lines = ((data / "microsoft" / name).read_text().splitlines() for name in ("deals.txt", "shortest.txt"))
    assert len(deals) == 1500
    return [(deal, "" if line == "-" else line) for deal, line in zip(deals, lines, strict=True)]


def install_project(project, folder, monkeypatch):
    """Stands in for `pip install -e`, which needs a package index. `test_install.py` runs the real thing."""
    about = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    groups = about["entry-points"]
    points = "".join(f"[{group}]\n{key} = {value}\n" for group in groups for key, value in groups[group].items())
    name = about["name"].replace("-", "_")
    install_package(folder, monkeypatch, name, points, {})
    monkeypatch.syspath_prepend(project)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(project), str(folder / name)]))


def point_of(view, target):
    """A point where the player can see a card (given by index) or a place (given by id)."""
    place = next((place for place in view["places"] if place["id"] == target), None)
    thing = place or view["cards"][target]
    for down, across in itertools.product((0.5, 0.1, 0.9), repeat=2):
        point = thing["x"] + across, thing["y"] + down
        found = patience.hit(view, *point)
        if target in (found.card, found.place):
            return point
    raise AssertionError(f"{target} cannot be seen")


@functools.cache
def obstacles():
    """The game at the top of docs/tokens.md."""
    return patience.loads((ROOT / "docs/tokens.md").read_text().split("```")[1].removeprefix("yaml"))

"""A level's grade stays true of its rules and cards."""

import json
import re

import pytest

import patience
from patience.levels.files import level_text
from tests.helpers import run, table

# Of 2, 3 and 4, either end wins and the 3 loses.
RUN = "match: [{apart: 1, onto: discard}]\nstock: {cards: 0}\nwin: {clear: [tableau]}\nmeta: {world: 2}"


@pytest.fixture(params=["marked", "unmarked"])
def level(request, tmp_path):
    """Older level files do not say what was graded."""
    state = table(RUN, "2c 3c 4c")
    text = level_text(state, patience.grade(state, player="random", plays=30, seed=4), "Run")
    (file := tmp_path / "run.yaml").write_text(text if request.param == "marked" else re.sub(" +graded:.*\n", "", text))
    return file


def exported(*arguments):
    return json.loads(run("export", *arguments).out)["meta"]


def test_a_grade_that_still_holds_is_exported_as_written(level):
    level.write_text(level.read_text().replace("name: Run", "name: Renamed").replace("[3, 3, 3]", "[1, 2, 3]"))
    meta = exported(level)
    assert (meta["plays"], meta["stars"], meta["world"]) == (30, [1, 2, 3], 2)


@pytest.mark.parametrize(
    ("setting", "ease", "shortest", "stars"),
    [("win.leave=1", 1, 2, [2, 2, 2]), ("deal=2c 3c 9c", 0, None, None), ("win.within=2", 0, None, None)],
)
def test_other_rules_or_cards_are_graded_again(setting, ease, shortest, stars, level):
    shown = patience.loads(run("show", level, "--set", setting, "--yaml").out).meta
    for meta in (exported(level, "--set", setting), json.loads(json.dumps(shown, default=dict))):
        assert (meta["ease"], meta.get("shortest"), meta.get("stars"), meta["world"]) == (ease, shortest, stars, 2)


def test_stars_that_the_author_changed_outlast_a_new_grade(level):
    level.write_text(level.read_text().replace(" stars: [3, 3, 3]", " stars: [1, 2, 3]"))
    meta = exported(level, "--set", "win.leave=1")
    assert (meta["stars"], meta["graded_stars"]) == ([1, 2, 3], [2, 2, 2])
    assert exported(level, "--set", "win.leave=1", "--time-limit", 0) == {"world": 2, "stars": [1, 2, 3]}


def test_an_edited_file_is_graded_again_without_running_a_player_that_it_names(level, tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit")
    text = level.read_text().replace("player: random", f"player: {tmp_path}/mine.py:play")
    level.write_text(text + "scoring: {card: 10}\n")
    meta = patience.export(patience.load(level).deal())["meta"]
    assert (meta["player"], meta["stars"]) == ("casual", [30, 30, 30])


def test_a_grade_that_cannot_be_made_again_is_left_out(level):
    assert exported(level, "--set", "deal=null", "--seed", 1) == {"world": 2}
    assert exported(level, "--set", "win.leave=1", "--time-limit", 0) == {"world": 2}
    tuned = patience.tune(level, 1, {"win.leave": [1]}, deals=2).best.to_yaml()
    assert patience.loads(tuned).meta == {"world": 2}

import subprocess
import sys

import pytest

import patience
from tests.helpers import ROOT, run

PLUGINS = """
import patience

class Mine(patience.PluginOptions):
    most: int = 1

class Typed(patience.Plugin[Mine]):
    def misspelt(self) -> None:
        self.options.mots  # type: ignore[attr-defined]

class Released(patience.Plugin):
    class Options(patience.PluginOptions):
        most: int = 1

    def __init__(self, options: patience.PluginOptions) -> None:
        super().__init__(options)
        self.most: int = self.options.most

patience.load("pyramid", plugins=[Typed, Released])
"""


class Mine(patience.PluginOptions):
    points: int = 1


class Typed(patience.Plugin[Mine]):
    name = "typed"

    @patience.hookimpl
    def patience_score(self):
        return self.options.points


class Child(Typed):
    name = "child"


@pytest.mark.parametrize("plugin", [Typed, Child])
def test_the_type_argument_is_the_options_class(plugin):
    game = patience.loads(f"{{extends: pyramid, plugins: {{{plugin.name}: {{points: 7}}}}}}", plugins=[plugin])
    session = patience.Session(game.deal(0))
    session.play("draw")
    assert (session.score, plugin.Options) == (7, Mine)


@pytest.mark.parametrize("given", [int, "Mine"])
def test_another_type_argument_is_refused(given):
    with pytest.raises(patience.PluginError, match="takes a subclass of `PluginOptions`"):

        class Wrong(patience.Plugin[given]):
            pass


@pytest.mark.sweep
def test_the_scaffold_and_both_styles_of_options_pass_strict_mypy(tmp_path, monkeypatch):
    """Strict mypy reports an `ignore` that is not needed, so the misspelt option must be caught."""
    monkeypatch.chdir(tmp_path)
    run("new-plugin", "demo")
    (tmp_path / "styles.py").write_text(PLUGINS)
    files = [str(file) for file in tmp_path.rglob("*.py")]
    assert len(files) > 2
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", *files], cwd=ROOT, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout

"""Runs the examples of the README and the docs, each page from top to bottom in an empty folder.

- A block whose first line is a comment with a file name is written to that file.
- `yaml` must load as a variant. `python` is run, as a doctest if it has `>>>`.
- `console` is run, and must print what the page shows; `...` stands for any text.
- `sh` is not run, but its `patience` commands must parse.
- `<!-- not run -->` on the line above a block exempts it.
"""

import doctest
import os
import re
import runpy
import shlex
import textwrap
from pathlib import Path

import pytest
import typer

import patience
from patience.cli import app
from patience.plugins.checking import HOOKS, hook_names
from patience.testing import check_game
from tests.helpers import ROOT, install_project, run, run_python

GENERATE = runpy.run_path(ROOT / "docs" / "generate.py")
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Reader:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.names = folder, monkeypatch, {"__name__": "__docs__"}

    def follow(self, language, text):
        file = re.match(r"# ([\w/-]+\.(?:ya?ml|py|toml|txt))\n", text)
        if file:
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(text, encoding="utf-8")
        elif language == "yaml":
            game = patience.loads(text)
            assert game.warnings == ()
            check_game(game, seeds=[1], steps=15)
        elif language in ("python", "pycon"):
            self.python(text)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                printed = self.output_of(shlex.split(command, comments=True))
                assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"$ {command}\n{printed}"
        elif language == "sh":
            for line in re.findall(r"^patience ([^|<>\n]*)", text.replace("\\\n", " "), re.MULTILINE):
                name, *arguments = shlex.split(line, comments=True)
                typer.main.get_command(app).commands[name].make_context(name, arguments)

    def python(self, text):
        if not text.startswith(">>>"):
            exec(text, self.names)
            return
        test = doctest.DocTestParser().get_doctest(text, self.names, "page", None, 0)
        assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
        self.names = test.globs

    def output_of(self, words, typed=""):
        match words:
            case ["echo", text, "|", *command]:
                return self.output_of(command, text)
            case ["patience", *arguments]:
                done = run(*arguments, input=typed)
                return done.out + done.err
            case ["cd", folder]:
                os.chdir(folder)
            case ["pip", "install", "--quiet", "-e", ".", *_]:
                install_project(Path.cwd(), self.folder, self.monkeypatch)
            case ["pytest", *arguments]:
                return run_python("-m", "pytest", *arguments).stdout
            case _:
                pytest.fail(f"cannot run `{shlex.join(words)}`: put it in an `sh` block")
        return ""


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader = Reader(tmp_path, monkeypatch)
    for exempt, language, text in BLOCK.findall(GENERATE["REGION"].sub("", page.read_text(encoding="utf-8"))):
        if not exempt:
            reader.follow(language, text)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"#]*)#?([^)"]*)', prose(page))
    targets = [(page.parent / file if file else page, anchor) for file, anchor in links]
    assert [file for file, _ in targets if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in targets if anchor and anchor not in anchors(file)] == []


def test_the_format_page_has_a_table_for_every_section():
    shown = re.findall(r"<!-- generated: keys (\w+) -->", prose(ROOT / "docs" / "format.md"))
    assert sorted(shown) == sorted(GENERATE["SECTIONS"])


def test_the_readme_lists_every_page_and_shows_the_real_triangle():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
    assert (ROOT / "variants" / "triangle.yaml").read_text() in readme


def test_the_generated_parts_are_fresh():
    files = GENERATE["files"]()
    stale = [path.name for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"
    assert set(ROOT.glob("docs/images/games/*")) <= set(files)


@pytest.mark.parametrize("hook", HOOKS)
def test_the_example_of_a_hook_conforms(hook):
    example = textwrap.indent(GENERATE["hook_parts"](hook)[1], "    ")
    names = {"patience": patience}
    exec(f"class Example(patience.Plugin):\n    name = 'example'\n{example}", names)
    assert hook_names(names["Example"]) == [hook]
    special = {"patience_shape": "thirteens\ntableau: {shape: line}", "patience_allow_gaps": "thirteens"}
    text = f"extends: {special.get(hook, 'pyramid')}\nplugins: [example]"
    check_game(patience.loads(text, plugins=[names["Example"]]), seeds=[1], steps=20)

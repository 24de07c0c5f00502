"""`check`, `new`, `import`, `new-plugin` and `schema`."""

import json
import keyword
import os
import re
from importlib import resources
from pathlib import Path
from string import Template
from typing import Annotated

import typer

import patience
from patience.catalogue.variants import SUFFIXES
from patience.cli import options
from patience.cli.terminal import say
from patience.common.words import counted, quoted, slug
from patience.errors import PatienceError
from patience.importing.variant import imported
from patience.spec.schema import json_schema
from patience.spec.writer import commented_yaml


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Variant files, or ids.")],
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Report every problem in variant files. Exits with 1 if there is an error, but not for a warning."""
    failed = False
    for file in files:
        try:
            game = patience.load(file, overrides=settings or (), plugins=plugin or ())
            patience.Session(game.deal(seed=0)).view()
        except PatienceError as error:
            say(str(error) if isinstance(error, patience.VariantError) else f"{file}:1:1: {error}")
            failed = True
            continue
        for warning in game.warnings:
            say(str(warning))
        say(f"{file}: {'playable, with ' + counted(len(game.warnings), 'warning') if game.warnings else 'ok'}")
    if failed:
        raise typer.Exit(1)


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new game's name, or the path of its file.")],
    parent: Annotated[str, typer.Option("--from", metavar="VARIANT", help="The game to copy.")] = "",
    settings: options.Settings = None,
    plugin: options.PluginFiles = None,
) -> None:
    """Write a commented variant file that already plays."""
    given = Path(name)
    title = given.stem if given.suffix.lower() in SUFFIXES else given.name
    if not slug(title).strip("-."):
        raise PatienceError(f"{quoted(name)} cannot name a game: try a word such as `my-game`")
    path = given if given.suffix.lower() in SUFFIXES else given.with_name(slug(title) + ".yaml")
    if parent:
        game = options.load_game(parent, settings, plugin)
    else:
        game = patience.loads(_template("starter.yaml"), overrides=settings or (), plugins=plugin or ())
    _refuse_to_replace(path)
    title = " ".join(word[:1].upper() + word[1:] for word in re.split(r"[\s_-]+", title))
    options.write(
        path, commented_yaml(game.variant.model_copy(update={"name": title, "aliases": (), "description": ""}))
    )
    say(f"Wrote {path}. Edit it, then try:")
    for step in ("check", "play"):
        say(f"  {options.command(step, path, plugins=plugin)}")


def import_layout(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A KMahjongg, GNOME Mahjongg or mah layout file.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Which layout, in a file of several.")] = "",
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="The variant file to write.")] = None,
) -> None:
    """Turn a Mahjong layout into a variant that extends `mahjong`, with a deck that fits it."""
    text = imported(file, name)
    if out is None:
        say(text.rstrip())
        return
    _refuse_to_replace(out)
    options.write(out, text)
    say(f"Wrote {out}. Try: {options.command('play', out, plugins=None)}")


def new_plugin(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The plugin's name, such as no-kings.")],
) -> None:
    """Write an installable plugin package, with a variant and tests."""
    folder = Path(name).parent / (plugin := slug(Path(name).name))
    if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", plugin):
        raise PatienceError(f"{quoted(name)} cannot name a plugin: use letters, digits and hyphens, as in `no-kings`")
    _refuse_to_replace(folder)
    package = "patience_" + plugin.replace("-", "_")
    title = plugin.replace("-", " ").title()
    cls = title.replace(" ", "")
    names = {"name": plugin, "package": package, "title": title, "cls": f"{cls}Rule" if keyword.iskeyword(cls) else cls}
    files = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{package}/__init__.py": "plugin.py",
        f"{package}/variants/{plugin}-game.yaml": "variant.yaml",
        f"tests/test_{package}.py": "test.py",
    }
    for file, template in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        options.write(folder / file, Template(_template(template)).substitute(names))
    steps = f"cd {options.typed(folder)}", "pip install -e . pytest", "pytest", f"patience play {plugin}-game"
    say("\n  ".join([f"Wrote {folder}. Next:", *steps]))


def schema() -> None:
    """Print the JSON Schema of variant files, for editors."""
    say(json.dumps(json_schema(), indent=2))


def _template(name: str) -> str:
    return (resources.files(__package__) / "templates" / f"{name}.txt").read_text(encoding="utf-8")


def _refuse_to_replace(path: Path) -> None:
    if os.path.lexists(path):
        raise PatienceError(f"{path} already exists: choose another name, or move it away")

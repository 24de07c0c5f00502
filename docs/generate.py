"""Rewrites the parts of the docs that come from the code. `make docs` runs it, and a test holds them fresh."""

import ast
import inspect
import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pydantic
import typer
from pydantic.fields import FieldInfo

import patience
import patience.testing
from patience.cards.card import RANKS, SUITS
from patience.cli import app
from patience.common import limits
from patience.common.files import size_in_words
from patience.core.scope import PLAYED
from patience.levels.exported import level_schema
from patience.plugins import hooks
from patience.plugins.checking import HOOKS
from patience.plugins.finding import PluginFinder
from patience.render.svg import thumbnail
from patience.spec import models, shapes, tokens
from patience.spec.faces import Face
from patience.spec.fields import ALL_ZONES, MANY
from patience.spec.schema import json_schema
from patience.spec.section import Section

DOCS = Path(__file__).parent
REGION = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def default_of(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory or field.default in (None, "", (), {}):
        return ""
    return "all" if field.default in (RANKS, SUITS) else "`" + json.dumps(field.default).replace('"', "") + "`"


def words_in(schema: Any) -> Iterator[str]:
    """The words that a key takes, leaving out ranks and suits."""
    if isinstance(schema, dict):
        yield from (word for word in schema.get("enum", ()) if not {"A", "clubs"} & {*schema["enum"]})
        for inner in (*schema.get("anyOf", ()), schema.get("items")):
            yield from words_in(inner)


def key_table(model: type[Section], skip: Iterable[str] = ()) -> str:
    schema = json_schema()["$defs"].get(model.__name__, {"properties": {}})["properties"]
    rows = []
    for key, field in model.model_fields.items():
        if key in skip:
            continue
        words = [f"`{word}`" for word in dict.fromkeys(words_in(schema.get(key)))]
        lead = "Zones:" if words and words[0].strip("`") in ALL_ZONES else "Takes"
        choices = f" {lead} {', '.join(words)}." if any(word not in field.description for word in words) else ""
        rows.append([f"`{key}`", default_of(field), field.description + choices])
    return table(["Key", "Default", "Meaning"], rows)


SECTIONS = {
    "variant": models.Variant,
    "shape": shapes.Shape,
    **shapes.SHAPES,
    "spot": shapes.FreeSpot,
    "deck": models.Deck,
    "face": Face,
    "match": models.Clause,
    "shifts": models.Shift,
    "gather": models.Gather,
    "forced": models.Forced,
    "stock": models.Stock,
    "spare": models.Spare,
    "waste": models.Waste,
    "gaps": models.Gaps,
    "win": models.Win,
    "scoring": models.Scoring,
    "token": tokens.Token,
    "then": tokens.Then,
    "add": tokens.Add,
}


def keys(section: str) -> Iterator[str]:
    yield key_table(SECTIONS[section], shapes.Shape.model_fields if section in shapes.SHAPES else ())


def limit_table() -> Iterator[str]:
    rows = {
        "A variant file": size_in_words(limits.VARIANT_BYTES),
        "Levels of nesting": f"{limits.NESTING}",
        "YAML nodes, with aliases expanded": f"{limits.NODES:,}",
        "Levels of `extends`": f"{limits.EXTENDS}",
        "Decks": f"{limits.DECKS}",
        "Cards, with `faces` or `extra`": str(limits.CARDS),
        "Different `faces`": str(limits.FACES),
        "A face's name, and its label": f"{limits.NAME_BYTES} bytes, and {limits.LABEL_CHARACTERS} characters",
        "Jokers": f"{limits.JOKERS}",
        "Different `tokens`": f"{limits.TOKEN_NAMES}",
        "Tokens at once; one with `cards` counts on each card that it could be on": f"{limits.TOKENS:,}",
        "Places, and so spots": f"{limits.PLACES}",
        "Legal moves that `match` could give in one position": f"{limits.LEGAL_MOVES:,}",
        "Different sets of ranks that `match` admits": f"{limits.RANK_GROUPS:,}",
        "Points for any one thing in `scoring`": f"{1000 * MANY:,}",
        "A layout file to import": size_in_words(limits.LAYOUT_BYTES),
        "The text of a deal": size_in_words(limits.DEAL_CHARACTERS),
        "The text of a move": f"{limits.MOVE_CHARACTERS:,} characters",
        "A save": f"{size_in_words(limits.SAVE_BYTES)} and {limits.SAVE_MOVES:,} moves",
    }
    yield table(["What", "At most"], rows.items())


def shipped_games() -> list[patience.GameInfo]:
    return [game for game in patience.list_games() if game.origin == "shipped"]


def games() -> Iterator[str]:
    def row(game: patience.GameInfo) -> list[str]:
        also = f"<br>Also: {', '.join(game.aliases)}" if game.aliases else ""
        picture = f'<img src="images/games/{game.id}.svg" alt="The layout of {game.name}">'
        return [picture, f"**{game.name}**<br>[`{game.id}`](../variants/{game.id}.yaml){also}", game.description]

    for kind, same_kind in groupby(shipped_games(), lambda game: game.kind):
        yield from (f"## {kind}", table(["Layout", "Game", "In short"], map(row, same_kind)))


def plugins() -> Iterator[str]:
    finder = PluginFinder()
    users = {game.id: patience.load(game.id).variant.plugins for game in shipped_games()}
    rows = [
        [
            f"[`{name}`](../plugins/{name.replace('-', '_')}.py)",
            finder[name].__doc__,
            ", ".join(f"`{option}`" for option in finder[name].Options.model_fields),
            ", ".join(f"`{game}`" for game in users if name in users[game]),
        ]
        for name in finder
        if finder.origin(name) == "shipped"
    ]
    yield table(["Plugin", "Rule", "Options", "Used by"], rows)


def source_of(thing: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def signature(function: ast.FunctionDef) -> str:
    """As the source writes it, which is shorter than what the annotations evaluate to."""
    arguments = re.sub(r"^(self|cls)(, )?", "", ast.unparse(function.args))
    return f"{function.name}({arguments}) -> {ast.unparse(function.returns)}".replace("=", " = ")


def hook_parts(name: str) -> tuple[str, str]:
    """A hook's manual and its example."""
    manual, _, example = inspect.getdoc(getattr(hooks, name)).partition("\n\n    ")
    return manual, textwrap.dedent("    " + example)


def hook_reference() -> Iterator[str]:
    yield inspect.getdoc(hooks).removeprefix("The hooks. ")
    rows = [
        [f"[`{name}`](#{name})", hook_parts(name)[0].split("\n")[0], "" if name in PLAYED else "yes"] for name in HOOKS
    ]
    yield table(["Hook", "Use it to", "Play hook"], rows)
    for name in HOOKS:
        manual, example = hook_parts(name)
        yield from (f"## {name}", f"`{signature(source_of(getattr(hooks, name)))}`", manual)
        yield f"```python\n{example}\n```"


TYPES = {
    "hookimpl": "The decorator that marks a plugin's method as a [hook](hooks.md).",
    "PlaceId": "A type for plugin options: the id of a place, or a spot's name, checked against the layout. In a "
    "list, a name or a zone may stand for several. Hooks that run in play find ids there.",
    "Rank": "A type for plugin options: reads `King`, `k` or `13` as `K`.",
    "Suit": "A type for plugin options: reads `hearts`, `H` or `♥` as `h`.",
}


def members(cls: type) -> Iterator[str]:
    for node in source_of(cls).body:
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            yield f"- `{ast.unparse(node).removesuffix(' = field(repr=False)')}`"
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            marks = [ast.unparse(mark).removeprefix("cached_") for mark in node.decorator_list]
            owner = f"{cls.__name__}." if {"classmethod", "staticmethod"} & {*marks} else ""
            head = f"{node.name}: {ast.unparse(node.returns)}" if "property" in marks else owner + signature(node)
            yield f"- `{head}`<br>{' '.join((ast.get_docstring(node) or '').split())}".removesuffix("<br>")


def entry(name: str, thing: Any) -> Iterator[str]:
    yield f"### {name}"
    if name in TYPES:
        yield TYPES[name]
    elif inspect.isclass(thing):
        base = thing.__base__.__name__
        yield inspect.cleandoc(thing.__doc__) + (f" A kind of `{base}`." if base in patience.__all__ else "")
        yield "\n".join(members(thing))
    else:
        yield from (f"`{signature(source_of(thing))}`", inspect.getdoc(thing))


def api() -> Iterator[str]:
    names = {name: getattr(patience, name) for name in patience.__all__}
    names["testing.check_game"] = patience.testing.check_game
    topics = {
        "Loading": ("catalogue",),
        "Games, states and moves": ("engine.game", "engine.status", "engine.move", "rules.drawing", "cards.card"),
        "Sessions": ("session",),
        "Drawing and wording": ("render",),
        "Solving and win rates": ("solver", "survey"),
        "Level design": ("levels",),
        "Errors": ("errors", "engine.notation"),
        "Writing plugins": ("",),
    }
    for title, modules in topics.items():
        yield f"## {title}"
        for module in modules:
            home = f"patience.{module}" if module else ""
            for name in [name for name, thing in names.items() if thing.__module__.startswith(home)]:
                yield from entry(name, names.pop(name))


def level() -> Iterator[str]:
    def kind(schema: Any) -> str:
        if "$ref" in schema:
            return f"[{(name := schema['$ref'].rpartition('/')[2])}](#{name.lower()})"
        if "anyOf" in schema:
            return " or ".join(map(kind, schema["anyOf"]))
        return f"list of {kind(schema['items'])}" if "items" in schema else schema.get("type", "any")

    schema = level_schema()
    for part in (schema, *schema["$defs"].values()):
        rows = [
            [f"`{key}`", kind(own), " ".join(own["description"].split())] for key, own in part["properties"].items()
        ]
        yield from (f"## {part['title']}", part["description"], table(["Key", "Type", "Meaning"], rows))


def commands() -> Iterator[str]:
    def row(option: Any) -> list[str]:
        flags = [flag for flag in (*option.opts, *option.secondary_opts) if flag.startswith("-")]
        default = f" Default: `{option.default}`." if option.default not in (None, False, "") else ""
        return [f"`{' '.join(filter(None, [', '.join(flags), option.metavar]))}`", (option.help or "") + default]

    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"## patience {name}", inspect.cleandoc(command.help))
        if command.params:
            yield table(["Argument", "Meaning"], map(row, command.params))


PARTS = {part.__name__: part for part in (keys, limit_table, games, plugins, hook_reference, api, level, commands)}


def filled(region: re.Match[str]) -> str:
    part, *arguments = region[2].split()
    return region[1] + "\n" + "\n\n".join(filter(None, PARTS[part](*arguments))) + "\n\n" + region[3]


def files() -> dict[Path, str]:
    """What each file with a generated part should hold."""
    pages = {path: path.read_text(encoding="utf-8") for path in DOCS.glob("*.md")}
    return {
        **{path: REGION.sub(filled, text) for path, text in pages.items() if REGION.search(text)},
        **{DOCS / "images" / "games" / f"{game.id}.svg": thumbnail(patience.load(game.id)) for game in shipped_games()},
        DOCS / "level.schema.json": json.dumps(level_schema(), indent=2) + "\n",
        DOCS / "view.schema.json": json.dumps(pydantic.TypeAdapter(patience.View).json_schema(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

"""`load` and `loads`."""

import os
from pathlib import Path

from patience.catalogue.building import build_game
from patience.catalogue.variants import find_by_name, find_parent, is_path, is_shipped, source_at
from patience.common.files import StrPath, decode
from patience.common.words import printable, quoted, slug
from patience.engine.game import Game
from patience.errors import Problem, VariantError
from patience.plugins.finding import PluginFinder, Plugins
from patience.spec.inherit import Overrides, Source, override, read_variant, resolve
from patience.spec.tree import Mark


def load(variant: StrPath, *, overrides: Overrides = (), plugins: Plugins = ()) -> Game:
    """A game by id, alias or path.

    `overrides` changes keys, as in `{"stock.redeals": 2}`. `plugins` holds plugin classes, or paths of Python files
    with them: they become available, and the variant's `plugins:` switches them on.
    """
    path = path_of(variant)
    return game_from(path.stem, source_at(path), overrides, plugins)


def loads(text: str | bytes, *, overrides: Overrides = (), plugins: Plugins = ()) -> Game:
    """A game from YAML text, which may extend another by id but reads no file that it names."""
    if not isinstance(text, str | bytes):
        raise Mark("<text>").error(f"`loads` takes YAML text, not a {type(text).__name__}: for a file, use `load`")
    return game_from("", Source(decode(text), "<text>"), overrides, plugins)


def path_of(variant: StrPath) -> Path:
    if not isinstance(variant, str | os.PathLike):
        raise Mark("<name>").error(f"a game is named by an id, an alias or a path, not {quoted(variant)}")
    if is_path(variant):
        return Path(variant)
    try:
        return find_by_name(str(variant).strip(), Mark(quoted(variant).strip("`")), Path())
    except VariantError:
        if os.path.isfile(variant):  # noqa: PTH113 (unlike Path.is_file, it does not fail on a very long name)
            return Path(variant)
        raise


def game_from(id: str, source: Source, overrides: Overrides, plugins: Plugins) -> Game:
    problems: list[Problem] = []
    sources = [source]

    def ours(plugin: str) -> bool:
        return any(plugin in (read_variant(s, []).data().get("plugins") or ()) for s in sources if is_shipped(s))

    try:
        tree = override(resolve(sources, find_parent, problems), overrides or (), problems)
    except VariantError as error:
        raise VariantError([*problems, *error.problems]) from None
    name = tree.child("name")
    id = id or (slug(name.value) if name and isinstance(name.value, str) else "") or "variant"
    return build_game(printable(id), tree, PluginFinder(plugins or (), ours), problems)

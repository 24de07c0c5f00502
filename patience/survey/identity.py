"""Digests of all that decides a figure, so that it is never taken for that of other rules or other code."""

import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from patience.common.release import VERSION
from patience.engine.game import Game, rules_of
from patience.plugins.files import file_of
from patience.plugins.refereeing import plugins_of
from patience.spec.models import overruling
from patience.spec.spelling import OWN_KEYS
from patience.survey.own import OwnPlayer
from patience.survey.plays import Who
from patience.survey.tally import counter


def run_id(game: Game, player: Who, seed: int, node_limit: int | None, *more: str, cards: str = "") -> str:
    """Keys at their defaults are left out, so that new keys change nothing."""
    rules = game.variant.model_dump(mode="json", exclude_defaults=True, exclude={*OWN_KEYS})
    for shape in [*rules.get("tableau", ()), *rules.get("reserve", ())]:
        if "spots" in shape:  # stored checkpoints have a spot's 2.0 as 2
            shape["spots"] = json.loads(re.sub(r"(?<=\d)\.0\b", "", json.dumps(shape["spots"])))
    if cards:
        rules["deal"] = cards
    plugins = [type(plugin) for plugin in plugins_of(game).caller.plugins]
    sources = [hashlib.sha256(file.source).hexdigest() for file in map(file_of, plugins) if file]
    asked: list[Any] = [rules, sources, str(player), seed, node_limit if player == "solver" else None]
    asked += overruling(game.variant)
    asked += [str(cls.version) for cls in plugins if not file_of(cls) and not cls.__module__.startswith("patience.")]
    # What the solver proves holds in any release, but for how a plugin's points and wins meet a goal of points.
    if player != "solver":
        asked.append(counter(game, player))
    elif plugins and rules_of(game).goal.score is not None:
        asked.append(VERSION)
    asked += [part for part in more if part not in sources]
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:24]


def code_of(game: Game, player: Who = "solver") -> list[str]:
    """A digest of each file in the packages of a user's plugins and player, and of the user's that those import."""
    modules = [cls.__module__ for plugin in plugins_of(game).caller.plugins for cls in type(plugin).__mro__]
    if isinstance(player, OwnPlayer):
        modules.append(player.module)
    own = {name.partition(".")[0] for name in modules}
    waiting, seen, digests = set(own), {"patience", "__main__", *sys.stdlib_module_names}, set()
    while waiting := waiting - seen:
        seen.add(name := waiting.pop())
        module = sys.modules.get(name)
        file = getattr(module, "__file__", None) or ""
        if name not in own and "-packages" in file:  # a library
            continue
        inside = [path for folder in getattr(module, "__path__", ()) for path in Path(folder).rglob("*.py")]
        for source in map(Path.read_bytes, filter(Path.is_file, [Path(file), *inside])):
            digests.add(hashlib.sha256(source).hexdigest())
            imports = re.findall(r"(?m)^ *(?:from|import) .*", source.decode("latin-1"))
            waiting.update(re.findall(r"\w+", " ".join(imports)))
    return sorted(digests)

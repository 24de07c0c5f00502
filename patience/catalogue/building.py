"""From a variant's data to a game: validating it, making its plugins, compiling and checking it."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from patience.engine.dealing import opening
from patience.engine.game import Game, GameSource
from patience.engine.legal import meets_goal
from patience.errors import Problem, VariantError
from patience.plugins.base import Plugin
from patience.plugins.calling import Caller
from patience.plugins.checking import make_plugins, resolved_options, unknown_places
from patience.plugins.compiling import PluginAdditions
from patience.plugins.files import PluginReference, from_reference, reference_to
from patience.plugins.refereeing import PluginReferee
from patience.rules.checks import conflicts, unwinnable
from patience.rules.compile import compile_rules
from patience.rules.idle import idle_options
from patience.rules.ruleset import Ruleset
from patience.spec.frozen import frozen
from patience.spec.models import PluginShape, Variant
from patience.spec.spelling import TEXT_KEYS
from patience.spec.tree import Finding, Node
from patience.spec.validate import validate
from patience.spec.writer import variant_data


def build_game(id: str, tree: Node, available: Mapping[str, type[Plugin]], problems: Iterable[Problem] = ()) -> Game:
    """The game, or an error with `problems` and all else that is wrong with the tree."""
    data = tree.data()
    variant, findings = validate(data)
    named = data.get("plugins")
    named = {name: own for name, own in named.items() if isinstance(own, dict)} if isinstance(named, dict) else {}
    caller = Caller(make_plugins(named, available, findings))
    rules = _checked_rules(variant, caller, named, findings) if variant else None
    found = sorted(dict.fromkeys([*problems, *map(tree.locate, findings)]), key=lambda p: (p.file, p.line, p.column))
    if variant is None or rules is None or not all(problem.warning for problem in found):
        raise VariantError(problem for problem in found if not problem.warning)
    options = {plugin.name: resolved_options(plugin, named[plugin.name]) for plugin in caller.plugins}
    return _game(id, variant.model_copy(update={"plugins": frozen(options)}), tuple(found), rules, caller)


def _checked_rules(variant: Variant, caller: Caller, named: dict[str, Any], findings: list[Finding]) -> Ruleset | None:
    """Adds to `findings`. Where those already hold faults, checks that rest on the faulty parts are left out."""
    faulty = {finding.path[0] for finding in findings if finding.path}
    findings += conflicts(variant)
    needs_plugin = any(isinstance(shape, PluginShape) for shape in (*variant.tableau, *variant.reserve))
    if "deck" in faulty or ("plugins" in faulty and needs_plugin):
        return None
    if rules := compile_rules(variant, PluginAdditions(caller), findings):
        findings += unknown_places(caller.plugins, named, rules.layout.ids)
        if not faulty:
            findings += [*unwinnable(variant, rules, meets_goal(rules, opening(rules))), *idle_options(variant, rules)]
    return rules


def _game(id: str, variant: Variant, warnings: tuple[Problem, ...], rules: Ruleset, caller: Caller) -> Game:
    data = variant_data(variant)
    build = partial(_rebuilt, id, data, warnings, [reference_to(type(plugin)) for plugin in caller.plugins])
    own = {key: value for key, value in data.items() if key not in TEXT_KEYS}
    own["stock"] = own["stock"] | {"deal_to": variant.deal_to}
    # A save may give `3.0` back as `3`.
    plain = json.loads(json.dumps(own), parse_float=lambda text: int(n) if (n := float(text)).is_integer() else n)
    referee = PluginReferee(caller)
    referee.game = Game(GameSource(id, variant, warnings, json.dumps(plain, sort_keys=True), build), rules, referee)
    return referee.game


def _rebuilt(id: str, data: dict[str, Any], warnings: tuple[Problem, ...], plugins: list[PluginReference]) -> Game:
    caller = Caller(make_plugins(data["plugins"], {cls.name: cls for cls in map(from_reference, plugins)}, []))
    variant = Variant.model_validate(data)
    rules = compile_rules(variant, PluginAdditions(caller), [])
    assert rules
    return _game(id, variant, warnings, rules, caller)

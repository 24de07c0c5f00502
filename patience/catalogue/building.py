"""From a variant's data to a game: validating it, making its plugins, compiling and checking it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial, reduce
from typing import Any

from patience.cards.alphabet import PLAYING_CARDS, reading_by
from patience.common.numbers import json_number
from patience.engine.dealing import opening
from patience.engine.game import Game, GameSource
from patience.engine.pack import Pack
from patience.engine.tally import meets_goal
from patience.errors import Problem, VariantError
from patience.plugins.base import Plugin
from patience.plugins.calling import Caller
from patience.plugins.checking import make_plugins, resolve_places, resolved_options, unknown_places
from patience.plugins.compiling import PluginAdditions
from patience.plugins.files import PluginReference, from_reference, reference_to
from patience.plugins.refereeing import PluginReferee
from patience.rules.checks import conflicts, unwinnable
from patience.rules.compile import compile_rules
from patience.rules.complete import Whole, complete
from patience.rules.deal import flattened, made_up_suits
from patience.rules.idle import idle_options
from patience.rules.ruleset import Ruleset
from patience.rules.token_checks import token_findings
from patience.spec.deck import RIVALS, repeated_cards
from patience.spec.models import Variant, as_built
from patience.spec.shapes import PluginShape
from patience.spec.spelling import OWN_KEYS
from patience.spec.tree import Finding, Node, Path
from patience.spec.validate import validate
from patience.spec.writer import variant_data


def build_game(id: str, tree: Node, available: Mapping[str, type[Plugin]], problems: Iterable[Problem] = ()) -> Game:
    """The game, or an error with `problems` and all else that is wrong with the tree."""
    data = tree.data()
    variant, findings = validate(data)
    named = data.get("plugins")
    named = {name: own for name, own in named.items() if isinstance(own, dict)} if isinstance(named, dict) else {}
    with reading_by(variant.deck.alphabet() if variant else PLAYING_CARDS):
        caller = Caller(make_plugins(named, available, findings))
        compiled = _checked_rules(variant, caller, named, findings) if variant else None
    if compiled:
        findings += repeated_cards(data)
    if compiled and tree.mark.file != "save":  # which holds the cards that were dealt, suits and all
        findings += made_up_suits(compiled[0].variant.deal, compiled[1])
    found = sorted(dict.fromkeys([*problems, *map(tree.locate, findings)]), key=lambda p: (p.file, p.line, p.column))
    if variant is None or compiled is None or not all(problem.warning for problem in found):
        raise VariantError(problem for problem in found if not problem.warning)
    variant = variant.model_copy(update={"deal": flattened(variant.deal, compiled[1])})
    with reading_by(variant.deck.alphabet()):
        options = {plugin.name: resolved_options(plugin, named[plugin.name]) for plugin in caller.plugins}
        resolve_places(caller.plugins, named, compiled[1].layout)
    return _game(id, as_built(variant, options, compiled[0].overruling), tuple(found), *compiled, caller)


def _checked_rules(
    variant: Variant, caller: Caller, named: dict[str, Any], findings: list[Finding]
) -> tuple[Whole, Ruleset] | None:
    """Adds to `findings`. Where those already hold faults, checks that rest on the faulty parts are left out."""
    faulty = {finding.path[0] for finding in findings if finding.path}
    needs_plugin = any(isinstance(shape, PluginShape) for shape in (*variant.tableau, *variant.reserve))
    plugins = PluginAdditions(caller)
    whole = None if "deck" in faulty or ("plugins" in faulty and needs_plugin) else complete(variant, plugins, findings)
    found = list(conflicts(whole.variant if whole else variant))
    rules = compile_rules(whole, plugins, found) if whole else None
    if whole and rules:
        strays = list(unknown_places(caller.plugins, named, rules.layout))
        findings += strays
        # A plugin that passes such an option on as a key would have the same slip reported again.
        slipped = {stray.path[1] for stray in strays}
        keys = [path for path, plugin in whole.supplied.items() if plugin in slipped]
        found = [finding for finding in found if not any(_bears_on(finding, path) for path in keys)]
        if not faulty and not any(finding.path[0] in ("win", "shifts", "tokens") for finding in found):
            won = meets_goal(Pack(rules, PluginReferee(caller), rules.deck.contents), opening(rules))
            found += [
                *unwinnable(whole.variant, rules, won),
                *idle_options(whole.variant, rules),
                *token_findings(rules),
            ]
    if faulty & {"tableau", "reserve", "stock", "waste", "plugins"}:  # so some places or cards may be missing
        found = [finding for finding in found if finding.path[0] not in ("deal", "win", "shifts", "tokens")]
    findings += _at_their_source(found, whole.supplied if whole else {})
    return (whole, rules) if whole and rules else None


def _bears_on(finding: Finding, supplied: Path) -> bool:
    key = supplied[:2] if supplied[0] == "tokens" else supplied  # a token's keys are judged together
    return finding.path[: len(key)] == key


def _at_their_source(findings: list[Finding], supplied: Mapping[Path, str]) -> Iterator[Finding]:
    """A fault in a key that a plugin added is shown at its name, or for a token at any option of that name.

    Of the warnings, only a token's is the author's to act on.
    """
    for finding in findings:
        plugins = [name for path, name in supplied.items() if _bears_on(finding, path)]
        token = finding.path[1:2] if finding.path[:1] == ("tokens",) else ()
        if not plugins:
            yield finding
        elif token or not finding.warning:
            message = f"in the rules that plugin `{plugins[-1]}` adds: {finding.message}"
            option = [re.sub(r"-[0-9]+$", "", str(name)) for name in token]
            yield Finding(("plugins", plugins[-1], *option), message, finding.warning, at_key=True)


def _game(
    id: str, variant: Variant, warnings: tuple[Problem, ...], whole: Whole, rules: Ruleset, caller: Caller
) -> Game:
    data = variant_data(variant)
    # Spelt out, a default would pass for the file's own value, and overrule the plugin's when a save is opened.
    rivals = [("deck", rival) for key, own in RIVALS.items() if ("deck", key) in whole.supplied for rival in own]
    for *sections, key in [*whole.supplied, *rivals]:
        holder = reduce(lambda outer, inner: outer.get(str(inner)) or {}, sections, data)
        if isinstance(holder, dict):
            holder.pop(str(key), None)
    build = partial(_rebuilt, id, data, warnings, [reference_to(type(plugin)) for plugin in caller.plugins])
    own = {key: value for key, value in data.items() if key not in OWN_KEYS}
    own["stock"] = own["stock"] | {"deal_to": whole.variant.deal_to}
    plain = json.loads(json.dumps(own), parse_float=json_number)
    referee = PluginReferee(caller)
    referee.game = Game(
        GameSource(id, variant, warnings, data, json.dumps(plain, sort_keys=True), build), rules, referee
    )
    return referee.game


def _rebuilt(id: str, data: dict[str, Any], warnings: tuple[Problem, ...], plugins: list[PluginReference]) -> Game:
    variant = Variant.model_validate(data)
    with reading_by(variant.deck.alphabet()):
        caller = Caller(make_plugins(data["plugins"], {cls.name: cls for cls in map(from_reference, plugins)}, []))
        additions = PluginAdditions(caller)
        whole = complete(variant, additions, [])
        rules = compile_rules(whole, additions, []) if whole else None
        assert whole
        assert rules
        resolve_places(caller.plugins, data["plugins"], rules.layout)
    return _game(id, as_built(variant, variant.plugins, whole.overruling), warnings, whole, rules, caller)

"""Variant -> Rules, or the reasons why not."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb
from typing import Any

from pydantic import ValidationError

from patience.common import limits
from patience.common.words import printable
from patience.engine.checks import conflicts, idle_options, unwinnable
from patience.engine.clauses import RankGroup, TooManyGroups, rank_groups, ways_in_deck
from patience.engine.layout import Pile, build_layout
from patience.engine.matching import Matching
from patience.engine.plugins import Hook, Hooks, make_plugins, unknown_places
from patience.engine.rules import Rules
from patience.plugin import Plugin
from patience.spec.frozen import frozen
from patience.spec.models import Clause, PluginShape, Variant
from patience.spec.tree import Finding


def compile_rules(
    variant: Variant | None, data: dict[str, Any], available: Mapping[str, type[Plugin]], findings: list[Finding]
) -> Rules | None:
    """Adds to `findings`. Where those already hold faults, checks that rest on the faulty parts are left out."""
    named = data.get("plugins")
    named = {name: own for name, own in named.items() if isinstance(own, dict)} if isinstance(named, dict) else {}
    plugins = make_plugins(named, available, findings)
    if variant is None:
        return None
    faulty = {finding.path[0] for finding in findings if finding.path}
    findings += conflicts(variant)
    needs_plugin = any(isinstance(shape, PluginShape) for shape in (*variant.tableau, *variant.reserve))
    if "deck" in faulty or ("plugins" in faulty and needs_plugin):
        return None
    hooks = Hooks(plugins)
    piles = build_layout(variant, hooks, findings)
    if piles is None:
        return None
    findings += unknown_places(plugins, named, [pile.place.id for pile in piles])
    most = _most_free(piles, variant.stock.open)
    clauses = _clauses(variant, hooks, most, findings)
    if clauses is None:
        return None
    options = {plugin.name: _resolved(plugin, named[plugin.name]) for plugin in hooks.plugins}
    variant = variant.model_copy(update={"plugins": frozen(options)})
    rules = Rules(variant, piles, Matching(variant, clauses, piles, hooks.match, most), hooks)
    if not faulty:
        findings += [*unwinnable(rules), *idle_options(rules)]
    return rules


def _resolved(plugin: Plugin, given: dict[str, Any]) -> dict[str, Any]:
    """The options with their defaults spelt out, so that a save keeps its meaning if a default changes."""
    try:
        options: dict[str, Any] = plugin.options.model_dump(mode="json", by_alias=True)
        return options if plugin.Options.model_validate(options) == plugin.options else given
    except (ValueError, TypeError):
        return given


def _most_free(piles: Sequence[Pile], open_stock: bool) -> int:
    """No more cards than this are ever free at once: each chain of covers has only one free card."""
    continued: set[int] = set()
    for pile in piles:
        if not pile.free_when_any:
            continued.update([cover for cover in pile.covers if cover not in continued][:1])
    tops = sum(pile.matches + pile.bottom_free for pile in piles if pile.place.zone not in ("stock", "discard"))
    return max(2, tops + open_stock - len(continued))


def _clauses(
    variant: Variant, hooks: Hooks, most: int, findings: list[Finding]
) -> list[tuple[Clause, set[RankGroup]]] | None:
    clauses = list(variant.match)
    for hook in hooks.groups:
        for group in hook.items(object) or ():
            try:
                clauses.append(Clause.model_validate({"group": group if isinstance(group, list | tuple) else None}))
            except ValidationError:
                raise hook.wrong(group, 'groups of ranks, as in `[("Q", "K")]`') from None
    compiled: list[tuple[Clause, set[RankGroup]]] = []
    ways: Counter[int] = Counter()
    listed = 0
    for number, clause in enumerate(clauses):
        try:
            groups = rank_groups(clause, variant.deck, most)
        except TooManyGroups:
            groups = set()
            listed = limits.RANK_GROUPS + 1
        listed += len(groups)
        ways += ways_in_deck(clause, groups, variant.deck, most)
        at_once = sum(min(count, comb(most, size)) for size, count in ways.items())
        if listed > limits.RANK_GROUPS or at_once > limits.LEGAL_MOVES:
            message = (
                f"these matches go past the limit of {limits.LEGAL_MOVES:,} legal moves in one position, or of "
                f"{limits.RANK_GROUPS:,} sets of ranks: allow a smaller `size` or fewer `ranks`"
            )
            findings.append(Finding(("match", number), message))
            return None
        compiled.append((clause, groups))
    return compiled


def sentences_of(hooks: Hooks) -> dict[str, tuple[str, ...]]:
    """What each plugin says of its rules."""
    said = {plugin.name: (f"The plugin `{plugin.name}` adds rules of its own.",) for plugin in hooks.plugins}
    return said | {hook.plugin.name: _sentences(hook) for hook in hooks.describe}


def _sentences(hook: Hook) -> tuple[str, ...]:
    answer = hook.call()
    answer = [answer] if isinstance(answer, str) else [] if answer is None else answer
    if not isinstance(answer, list | tuple) or not all(isinstance(sentence, str) for sentence in answer):
        raise hook.wrong(answer, "a sentence, a list of sentences, or None")
    return tuple(map(printable, answer))

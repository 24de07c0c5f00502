"""The plugins' answers while a game is compiled."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from copy import deepcopy
from graphlib import CycleError
from typing import Any

from pydantic import ValidationError

from patience.cards.alphabet import Alphabet, in_force
from patience.common.numbers import plain
from patience.common.words import printable
from patience.errors import PluginError, VariantError
from patience.plugins.base import PluginOptions
from patience.plugins.calling import BadAnswer, Caller, Method, items, wrong
from patience.rules.additions import Sentence
from patience.rules.shapes import Cell, Spot, depths
from patience.spec.moves import Clause
from patience.spec.spelling import has_faces, respell
from patience.spec.tree import Finding, Mark, Path, tree_of
from patience.spec.validate import explain

# Keys are put into words with the file's own, and the other hooks change no rule.
_NEED_NO_WORDS = {"patience_rules", "patience_places", "patience_marks", "patience_counters", "patience_advise"}


class PluginAdditions:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.implementers = {hook: tuple(m.plugin.name for m in methods) for hook, methods in caller.methods.items()}

    def spots(self, name: str, options: dict[str, Any], path: Path, findings: list[Finding]) -> Sequence[Spot] | None:
        answers = []
        for method in self.caller.methods["patience_shape"]:
            try:
                spots = method.ask(_spots, name=name, options=deepcopy(options))
            except PluginError as error:
                if not isinstance(error.__cause__, ValidationError):
                    raise
                findings += explain(error.__cause__, _options_model(method, error.__cause__.title), path)
                return None
            if spots:
                answers.append((method, spots))
        if len(answers) > 1:
            raise answers[-1][0].fault(f"plugin `{answers[0][0].plugin.name}` lays out the shape `{name}` too")
        return answers[0][1] if answers else None

    def rules(self, places: tuple[str, ...]) -> list[tuple[str, dict[str, Any]]]:
        answers = self.caller.ask("patience_rules", _keys, places=places)
        return [(method.plugin.name, keys) for method, keys in answers]

    def cells(self, first: int) -> list[Cell]:
        cells: list[Cell] = []
        for method, own in self.caller.ask("patience_places", lambda answer: items(answer, Cell, "a list of Cell")):
            method.plugin.places = tuple(f"r{first + len(cells) + number}" for number in range(len(own)))
            cells += own
        return cells

    def clauses(self) -> list[Clause]:
        return [clause for _, own in self.caller.ask("patience_groups", _clauses) for clause in own]

    def forbids(self, alphabet: Alphabet, faces: tuple[int, ...]) -> str | None:
        return self.caller.objector("patience_match", cards=tuple([alphabet.cards[face] for face in faces]))

    def sentences(self) -> list[Sentence]:
        said = {m.plugin.name: m.ask(_sentences) or [] for m in self.caller.methods["patience_describe"]}
        sentences = []
        for plugin in self.caller.plugins:
            hooks = tuple(hook for hook, own in self.implementers.items() if plugin.name in own)
            if plugin.name in said:
                sentences += [Sentence(text, hooks) for text in said[plugin.name]]
            elif not _NEED_NO_WORDS.issuperset(hooks):
                sentences.append(Sentence(f"The plugin `{plugin.name}` adds rules of its own.", hooks))
        return sentences


def _in_plain_numbers(spot: Spot) -> Spot:
    covers = plain(spot.covered_by)
    if isinstance(covers, tuple | list):
        covers = tuple(map(plain, covers))
    numbers = {key: plain(getattr(spot, key)) for key in ("x", "y", "angle", "cards")}
    return dataclasses.replace(spot, covered_by=covers, **numbers)


def _spots(answer: object) -> list[Spot]:
    spots = list(map(_in_plain_numbers, items(answer, Spot, "a list of Spot", in_order=True)))
    if not spots:
        raise BadAnswer("a shape needs at least one spot")
    for number, spot in enumerate(spots):
        if not all(isinstance(at, int | float) and math.isfinite(at) for at in (spot.x, spot.y, spot.angle)):
            raise BadAnswer(f"spot {number} needs numbers for `x`, `y` and `angle`")
        if not isinstance(spot.cards, int) or spot.cards < 0:
            raise BadAnswer(f"spot {number} needs a whole number, 0 or more, for `cards`")
        covers = spot.covered_by
        if not isinstance(covers, tuple | list) or not all(isinstance(n, int) and 0 <= n < len(spots) for n in covers):
            raise BadAnswer(f"spot {number} has `covered_by={covers!r}`, but needs numbers of this shape's spots")
    try:
        depths([spot.covered_by for spot in spots])
    except CycleError:
        raise BadAnswer("the spots cover one another in a circle, so some could never be free") from None
    return spots


def _options_model(method: Method, title: str) -> type[PluginOptions] | None:
    """The model that refused a shape's keys, so that a misspelt one gets a suggestion."""
    for scope in (vars(type(method.plugin)), getattr(method.function, "__globals__", {})):
        found = scope.get(title)
        if isinstance(found, type) and issubclass(found, PluginOptions):
            return found
    return None


def _keys(answer: object) -> dict[str, Any]:
    if not isinstance(answer, Mapping):
        raise wrong(answer, "a mapping of variant keys, or None")
    try:
        tree = tree_of(answer, Mark("patience_rules"))
        keys: dict[str, Any] = respell(tree, [], (), in_force().playing and not has_faces(tree)).data()
    except VariantError as error:
        raise BadAnswer(error.problems[0].message) from None
    return keys


def _clauses(answer: object) -> list[Clause]:
    clauses = []
    for group in items(answer, object, "a list of groups"):
        try:
            clauses.append(Clause.model_validate({"group": items(group, object, "")}))
        except (ValidationError, BadAnswer):
            raise wrong(group, 'groups of ranks, as in `[("Q", "K")]`') from None
    return clauses


def _sentences(answer: object) -> list[str]:
    sentences = items([answer] if isinstance(answer, str) else answer, str, "a sentence, a list of sentences")
    return list(map(printable, sentences))

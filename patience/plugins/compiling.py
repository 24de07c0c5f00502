"""The plugins' answers while a game is compiled."""

import math
from collections.abc import Sequence
from copy import deepcopy
from graphlib import CycleError

from pydantic import ValidationError

from patience.cards.card import card_of
from patience.common.words import did_you_mean, listed, printable, quoted
from patience.errors import PluginError
from patience.plugins.base import PluginOptions
from patience.plugins.calling import BadAnswer, Caller, Method, items, wrong
from patience.rules.additions import Sentence
from patience.rules.shapes import Cell, Spot, depths
from patience.spec.models import SHAPES, Clause, Shape
from patience.spec.tree import Finding, Path
from patience.spec.validate import explain


class PluginAdditions:
    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.implementers = {hook: tuple(m.plugin.name for m in methods) for hook, methods in caller.methods.items()}

    def spots(self, shape: Shape, path: Path, findings: list[Finding]) -> Sequence[Spot] | None:
        answers = []
        for method in self.caller.methods["patience_shape"]:
            try:
                spots = method.ask(_spots, name=shape.shape, options=deepcopy(shape.model_extra or {}))
            except PluginError as error:
                if not isinstance(error.__cause__, ValidationError):
                    raise
                findings += explain(error.__cause__, _options_model(method, error.__cause__.title), path)
                return None
            if spots:
                answers.append((method, spots))
        if not answers:
            shapes = listed(f"`{name}`" for name in SHAPES)
            advice = (
                did_you_mean(shape.shape, SHAPES) or f"there are {shapes}; for another, name its plugin in `plugins`"
            )
            findings.append(Finding((*path, "shape"), f"unknown shape {quoted(shape.shape)}: {advice}"))
            return None
        if len(answers) > 1:
            raise answers[-1][0].fault(f"plugin `{answers[0][0].plugin.name}` lays out the shape `{shape.shape}` too")
        return answers[0][1]

    def cells(self, first: int) -> list[Cell]:
        cells: list[Cell] = []
        for method, own in self.caller.ask_each(
            "patience_places", lambda answer: items(answer, Cell, "a list of Cell")
        ):
            method.plugin.places = tuple(f"r{first + len(cells) + number}" for number in range(len(own)))
            cells += own
        return cells

    def clauses(self) -> list[Clause]:
        return [clause for own in self.caller.ask("patience_groups", _clauses) for clause in own]

    def forbids(self, faces: tuple[int, ...]) -> str | None:
        return self.caller.objector("patience_match", cards=tuple(map(card_of, faces)))

    def sentences(self) -> list[Sentence]:
        said = {plugin.name: [f"The plugin `{plugin.name}` adds rules of its own."] for plugin in self.caller.plugins}
        said |= {
            method.plugin.name: method.ask(_sentences) or [] for method in self.caller.methods["patience_describe"]
        }
        return [
            Sentence(text, tuple(hook for hook, plugins in self.implementers.items() if name in plugins))
            for name, texts in said.items()
            for text in texts
        ]


def _spots(answer: object) -> list[Spot]:
    spots = items(answer, Spot, "a list of Spot", in_order=True)
    if not spots:
        raise BadAnswer("a shape needs at least one spot")
    for number, spot in enumerate(spots):
        if not all(isinstance(at, int | float) and math.isfinite(at) for at in (spot.x, spot.y)):
            raise BadAnswer(f"spot {number} needs numbers for `x` and `y`")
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

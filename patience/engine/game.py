"""A variant, compiled and ready to deal."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from patience.cards.card import Card
from patience.cards.rng import fresh_seed
from patience.cards.text import read_deal
from patience.common.words import quoted
from patience.engine.compile import compile_rules, sentences_of
from patience.engine.dealing import opening, shuffled
from patience.engine.layout import Place
from patience.engine.position import Pack
from patience.engine.rules import Rules
from patience.engine.state import State
from patience.errors import DealError, PatienceError, Problem, VariantError
from patience.plugin import Plugin
from patience.plugin_files import PluginReference, from_reference, reference_to
from patience.spec.models import Variant
from patience.spec.spelling import TEXT_KEYS
from patience.spec.tree import Node
from patience.spec.validate import validate
from patience.spec.writer import variant_data


class Game:
    """A set of rules, from `patience.load()` or `patience.loads()`. It never changes, so threads can share it.

    Games are equal when their resolved rules and plugin options are, whatever they are called.
    """

    __slots__ = ("_derived", "_id", "_key", "_opening", "_places", "_rules", "_sentences", "_warnings")

    def __init__(self, id: str, rules: Rules, warnings: tuple[Problem, ...]) -> None:
        self._id, self._rules, self._warnings = id, rules, warnings
        self._places = tuple(pile.place for pile in rules.piles if rules.has_stock or pile.place.id != "stock")
        self._opening = opening(rules)
        self._sentences = sentences_of(rules.hooks)
        data = {key: value for key, value in variant_data(rules.variant).items() if key not in TEXT_KEYS}
        data["stock"]["deal_to"] = rules.variant.deal_to
        self._key = json.dumps(data, sort_keys=True)
        self._derived: dict[str, Any] = {}  # tables that later layers work out from the rules, once

    @property
    def id(self) -> str:
        """The stem of its file, such as `relaxed-pyramid`."""
        return self._id

    @property
    def name(self) -> str:
        """Its title, or its id if it has none."""
        return self._rules.variant.name or self._id

    @property
    def variant(self) -> Variant:
        """The resolved rules, to be read: `game.variant.stock.redeals`. Attributes are the keys of a variant file."""
        return self._rules.variant

    @property
    def places(self) -> tuple[Place, ...]:
        """The tableau and the reserve in deal order, then the stock and wastes if it has them, then the discard."""
        return self._places

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """What `patience check` would warn of."""
        return self._warnings

    def deal(self, seed: int | None = None, *, cards: str | Iterable[Card | str] | None = None) -> State:
        """The opening position: for a seed, for cards in deal order (as text or a sequence), or else at random."""
        if cards is None:
            faces = shuffled(self, fresh_seed() if seed is None else seed)
        elif seed is None:
            faces = read_deal(cards, self._rules.deck)
        else:
            raise DealError("give a seed or the cards, not both")
        return State(self, Pack(faces), self._opening)

    def _shown(self, place: str) -> int | None:
        """The number of the pile, if it is one of `places`."""
        return self._rules.numbers.get(place) if self._rules.has_stock or place != "stock" else None

    def _number(self, place: str) -> int:
        try:
            return self._rules.numbers[place]
        except (KeyError, TypeError):
            raise PatienceError(f"{quoted(place)} is not the id of a place in {self.name}") from None

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<Game {self._id}>"

    def __reduce__(self) -> tuple[Any, ...]:
        plugins = [reference_to(type(plugin)) for plugin in self._rules.hooks.plugins]
        return _rebuilt, (self._id, variant_data(self.variant), plugins, self._warnings)

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self


def build_game(id: str, tree: Node, plugins: Mapping[str, type[Plugin]], problems: Iterable[Problem] = ()) -> Game:
    """The game, or an error with `problems` and all else that is wrong with the tree."""
    data = tree.data()
    variant, findings = validate(data)
    rules = compile_rules(variant, data, plugins, findings)
    found = sorted(dict.fromkeys([*problems, *map(tree.locate, findings)]), key=lambda p: (p.file, p.line, p.column))
    if rules is None or not all(problem.warning for problem in found):
        raise VariantError(problem for problem in found if not problem.warning)
    return Game(id, rules, tuple(found))


def _rebuilt(id: str, data: dict[str, Any], plugins: list[PluginReference], warnings: tuple[Problem, ...]) -> Game:
    classes = {cls.name: cls for cls in map(from_reference, plugins)}
    rules = compile_rules(Variant.model_validate(data), data, classes, [])
    assert rules
    return Game(id, rules, warnings)

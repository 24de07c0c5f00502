"""A variant's text as the layout editor reads and changes it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pydantic import ValidationError

import patience
from patience.catalogue.building import build_game
from patience.catalogue.variants import find_parent
from patience.common import limits
from patience.common.words import slug
from patience.engine.game import rules_of
from patience.plugins.calling import Caller
from patience.plugins.checking import make_plugins
from patience.plugins.compiling import PluginAdditions
from patience.plugins.finding import PluginFinder, Plugins
from patience.rules.compile import compile_rules
from patience.rules.complete import complete
from patience.rules.ruleset import Ruleset
from patience.spec.editing import ABSENT, own_keys, value_at, with_items, with_keys
from patience.spec.fields import as_list, place_word, split_words
from patience.spec.inherit import Source, override, resolve
from patience.spec.models import Variant
from patience.spec.shapes import SHAPES, Free
from patience.spec.tree import Finding, Path
from patience.spec.validate import explain

Keys = dict[str, Any]
Shape = tuple[str, int]  # a zone, and which of its shapes
_LARGEST_DECK = {"count": limits.DECKS, "jokers": limits.JOKERS}


def words_in(value: Any) -> list[str]:
    """Of a key that takes one word or several."""
    return [] if value is None else [str(word).strip() for word in split_words(value)]


class Draft:
    """It need not be a whole game, so a layout can be edited while the rules refuse it, as for too many cards."""

    def __init__(self, source: Source, settings: Sequence[str] = (), plugins: Plugins = ()) -> None:
        self._source, self._settings, self._plugins = source, settings, plugins
        self.text, self.finder = source.text, PluginFinder(plugins)
        self._tree = override(resolve([source], find_parent, []), settings, [])
        self.data: Keys = self._tree.data()
        self.shapes: dict[Shape, Keys] = {
            (zone, number): shape
            for zone in ("tableau", "reserve")
            for number, shape in enumerate(as_list(self.data.get(zone)))
            if isinstance(shape, dict)
        }

    @cached_property
    def game(self) -> patience.Game | None:
        try:
            return build_game("draft", self._tree, self.finder)
        except patience.VariantError:
            return None

    @cached_property
    def rules(self) -> Ruleset:
        """The game's, or else those of its shapes alone."""
        if self.game:
            return rules_of(self.game)
        shapes = {zone: self.data[zone] for zone in ("tableau", "reserve") if self.data.get(zone)}
        try:
            variant = Variant.model_validate(shapes | {"deck": _LARGEST_DECK, "match": {"alone": "K"}})
        except ValidationError as error:
            raise patience.PatienceError(explain(error, Variant)[0].message) from None
        named = {} if all(self.kind(shape) in SHAPES for shape in self.shapes) else self.plugin_options
        findings: list[Finding] = []
        plugins = PluginAdditions(Caller(make_plugins(named, self.finder, findings)))
        whole = complete(variant, plugins, findings)
        if rules := whole and compile_rules(whole, plugins, findings):
            return rules
        raise patience.PatienceError(findings[0].message)

    @property
    def plugin_options(self) -> dict[str, Keys]:
        named = self.data.get("plugins")
        return {name: own for name, own in named.items() if isinstance(own, dict)} if isinstance(named, dict) else {}

    @property
    def token_keys(self) -> dict[str, Any]:
        """Each token as it is typed, by name."""
        tokens = self.data.get("tokens")
        return tokens if isinstance(tokens, dict) else {}

    @property
    def tokens(self) -> dict[str, Keys]:
        """Those that lie on places."""
        return {name: own for name, own in self.token_keys.items() if value_at(own, ("at",))}

    def keys_of(self, token: Keys) -> list[str]:
        """The places whose cards tick it as they leave."""
        words = words_in(value_at(token, ("ticks", "gone")))
        return self.ids(at for word in words for at in words_in(self.tokens.get(word, {"at": word})["at"]))

    def cards_at(self, ids: Collection[str]) -> int:
        return sum(pile.dealt for pile in self.rules.layout.piles if pile.id in ids)

    def kind(self, shape: Shape) -> str:
        if shape not in self.shapes:
            raise patience.PatienceError(f"the {shape[0]} has no shape {shape[1] + 1}")
        return slug(str(self.shapes[shape].get("shape") or ""))

    def free(self, shape: Shape) -> Free:
        if self.kind(shape) != "free":
            raise patience.PatienceError("only the cards of a `free` shape can be moved or named: turn this into one")
        try:
            return Free.model_validate(self.shapes[shape])
        except ValidationError as error:
            raise patience.PatienceError(explain(error, Free, shape)[0].message) from None

    def figure(self, shape: Shape) -> int:
        return [n for n, figure in enumerate(self.rules.layout.figures) if figure.zone == shape[0]][shape[1]]

    def piles(self, shape: Shape) -> list[int]:
        figure = self.figure(shape)
        return [number for number, pile in enumerate(self.rules.layout.piles) if pile.figure == figure]

    def spot_keys(self) -> Iterator[tuple[Shape, int, Keys]]:
        for shape, keys in self.shapes.items():
            for number, spot in enumerate(as_list(keys.get("spots")) if self.kind(shape) == "free" else ()):
                if isinstance(spot, dict):
                    yield shape, number, spot

    def spot_names(self) -> set[str]:
        """Unlike `names`, this needs no layout, so it can be asked halfway through an edit."""
        return {place_word(name) for *_, spot in self.spot_keys() for name in words_in(spot.get("name"))}

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """The ids that each name of a spot stands for."""
        names: dict[str, list[str]] = {}
        piles = {shape: self.piles(shape) for shape in self.shapes}
        for shape, number, spot in self.spot_keys():
            for name in words_in(spot.get("name")):
                names.setdefault(place_word(name), []).append(self.rules.layout.ids[piles[shape][number]])
        return names

    def ids(self, words: Iterable[str]) -> list[str]:
        """Of the places that these ids, zones and names stand for, in deal order."""
        wanted = {id for word in map(place_word, words) for id in self.names.get(word, [word])}
        return [pile.id for pile in self.rules.layout.piles if pile.id in wanted or pile.zone in wanted]

    def with_text(self, text: str) -> "Draft":
        return self if text == self.text else Draft(self._source._replace(text=text), self._settings, self._plugins)

    def with_values(self, changes: Mapping[Path, Any]) -> "Draft":
        """A key that is to be `ABSENT` is so, even if it is inherited."""
        text = self.text
        for path, value in changes.items():
            text = _without(text, path) if value is ABSENT else with_keys(text, {path: value})
        after = self.with_text(text)
        gone = [path for path, value in changes.items() if value is ABSENT]
        if inherited := [path for path in gone if value_at(after.data, path) is not None]:
            after = after.with_text(with_keys(text, dict.fromkeys(inherited)))
        return self._unless_overruled(after, changes)

    def with_shape_keys(self, shape: Shape, keys: Keys) -> "Draft":
        draft, path = self._owning(shape)
        return draft.with_values({(*path, key): value for key, value in keys.items()})

    def with_spots(
        self, shape: Shape, changed: Mapping[int, Keys], removed: Collection[int] = (), added: Sequence[Keys] = ()
    ) -> "Draft":
        draft, path = self._owning(shape)
        text, path = draft.text, (*path, "spots")
        if not isinstance(value_at(own_keys(text), path), list):
            text = with_keys(text, {path: list(as_list(self.shapes[shape]["spots"]))})
        return self._unless_overruled(self.with_text(with_items(text, path, changed, removed, added)), [path])

    def _owning(self, shape: Shape) -> tuple["Draft", Path]:
        """Where the shape stands in the text. Lists are not merged, so one that is inherited is written out."""
        zone, number = shape
        if isinstance(own := own_keys(self.text).get(zone), list):
            if number >= len(own):
                raise _fixed(zone)
            return self, shape
        shapes = [keys for (where, _), keys in self.shapes.items() if where == zone]
        return (self, (zone,)) if len(shapes) == 1 else (self.with_values({(zone,): shapes}), shape)

    def _unless_overruled(self, after: "Draft", paths: Iterable[Path]) -> "Draft":
        if self._settings:
            plain = Draft(self._source._replace(text=after.text)).data
            for path in paths:
                if _found(plain, path) != _found(after.data, path):
                    raise _fixed(str(path[0]))
        return after


def _found(data: Any, path: Path) -> Any:
    """A list of one shape and that shape are the same."""
    for step in path:
        if isinstance(step, int):
            data = dict(enumerate(as_list(data))).get(step)
        else:
            data = value_at(next(iter(as_list(data)), None), (step,))
    return data


def _without(text: str, path: Path) -> str:
    """A section with nothing left in it goes too, but for a plugin's, which keeps that switched on."""
    own = own_keys(text)
    while path[1:] and isinstance(section := value_at(own, path[:-1]), dict) and list(section) == [path[-1]]:
        if len(path := path[:-1]) == 2 and path[0] == "plugins":
            return with_keys(text, {path: {}})
    return text if value_at(own, path) is None else with_keys(text, {path: ABSENT})


def _fixed(key: str) -> patience.PatienceError:
    return patience.PatienceError(f"`{key}` is fixed by --set: serve the game without it")

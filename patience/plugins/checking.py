"""Checking a plugin's class, and making it with its options."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from patience.common.words import did_you_mean, listed, quoted, slug
from patience.errors import PluginError
from patience.plugins import hooks
from patience.plugins.base import Plugin, PluginOptions
from patience.plugins.files import described
from patience.rules.layout import Layout
from patience.spec.fields import place_word
from patience.spec.tree import Finding
from patience.spec.validate import explain

HOOKS = tuple(name for name in vars(hooks) if name.startswith("patience_"))


def argument_names(function: Callable[..., Any]) -> tuple[str, ...]:
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        # Evaluated, an annotation would fail on a name that is imported only for type checkers.
        return tuple(inspect.signature(function, annotation_format=Format.STRING).parameters)
    return tuple(inspect.signature(function).parameters)


def hook_names(cls: type[Plugin]) -> list[str]:
    """The hooks that a plugin implements, or an error if any of them would silently never run."""
    found = set()
    for attribute, method in inspect.getmembers(cls, inspect.isroutine):
        marks = getattr(method, "patience_impl", None)
        if marks is None and not attribute.startswith("patience_"):
            continue
        name = (marks or {}).get("specname") or attribute
        if name not in HOOKS:
            guess = did_you_mean(name if "_" in name[:10] and name[0] == "p" else f"patience_{name}", HOOKS)
            raise PluginError(cls.name, name, f"there is no such hook: {guess or 'the hooks are ' + listed(HOOKS)}")
        if marks is None:
            raise PluginError(cls.name, name, "the method lacks its decorator: put `@patience.hookimpl` above it")
        if flags := [flag for flag in ("wrapper", "hookwrapper") if marks.get(flag)]:
            raise PluginError(
                cls.name,
                name,
                f"`{flags[0]}` is not supported: to run before or after the others, use `tryfirst` or `trylast`",
            )
        offered = argument_names(getattr(hooks, name))
        taken = list(argument_names(method))
        if inspect.isfunction(inspect.getattr_static(cls, attribute)):
            if not taken or taken[0] in offered:
                raise PluginError(cls.name, name, "the method's first argument must be `self`")
            del taken[0]
        if unknown := [argument for argument in taken if argument not in offered]:
            known = listed(f"`{argument}`" for argument in offered) or "none"
            raise PluginError(cls.name, name, f"it has no argument `{unknown[0]}`: its arguments are {known}")
        found.add(name)
    if not found:
        raise PluginError(cls.name, None, "it implements no hook: mark a method with `@patience.hookimpl`")
    return [name for name in HOOKS if name in found]


def make_plugins(
    named: Mapping[str, Any], available: Mapping[str, type[Plugin]], findings: list[Finding]
) -> list[Plugin]:
    plugins = []
    for name, options in named.items():
        if name not in available:
            guess = did_you_mean(name, available)
            advice = f"{guess and guess + ' If not, '}install its package, or pass its file with `--plugin`"
            findings.append(Finding(("plugins", name), f"unknown plugin {quoted(name)}: {advice}", at_key=True))
            continue
        cls = available[name]
        if not (isinstance(cls.Options, type) and issubclass(cls.Options, PluginOptions)):
            raise PluginError(name, None, "its `Options` must be a subclass of `patience.PluginOptions`")
        try:
            plugins.append(cls(cls.Options.model_validate(options)))
            if not hasattr(plugins[-1], "options"):
                raise TypeError("__init__ must call super().__init__(options)")
        except ValidationError as error:
            findings += explain(error, cls.Options, ("plugins", name))
        except Exception as error:
            raise PluginError(name, None, f"it could not be set up: {described(error)}") from error
    return plugins


def resolved_options(plugin: Plugin, given: dict[str, Any]) -> dict[str, Any]:
    """The options with their defaults spelt out, so that a save keeps its meaning if a default changes."""
    try:
        options: dict[str, Any] = plugin.options.model_dump(mode="json", by_alias=True)
        return options if plugin.Options.model_validate(options) == plugin.options else given
    except (ValueError, TypeError):
        return given


def unknown_places(plugins: list[Plugin], named: Mapping[str, Any], layout: Layout) -> Iterator[Finding]:
    """Options are read before there is a layout, so those of type `PlaceId` need this second look."""
    for plugin in plugins:
        try:
            _with_ids(plugin, named[plugin.name], layout)
        except ValidationError as error:
            yield from explain(error, plugin.Options, ("plugins", plugin.name))


def resolve_places(plugins: list[Plugin], named: Mapping[str, Any], layout: Layout) -> None:
    """Keys take a spot's name, but in play a hook needs its id."""
    for plugin in plugins:
        options = _with_ids(plugin, named[plugin.name], layout)
        if options != plugin.Options.model_validate(named[plugin.name]):
            plugin.options = options


def _with_ids(plugin: Plugin, options: Any, layout: Layout) -> PluginOptions:
    places: dict[str, tuple[str, ...]] = {}
    for pile in layout.piles:
        for word in dict.fromkeys([pile.id, pile.zone, *map(place_word, pile.names)]):
            places[word] = (*places.get(word, ()), pile.id)
    return plugin.Options.model_validate(options, context={"places": places})


def checked_class(cls: object) -> type[Plugin]:
    if not (isinstance(cls, type) and issubclass(cls, Plugin)):
        label = getattr(cls, "name", None) or getattr(cls, "__name__", type(cls).__name__)
        raise PluginError(str(label), None, "pass a subclass of `patience.Plugin` itself, or the path of its file")
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not name or name != slug(name):
        raise PluginError(cls.__name__, None, "it needs a `name` in lower case with hyphens, such as `same-colour`")
    return cls

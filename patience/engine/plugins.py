"""One game's plugins: making them, calling them, and blaming the right one."""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import pluggy
from pydantic import ValidationError

from patience import hooks
from patience.common.words import did_you_mean, listed, quoted, slug
from patience.errors import PluginError
from patience.plugin import Plugin, PluginOptions
from patience.plugin_files import described
from patience.spec.tree import Finding
from patience.spec.validate import explain

HOOKS = tuple(name for name in vars(hooks) if name.startswith("patience_"))
_Item = TypeVar("_Item")


class Hook(NamedTuple):
    """One plugin's implementation of one hook. It is called directly, as pluggy cannot say whose call failed."""

    plugin: Plugin
    name: str
    function: Callable[..., Any]
    arguments: tuple[str, ...]

    def call(self, **given: Any) -> Any:
        try:
            answer = self.function(**{name: given[name] for name in self.arguments})
            # A generator's body runs only now, and its faults are this hook's too.
            return list(answer) if hasattr(answer, "__next__") else answer
        except PluginError:
            raise
        except RecursionError:
            raise self.fault("it never returns: does it ask for `state.moves()` or `state.status`?") from None
        except (Exception, SystemExit) as error:
            raise self.fault(described(error)) from error

    def verdict(self, **given: Any) -> bool | None:
        answer = self.call(**given)
        if answer is None or isinstance(answer, bool):
            return answer
        raise self.wrong(answer, "True, False or None")

    def items(self, kind: type[_Item], **given: Any) -> list[_Item] | None:
        answer = self.call(**given)
        if answer is None:
            return None
        if isinstance(answer, list | tuple) and all(isinstance(item, kind) for item in answer):
            return list(answer)
        raise self.wrong(answer, f"a list of {kind.__name__}, or None")

    def wrong(self, answer: object, expected: str) -> PluginError:
        return self.fault(f"it returned {reprlib.repr(answer)}, but must return {expected}")

    def fault(self, reason: str) -> PluginError:
        return PluginError(self.plugin.name, self.name, reason)


class Hooks:
    """The implementations of each hook, in order of plugin name."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self.plugins = sorted(plugins, key=lambda plugin: plugin.name)
        manager = pluggy.PluginManager("patience")
        manager.add_hookspecs(hooks)
        for plugin in self.plugins:
            hook_names(type(plugin))
            manager.register(plugin, plugin.name)

        def of(name: str) -> tuple[Hook, ...]:
            found = sorted(getattr(manager.hook, name).get_hookimpls(), key=lambda impl: impl.plugin_name)
            return tuple(
                Hook(i.plugin, name, i.function, tuple(inspect.signature(i.function).parameters)) for i in found
            )

        self.shape, self.places, self.groups = of("patience_shape"), of("patience_places"), of("patience_groups")
        self.match, self.describe = of("patience_match"), of("patience_describe")
        self.fix_deal = of("patience_fix_deal")
        self.moves, self.apply, self.allow_move = of("patience_moves"), of("patience_apply"), of("patience_allow_move")
        self.after_move, self.allow_gaps = of("patience_after_move"), of("patience_allow_gaps")
        self.won, self.score = of("patience_won"), of("patience_score")
        self.in_play = tuple(hook for name in hooks.PLAY_HOOKS for hook in of(name))


def hook_names(cls: type[Plugin]) -> list[str]:
    """The hooks that a plugin implements, or an error if any of them would silently never run."""
    found = set(_implemented(cls))
    if not found:
        raise PluginError(cls.name, None, "it implements no hook: mark a method with `@patience.hookimpl`")
    return [name for name in HOOKS if name in found]


def _implemented(cls: type[Plugin]) -> Iterator[str]:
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
        if flags := [flag for flag in ("wrapper", "hookwrapper", "tryfirst", "trylast") if marks.get(flag)]:
            raise PluginError(cls.name, name, f"`{flags[0]}` is not supported: hooks run in order of plugin name")
        offered = list(inspect.signature(getattr(hooks, name)).parameters)
        taken = list(inspect.signature(method).parameters)
        if inspect.isfunction(inspect.getattr_static(cls, attribute)):
            if not taken or taken[0] in offered:
                raise PluginError(cls.name, name, "the method's first argument must be `self`")
            del taken[0]
        if unknown := [argument for argument in taken if argument not in offered]:
            known = listed(f"`{argument}`" for argument in offered) or "none"
            raise PluginError(cls.name, name, f"it has no argument `{unknown[0]}`: its arguments are {known}")
        yield name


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


def unknown_places(plugins: list[Plugin], named: Mapping[str, Any], places: list[str]) -> Iterator[Finding]:
    """Options are read before there is a layout, so those of type `PlaceId` need this second look."""
    for plugin in plugins:
        try:
            plugin.Options.model_validate(named[plugin.name], context={"places": places})
        except ValidationError as error:
            yield from explain(error, plugin.Options, ("plugins", plugin.name))


def checked_class(cls: object) -> type[Plugin]:
    if not (isinstance(cls, type) and issubclass(cls, Plugin)):
        label = getattr(cls, "name", None) or getattr(cls, "__name__", type(cls).__name__)
        raise PluginError(str(label), None, "pass a subclass of `patience.Plugin` itself, or the path of its file")
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not name or name != slug(name):
        raise PluginError(cls.__name__, None, "it needs a `name` in lower case with hyphens, such as `same-colour`")
    return cls

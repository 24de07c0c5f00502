"""Calling one game's plugins, and blaming the right one for a fault."""

import reprlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import pluggy

from patience.errors import PluginError
from patience.plugins import hooks
from patience.plugins.base import Plugin
from patience.plugins.checking import HOOKS, argument_names, hook_names
from patience.plugins.files import described

_Answer = TypeVar("_Answer")


class BadAnswer(Exception):
    """Raised by the function that reads an answer, which does not know whose it is."""


def wrong(answer: object, expected: str) -> BadAnswer:
    return BadAnswer(f"it returned {reprlib.repr(answer)}, but must return {expected}")


def verdict(answer: object) -> bool:
    if not isinstance(answer, bool):
        raise wrong(answer, "True, False or None")
    return answer


def items(answer: object, kind: type[_Answer], expected: str, in_order: bool = False) -> list[_Answer]:
    """Any iterable. A set's order differs from run to run, so it is sorted, or refused where the order is the point."""
    is_set = isinstance(answer, set | frozenset)
    if isinstance(answer, Iterable) and not isinstance(answer, str | bytes) and not (is_set and in_order):
        found = sorted(answer, key=repr) if is_set else list(answer)
        if all(isinstance(item, kind) for item in found):
            return found
    raise wrong(answer, f"{expected}, or None")


class Method(NamedTuple):
    """One plugin's implementation of one hook."""

    plugin: Plugin
    hook: str
    function: Callable[..., Any]
    arguments: tuple[str, ...]

    def ask(self, read: Callable[[Any], _Answer], **given: Any) -> _Answer | None:
        try:
            answer = self.function(**{name: given[name] for name in self.arguments})
            # A generator's body runs only as it is read, and its faults are this hook's too.
            return None if answer is None else read(answer)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise self.blamed(error) from None if isinstance(error, BadAnswer | RecursionError) else error

    def blamed(self, error: BaseException) -> PluginError:
        if isinstance(error, RecursionError):
            return self.fault("it never returns: does it ask for `state.moves()` or `state.status`?")
        return self.fault(str(error) if isinstance(error, BadAnswer) else described(error))

    def fault(self, reason: str) -> PluginError:
        return PluginError(self.plugin.name, self.hook, reason)


class Caller:
    """pluggy calls the hooks, in order of plugin name.

    It cannot say whose answer or fault it passes on, nor hand each plugin arguments of its own. Where that is needed,
    the `methods` are asked one by one, which is sound as hooks are pure.
    """

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = sorted(plugins, key=lambda plugin: plugin.name)
        manager = pluggy.PluginManager("patience")
        manager.add_hookspecs(hooks)
        for plugin in reversed(self.plugins):  # the last registered runs first
            hook_names(type(plugin))
            manager.register(plugin, plugin.name)
        self.methods: dict[str, list[Method]] = {}
        self._through_pluggy: dict[str, pluggy.HookCaller] = {}
        for hook in HOOKS:
            caller = getattr(manager.hook, hook)
            found = {impl: argument_names(impl.function) for impl in caller.get_hookimpls()[::-1]}
            self.methods[hook] = [Method(impl.plugin, hook, impl.function, names) for impl, names in found.items()]
            # pluggy passes over an argument that is keyword-only or has a default.
            if found and all(impl.argnames == names for impl, names in found.items()):
                self._through_pluggy[hook] = caller

    def ask(self, hook: str, read: Callable[[Any], _Answer], **given: Any) -> list[_Answer]:
        """The answers that are not None, as `read` takes them."""
        if hook not in self._through_pluggy:
            return [answer for _, answer in self.ask_each(hook, read, **given)]
        try:
            return list(map(read, self._through_pluggy[hook](**given)))
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            list(self.ask_each(hook, read, **given))
            # The fault did not come again, so one of them is impure.
            names = "` or `".join(method.plugin.name for method in self.methods[hook])
            raise PluginError(names, hook, described(error)) from error

    def ask_each(self, hook: str, read: Callable[[Any], _Answer], **given: Any) -> Iterator[tuple[Method, _Answer]]:
        for method in self.methods[hook]:
            if (answer := method.ask(read, **given)) is not None:
                yield method, answer

    def objector(self, hook: str, **given: Any) -> str | None:
        """The name of the first plugin to answer False."""
        return next(
            (method.plugin.name for method, yes in list(self.ask_each(hook, verdict, **given)) if not yes), None
        )

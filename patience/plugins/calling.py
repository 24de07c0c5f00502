"""Calling one game's plugins, and blaming the right one for a fault."""

import reprlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from patience.errors import PluginError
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
        except BadAnswer as error:
            raise self.fault(str(error)) from None
        except RecursionError:
            raise self.fault("it never returns: does it ask for `state.moves()` or `state.status`?") from None
        except (Exception, SystemExit) as error:
            raise self.fault(described(error)) from error

    def fault(self, reason: str) -> PluginError:
        return PluginError(self.plugin.name, self.hook, reason)


class Caller:
    """pluggy registers and orders the hooks. They are called here, so that each answer and fault has an owner."""

    def __init__(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = sorted(plugins, key=lambda plugin: plugin.name)
        self.methods: dict[str, list[Method]] = {hook: [] for hook in HOOKS}
        if not self.plugins:
            return
        import pluggy

        manager = pluggy.PluginManager("patience")
        for plugin in self.plugins:
            hook_names(type(plugin))
            manager.register(plugin, plugin.name)
        for hook, caller in vars(manager.hook).items():
            # Left to itself, pluggy would run those marked `trylast` in the opposite order to the rest.
            called = reversed(caller.get_hookimpls())
            for own in sorted(called, key=lambda own: (own.trylast, not own.tryfirst, own.plugin_name)):
                self.methods[hook].append(Method(own.plugin, hook, own.function, argument_names(own.function)))

    def ask(self, hook: str, read: Callable[[Any], _Answer], **given: Any) -> list[tuple[Method, _Answer]]:
        """The answers that are not None, as `read` takes them."""
        answers = []
        for method in self.methods[hook]:
            if (answer := method.ask(read, **given)) is not None:
                answers.append((method, answer))
        return answers

    def objector(self, hook: str, **given: Any) -> str | None:
        """The name of the first plugin to answer False."""
        return next((method.plugin.name for method, yes in self.ask(hook, verdict, **given) if not yes), None)

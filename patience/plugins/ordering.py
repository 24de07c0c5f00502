"""pluggy's part: marking, registering and ordering hooks. A game without plugins never imports it."""

from collections.abc import Iterator, Sequence

import pluggy

from patience.plugins.base import Plugin

hookimpl = pluggy.HookimplMarker("patience")


def implementations(plugins: Sequence[Plugin]) -> Iterator[tuple[str, pluggy.HookImpl]]:
    """Each with its hook's name, in the order that they run."""
    manager = pluggy.PluginManager("patience")
    for plugin in reversed(plugins):  # the last registered runs first
        manager.register(plugin, plugin.name)
    for hook, caller in vars(manager.hook).items():
        for implementation in reversed(caller.get_hookimpls()):
            yield hook, implementation

"""Plugins by name: those passed in, those shipped and those installed."""

import importlib
import os
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib import metadata
from types import ModuleType

from patience import _plugins
from patience.common.files import StrPath
from patience.common.words import listed, slug
from patience.errors import PluginError
from patience.plugins.base import Plugin
from patience.plugins.checking import checked_class
from patience.plugins.files import described, file_of, load_plugin_file, plugins_in

Plugins = Iterable[type[Plugin] | StrPath]


@cache
def _shipped() -> dict[str, str]:
    """The module of each name."""
    return {slug(found.name): f"{_plugins.__name__}.{found.name}" for found in pkgutil.iter_modules(_plugins.__path__)}


def takes_a_shipped_name(plugin: Plugin) -> bool:
    return plugin.name in _shipped() and type(plugin).__module__ != _shipped()[plugin.name]


class PluginFinder(Mapping[str, type[Plugin]]):
    """Imports a plugin only when it is asked for, so that a broken one harms only the games that name it."""

    def __init__(self, given: Plugins = (), ours: Callable[[str], bool] = lambda name: False) -> None:
        """`ours` says whether a name means the shipped plugin, though a package has one too."""
        self._ours = ours
        self._given: dict[str, type[Plugin]] = {}
        for item in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
            found = load_plugin_file(item) if isinstance(item, str | os.PathLike) else [item]
            for cls in map(checked_class, found):
                if self._given.setdefault(cls.name, cls) is not cls:
                    raise PluginError(cls.name, None, "two different plugins of this name were passed")

    @cached_property
    def _installed(self) -> dict[str, list[metadata.EntryPoint]]:
        installed: dict[str, list[metadata.EntryPoint]] = {}
        for point in metadata.entry_points(group="patience.plugins"):
            installed.setdefault(slug(point.name), []).append(point)
        return installed

    def _is_shipped(self, name: str) -> bool:
        return name in _shipped() and (name not in self._installed or self._ours(name))

    def __contains__(self, name: object) -> bool:
        return name in self._given or name in _shipped() or name in self._installed

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self._given, *_shipped(), *self._installed}))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> type[Plugin]:
        if name in self._given:
            return self._given[name]
        points = [] if self._is_shipped(name) else self._installed[name]
        if len(points) > 1:
            raise PluginError(name, None, f"{listed(map(package_of, points))} each install a plugin of this name")
        try:
            loaded = points[0].load() if points else importlib.import_module(_shipped()[name])
        except (Exception, SystemExit) as error:
            raise PluginError(name, None, f"failed to import: {described(error)}") from error
        for cls in plugins_in(loaded) if isinstance(loaded, ModuleType) else [loaded]:
            if checked_class(cls).name == name:
                return cls
        raise PluginError(name, None, f"its entry point leads to no `patience.Plugin` whose `name` is `{name}`")

    def origin(self, name: str) -> str:
        if name in self._given:
            file = file_of(self._given[name])
            return file.path if file else "passed in"
        return "shipped" if self._is_shipped(name) else listed(map(package_of, self._installed[name]))


def package_of(point: metadata.EntryPoint) -> str:
    return f"{point.dist.name} {point.dist.version}" if point.dist else point.value

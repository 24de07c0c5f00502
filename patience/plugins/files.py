"""Plugins from a Python file, loaded so that another process can load them again."""

import hashlib
import importlib.util
import os
import sys
import threading
import traceback
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from patience.common.files import StrPath
from patience.errors import PluginError
from patience.plugins.base import Plugin

_importing = threading.RLock()


class PluginFile(NamedTuple):
    """It carries the source, since a worker on another machine may not have the file."""

    path: str
    source: bytes

    def module(self) -> ModuleType:
        name = "_patience_plugin_" + hashlib.sha256(repr(self).encode()).hexdigest()[:16]
        with _importing:
            if name not in sys.modules:
                # pydantic and dataclasses look a class's module up while the class is being made.
                module = sys.modules[name] = ModuleType(name)
                vars(module).update(__file__=self.path, _plugin_file=self)
                try:
                    exec(compile(importlib.util.decode_source(self.source), self.path, "exec"), vars(module))
                except (Exception, SystemExit) as error:
                    del sys.modules[name]
                    raise PluginError(self.path, None, f"failed to import: {described(error)}") from error
            return sys.modules[name]


PluginReference = type[Plugin] | tuple[PluginFile, str]


def load_plugin_file(path: StrPath) -> list[type[Plugin]]:
    try:
        file = PluginFile(os.path.realpath(path), Path(path).read_bytes())
    except OSError as error:
        advice = "" if Path(path).suffix else " (give the path of a .py file: names go under `plugins:` in the variant)"
        raise PluginError(str(path), None, f"cannot read the file: {error.strerror}{advice}") from None
    found = plugins_in(file.module())
    if not found:
        raise PluginError(str(path), None, "the file has no subclass of `patience.Plugin` with a `name`")
    return found


def plugins_in(module: ModuleType) -> list[type[Plugin]]:
    classes = [item for item in vars(module).values() if isinstance(item, type) and issubclass(item, Plugin)]
    return [cls for cls in dict.fromkeys(classes) if "name" in vars(cls) and cls.__module__.startswith(module.__name__)]


def file_of(cls: type[Plugin]) -> PluginFile | None:
    return getattr(sys.modules.get(cls.__module__), "_plugin_file", None)


def reference_to(cls: type[Plugin]) -> PluginReference:
    file = file_of(cls)
    return (file, cls.name) if file else cls


def from_reference(reference: PluginReference) -> type[Plugin]:
    if isinstance(reference, type):
        return reference
    file, name = reference
    return next(cls for cls in plugins_in(file.module()) if cls.name == name)


def _is_the_authors(file: Path) -> bool:
    ours = Path(__file__).parents[1]
    machinery = file.is_relative_to(ours) or file.name[:1] == "<"
    return file.is_relative_to(ours / "_plugins") or file.name == "<string>" or not machinery


def described(error: BaseException) -> str:
    """An exception in a line, with the last place in the author's own code that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_the_authors(Path(frame.filename))]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}"

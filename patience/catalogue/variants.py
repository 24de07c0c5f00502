"""Variant files by id, alias or path: those shipped, and those of installed packages."""

import importlib.util
import os
import re
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from patience.common import limits
from patience.common.files import FileProblem, StrPath, read_text
from patience.common.words import did_you_mean, listed, quoted, slug
from patience.errors import VariantError
from patience.plugins.finding import package_of
from patience.spec.inherit import Source, read_variant
from patience.spec.tree import Mark

SUFFIXES = (".yaml", ".yml")


class VariantFile(NamedTuple):
    path: Path
    origin: str

    @property
    def id(self) -> str:
        return self.path.stem

    def names(self) -> set[str]:
        """Its id, name and aliases, each in the form that they are compared in."""
        try:
            tree = read_variant(source_at(self.path), []).data()
        except VariantError:
            tree = {}
        aliases = tree.get("aliases")
        names = [self.id, tree.get("name"), *(aliases if isinstance(aliases, list) else [aliases])]
        return {folded(name) for name in names if isinstance(name, str)} - {""}

    def mentions(self, name: str) -> bool:
        """A quick test that spares parsing every file to find one alias."""
        try:
            return name in folded(self.id + source_at(self.path).text)
        except VariantError:
            return False


def folded(name: str) -> str:
    """`Tut's Tomb` and `tuts-tomb` are one name."""
    return re.sub(r"[\W_]+", "", name.casefold())


def _shipped_folder() -> Path:
    package = Path(__file__).parent.parent
    packed = package / "_variants"
    return packed if packed.is_dir() else package.parent / "variants"


def shipped_files() -> list[VariantFile]:
    return _files_in(_shipped_folder(), "shipped")


def installed_files(faults: list[str] | None = None) -> list[VariantFile]:
    files = []
    for point in sorted(metadata.entry_points(group="patience.variants"), key=package_of):
        folders = [folder for folder in folders_of(point.module) if folder.is_dir()]
        if not folders and faults is not None:
            faults.append(f"{package_of(point)} names `{point.module}` for its variants, but has no such package")
        files += [file for folder in folders for file in _files_in(folder, package_of(point))]
    return list(dict.fromkeys(files))


def folders_of(module: str) -> list[Path]:
    """Found without importing it, so that listing games runs no package's code."""
    top, *inner = module.split(".")
    try:
        spec = importlib.util.find_spec(top)
    except (ImportError, ValueError):
        return []
    return [Path(root, *inner) for root in (spec and spec.submodule_search_locations) or ()]


def _files_in(folder: Path, origin: str) -> list[VariantFile]:
    return [VariantFile(path, origin) for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES]


def is_path(name: StrPath) -> bool:
    return not isinstance(name, str) or name.lower().endswith(SUFFIXES) or "/" in name or os.sep in name


def source_at(path: StrPath, mark: Mark | None = None) -> Source:
    encoding = "utf-8" if Path(path).parent == _shipped_folder() else None
    try:
        return Source(read_text(path, limits.VARIANT_BYTES, encoding), str(path), os.path.realpath(path))
    except FileProblem as problem:
        raise (mark or Mark(str(path))).error(f"{path}: {problem}" if mark else str(problem)) from None


def is_shipped(source: Source) -> bool:
    return source.file is not None and Path(source.file).parent == _shipped_folder().resolve()


def _candidates(name: str, child: Source | None) -> Iterator[list[VariantFile]]:
    """An installed game comes before a shipped one of its name, except as the parent of a shipped game."""
    ours_first = child and is_shipped(child)
    for find in (shipped_files, installed_files) if ours_first else (installed_files, shipped_files):
        files = find()
        yield [file for file in files if file.id in (name, slug(name))]
        yield [file for file in files if file.mentions(folded(name)) and folded(name) in file.names()]


def find_by_name(name: str, mark: Mark, beside: Path | None = None, child: Source | None = None) -> Path:
    """`child` is the variant that extends it, if one does."""
    matches = filter(None, _candidates(name, child))
    found = next(matches, [])
    if child and [os.path.realpath(file.path) for file in found] == [child.file]:
        # A package's game may extend the shipped one whose name it has taken.
        found = next((files for files in matches if files[0].origin == "shipped"), found)
    if len(found) > 1:
        games = listed(f"`{file.id}` ({file.origin})" for file in found)
        raise mark.error(f"{quoted(name)} is the name of more than one game: {games}")
    if found:
        return found[0].path
    nearby = [name + suffix for suffix in SUFFIXES if beside and os.path.isfile(beside / (name + suffix))]  # noqa: PTH113
    ids = [file.id for file in shipped_files() + installed_files()]
    advice = f"for the file, write {quoted(nearby[0])}" if nearby else did_you_mean(slug(name), ids)
    raise mark.error(f"unknown game {quoted(name)}: {advice or '`patience list` shows them all'}")


def find_parent(name: str, child: Source, mark: Mark) -> Source:
    folder = Path(child.label).parent if child.file else None
    if not is_path(name):
        return source_at(find_by_name(name, mark, folder, child), mark)
    if folder is None:
        raise mark.error(f"only a file can extend a path such as {quoted(name)}: name a game by its id")
    return source_at(folder / name.replace("\\", "/"), mark)

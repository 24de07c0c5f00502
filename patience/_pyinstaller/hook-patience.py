"""What a frozen program needs and no import statement leads to."""

from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules

from patience import _HOMES  # type: ignore[attr-defined]
from patience.catalogue.variants import SUFFIXES, folders_of, shipped_files
from patience.core.library import FILE as CORE

datas = collect_data_files("patience", includes=["__init__.pyi"])
datas += [(str(file.path), "patience/_variants") for file in shipped_files()]
datas += collect_data_files("patience.core", includes=["src/**/*.[ch]"])
datas += collect_data_files("patience.runtime")
binaries = [(str(CORE), "patience/core")] if CORE.exists() else []

hiddenimports = [*_HOMES.values(), *collect_submodules("patience._plugins")]

# chardet's compiled modules import one another unseen.
hiddenimports += collect_submodules("chardet")
datas += collect_data_files("chardet")

# Only a cluster needs this. A program that imports it itself still gets it.
excludedimports = ["distributed"]

for group in ("patience.plugins", "patience.variants"):
    records, modules = collect_entry_point(group)
    datas += records
    hiddenimports += modules

for point in metadata.entry_points(group="patience.variants"):
    for folder in folders_of(point.module):
        datas += [
            (str(file), str(Path(*point.module.split("."), file.parent.relative_to(folder))))
            for file in folder.rglob("*")
            if file.suffix.lower() in SUFFIXES
        ]

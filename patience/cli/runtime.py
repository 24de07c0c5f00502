"""`runtime`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from patience.cli import options
from patience.cli.terminal import complain
from patience.common.words import listed
from patience.errors import PatienceError
from patience.runtime import STAMP, c, csharp, javascript


class Language(StrEnum):
    JS = "js"
    C = "c"
    CSHARP = "csharp"


_FILES = {Language.JS: javascript.package, Language.C: c.files, Language.CSHARP: csharp.files}


def runtime(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to write. It is made if need be.")],
    language: Annotated[Language, typer.Option("--for", help="The language of your game.")] = Language.JS,
) -> None:
    """Write the files that play exported levels in JavaScript, C or C#, with no Python."""
    files = _FILES[language]()
    if os.path.lexists(folder) and not folder.is_dir():
        raise PatienceError(f"{folder} is a file: name a folder")
    for path in (folder / name for name in files):
        if os.path.lexists(path) and not (path.is_file() and STAMP.encode() in path.read_bytes()):
            raise PatienceError(f"{path} already exists, and is not the runtime's: give it a folder of its own")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        options.write(folder / name, text)
    complain(f"Wrote {listed(files)} to {folder}")

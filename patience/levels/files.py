"""Level files, and writing a folder of them: all or none."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from patience.common.files import FileProblem
from patience.common.words import counted
from patience.common.writing import write_file
from patience.engine.game import Game, State, cards_of, line_of
from patience.errors import PatienceError
from patience.levels.grading import Grade
from patience.levels.meta import with_grade
from patience.spec.spelling import OWN_KEYS
from patience.spec.writer import to_yaml, variant_data

_NAME = re.compile(r"level-\d+\.yaml")


def level_text(state: State, grade: Grade, name: str, **meta: Any) -> str:
    """A variant file that extends nothing and holds every card, so that no other file can change it."""
    if line_of(state) is not None:
        raise PatienceError("a level starts from the deal: give the position before the first move")
    return variant_text(state.game, name, with_grade(state, grade, **meta), deal=cards_of(state))


def variant_text(game: Game, name: str, meta: Any, **more: Any) -> str:
    """The whole game under another name."""
    own = {"name": name, "description": game.variant.description or None, "meta": meta}
    rules = {key: value for key, value in variant_data(game.variant, False).items() if key not in OWN_KEYS}
    return to_yaml({key: value for key, value in own.items() if value is not None} | rules | more)


def file_name(number: int, count: int) -> str:
    return f"level-{number:0{max(2, len(str(count)))}}.yaml"


def levels_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("level-*") if _NAME.fullmatch(path.name))


def check_folder(folder: Path, overwrite: bool, how: str = "`overwrite=True`") -> None:
    """Quick enough to do before the search too."""
    try:
        with tempfile.TemporaryFile(dir=_nearest(folder)):
            there = levels_in(folder)
    except OSError as error:
        raise _cannot_write(folder, error) from None
    if there and not overwrite:
        held = counted(len(there), "level file")
        raise PatienceError(f"{folder} already holds {held}: name another folder, or replace them with {how}")


def write_levels(folder: Path, texts: Mapping[str, str | bytes], old: Iterable[Path]) -> None:
    """The `old` files go, and these come. If that fails or is interrupted, what was there is put back."""
    names = dict.fromkeys([*texts, *(path.name for path in old)])
    if odd := [name for name in names if (folder / name).is_dir()]:
        raise PatienceError(f"{folder / odd[0]} is a folder, so a level cannot replace it")
    try:
        aside = Path(tempfile.mkdtemp(prefix=".levels-", dir=_nearest(folder)))
        with ExitStack() as undo:
            undo.callback(_clear_away, aside, folder)
            (new := aside / "new").mkdir()
            for name, text in texts.items():
                write_file(new / name, text)
            if folder.exists():
                for name in names:
                    if os.path.lexists(folder / name):
                        undo.callback(_put_back, aside / name, folder / name)
                        (folder / name).rename(aside / name)
                    if name in texts:
                        undo.callback((folder / name).unlink, missing_ok=True)
                        (new / name).rename(folder / name)
            else:
                folder.parent.mkdir(parents=True, exist_ok=True)
                new.rename(folder)
            undo.pop_all()
        shutil.rmtree(aside)
    except OSError as error:
        raise _cannot_write(folder, error) from None
    except FileProblem as problem:
        raise PatienceError(f"{folder}: {problem}") from None


def _put_back(old: Path, target: Path) -> None:
    if os.path.lexists(old):
        old.replace(target)


def _clear_away(aside: Path, folder: Path) -> None:
    """An old level that could not be put back has no other copy."""
    shutil.rmtree(aside / "new", ignore_errors=True)
    if any(aside.iterdir()):
        raise PatienceError(f"{folder}: the write failed, and what could not be put back is in {aside}")
    aside.rmdir()


def _nearest(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if path.exists())


def _cannot_write(folder: Path, error: OSError) -> PatienceError:
    return PatienceError(f"{folder}: cannot write levels there: {(error.strerror or str(error)).lower()}")

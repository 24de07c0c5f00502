"""Level files, and writing a folder of them: all or none."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from patience.common.files import FileProblem
from patience.common.words import counted
from patience.common.writing import write_file
from patience.engine.game import State, line_of
from patience.errors import PatienceError
from patience.levels.grading import Grade
from patience.spec.spelling import OWN_KEYS
from patience.spec.writer import to_yaml, variant_data

_NAME = re.compile(r"level-\d+\.yaml")


def level_text(state: State, grade: Grade, name: str, **meta: Any) -> str:
    """A variant file that extends nothing and holds every card, so that no other file can change it."""
    if line_of(state) is not None:
        raise PatienceError("a level starts from the deal: give the position before the first move")
    shares = {key: getattr(grade, key) for key in ("ease", "low", "high", "forgiveness")}
    meta |= {key: round(share, 3) for key, share in shares.items() if share is not None}
    keys = ("player", "plays", "shortest", "move_limit", "best_score")
    meta |= {key: getattr(grade, key) for key in keys if getattr(grade, key) is not None}
    unproved = [key for key in ("shortest", "best_score") if key in meta and not getattr(grade, f"{key}_proved")]
    meta |= {f"{key}_proved": False for key in unproved}
    if grade.stars:
        meta["stars"] = list(grade.stars)
    rules = {key: value for key, value in variant_data(state.game.variant, False).items() if key not in OWN_KEYS}
    return to_yaml({"name": name, "meta": meta, **rules, "deal": " ".join(map(str, state.deal))})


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
    if odd := [path for path in there if path.is_dir()]:
        raise PatienceError(f"{odd[0]} is a folder, so a level cannot replace it")


def write_levels(folder: Path, texts: Mapping[str, str], overwrite: bool) -> None:
    """The files are written aside and then moved in. If that fails or is interrupted, what was there is put back."""
    check_folder(folder, overwrite)
    try:
        aside = Path(tempfile.mkdtemp(prefix=".levels-", dir=_nearest(folder)))
        with ExitStack() as undo:
            undo.callback(shutil.rmtree, aside)
            (new := aside / "new").mkdir()
            for name, text in texts.items():
                write_file(new / name, text)
            if folder.exists():
                for name in texts:
                    undo.callback(_put_back, new / name, folder / name, aside / name)
                    if (folder / name).exists():
                        (folder / name).rename(aside / name)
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


def _put_back(new: Path, target: Path, old: Path) -> None:
    if old.exists():
        old.replace(target)
    elif not new.exists():
        target.unlink()


def _nearest(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if path.exists())


def _cannot_write(folder: Path, error: OSError) -> PatienceError:
    return PatienceError(f"{folder}: cannot write levels there: {(error.strerror or str(error)).lower()}")

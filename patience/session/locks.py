"""Keeping a second process from a file that one is writing again and again."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from patience.common.files import StrPath
from patience.errors import SaveError


def _lock_of(target: Path) -> Path:
    return target.parent / f".{target.name[:100]}.lock"


def check_not_held(path: StrPath) -> None:
    """For a single write, which the holder's next would undo."""
    if os.path.lexists(_lock_of(Path(os.path.realpath(path)))):
        with only_writer(Path(path)):
            pass


@contextlib.contextmanager
def only_writer(path: Path | None) -> Iterator[None]:
    """Refuses at once if another process holds the file. The system frees the lock when its holder is killed."""
    target = Path(os.path.realpath(path)) if path else None
    # A device loses nothing to two writers, and a missing folder is for the write itself to report.
    if not target or not target.parent.is_dir() or (target.exists() and not target.is_file()):
        yield
        return
    import filelock  # slow to import

    lock = _lock_of(target)
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(lock, timeout=0))
        except filelock.Timeout:
            raise SaveError(f"{path} is in use by another `patience`: end that one, or name another file") from None
        except OSError as error:
            raise SaveError(f"{path}: cannot write the file: {str(error.strerror).lower()}") from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # filelock sees to a process that opened it just before
                lock.unlink()

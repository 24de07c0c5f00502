"""Keeping a second process from a file that one is writing again and again."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from patience.errors import PatienceError


@contextlib.contextmanager
def only_writer(path: Path | None) -> Iterator[None]:
    """Refuses at once if another process holds the file. The system frees the lock when its holder is killed."""
    target = Path(os.path.realpath(path)) if path else None
    # A device loses nothing to two writers, and a missing folder is for the write itself to report.
    if not target or not target.parent.is_dir() or (target.exists() and not target.is_file()):
        yield
        return
    import filelock  # slow to import

    lock = target.with_name(f".{target.name[:100]}.lock")
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(lock, timeout=0))
        except filelock.Timeout:
            raise PatienceError(f"{path} is in use by another `patience`: end that one, or name another file") from None
        except OSError as error:
            raise PatienceError(f"{path}: cannot write the file: {str(error.strerror).lower()}") from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # filelock sees to a process that opened it just before
                lock.unlink()

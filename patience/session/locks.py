"""Keeping a second process from a file that one is writing."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from patience.common.files import StrPath
from patience.common.writing import beside
from patience.errors import SaveError


@contextlib.contextmanager
def only_writer(path: StrPath | None, wait: float = 0) -> Iterator[None]:
    """Refuses if another holds the file for `wait` seconds. The system frees the lock when its holder is killed."""
    import filelock  # slow to import

    lock = None
    with contextlib.ExitStack() as held:
        try:
            target = Path(os.path.realpath(path)) if path else None
            if target and target.parent.is_dir() and (target.is_file() or not target.exists()):  # no device
                lock = beside(target, "lock")
                held.enter_context(filelock.FileLock(lock, timeout=wait))
        except filelock.Timeout:
            raise SaveError(f"{path} is in use by another `patience`: end that one, or name another file") from None
        except (OSError, ValueError, NotImplementedError):
            pass  # some mounts have no locks, and a bad path is for the write itself to report
        try:
            yield
        finally:
            if lock:
                with contextlib.suppress(OSError):  # filelock sees to a process that opened it just before
                    lock.unlink()

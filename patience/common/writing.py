"""Writing a file so that a crash loses nothing."""

import contextlib
import errno
import glob
import hashlib
import os
import stat
from functools import partial
from pathlib import Path

from patience.common.files import FileProblem, StrPath, cause_of


def write_file(path: StrPath, content: str | bytes) -> None:
    """Replace the file in one step, so that it is always either the old one or the new one, whole."""
    data = content.encode() if isinstance(content, str) else content
    try:
        mode = _mode_of(Path(path))
        if mode is None or stat.S_ISREG(mode):
            _replace(Path(os.path.realpath(path)), data, mode)
        else:
            Path(path).write_bytes(data)  # a device or a pipe must not be renamed over
    except (OSError, ValueError) as error:
        raise FileProblem(f"cannot write the file: {cause_of(error)}") from None


def beside(target: Path, ending: str) -> Path:
    """A hidden file that belongs to the target. Its name is legal however long the target's is."""
    name = os.fsencode(target.name)
    return target.with_name(f".{target.name if len(name) <= 100 else hashlib.sha256(name).hexdigest()}.{ending}")


def _mode_of(path: Path) -> int | None:
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _replace(target: Path, data: bytes, mode: int | None) -> None:
    while not _swapped_in(beside(target, f"{os.urandom(4).hex()}.tmp"), target, data, mode):
        pass
    for left_by_a_kill in target.parent.glob(f"{glob.escape(beside(target, '').name)}{'[0-9a-f]' * 8}.tmp"):
        with contextlib.suppress(OSError):
            left_by_a_kill.unlink()


def _swapped_in(temporary: Path, target: Path, data: bytes, mode: int | None) -> bool:
    """False if another writer took the temporary file for one that a kill had left."""
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=0o666 if mode is None else mode & 0o777)) as file:
            if mode is not None:
                with contextlib.suppress(OSError):  # some mounts have no modes
                    temporary.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            try:
                os.fsync(file.fileno())
            except OSError as error:
                if error.errno not in (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP):  # and some cannot be made to sync
                    raise
        with contextlib.suppress(FileNotFoundError):
            temporary.replace(target)
            return True
        return False
    finally:
        temporary.unlink(missing_ok=True)

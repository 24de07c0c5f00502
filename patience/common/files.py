"""Reading files however they were saved."""

import contextlib
import io
import locale
import os
import re
from collections.abc import Iterator
from pathlib import Path

StrPath = str | os.PathLike[str]
SAVE_TYPE = "patience-save"
# Short texts in the other code pages look too alike, so of those only this machine's own is tried.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932", "gb18030")


class FileProblem(Exception):
    """Why a file cannot be used, for the caller to raise as its own kind of error."""


@contextlib.contextmanager
def named(path: StrPath, kind: type[Exception]) -> Iterator[None]:
    """Raises a `FileProblem` from within as this kind of error, with the file's name."""
    try:
        yield
    except FileProblem as problem:
        raise kind(f"{path}: {problem}") from None


def size_in_words(size: int) -> str:
    return f"{size >> 20} MiB" if size >= 1 << 20 else f"{size >> 10} KiB"


def _encoding_of(data: bytes) -> str:
    """What is plain ASCII so far, or no text at all, is read as UTF-8."""
    import chardet  # slow to import, and the shipped games do without it

    encodings = (*_ENCODINGS, locale.getencoding())
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8")
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")


def decode(data: bytes | str, encoding: str | None = None) -> str:
    """Text with `\\n` line ends. The encoding is detected unless it is given."""
    text = data if isinstance(data, str) else data.decode(encoding or _encoding_of(data), errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def is_save(text: str) -> bool:
    """Whether the text is meant as a save, even a damaged one."""
    return text.lstrip().startswith("{") and bool(re.search(rf'"type"\s*:\s*"{SAVE_TYPE}"', text))


def read_text(path: StrPath, limit: int, encoding: str | None = None) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FileProblem(f"cannot read the file: {cause_of(error)}") from None
    if len(data) > limit:
        raise FileProblem(f"the file is larger than the limit of {size_in_words(limit)}")
    return decode(data, encoding)


def read_lines(path: StrPath, limit: int) -> Iterator[str]:
    """Each line, of at most so many characters, from a file of any size. Its start tells its encoding."""
    try:
        with io.BufferedReader(io.FileIO(path), 1 << 16) as file:
            text = io.TextIOWrapper(file, _encoding_of(file.peek()), errors="replace")
            while line := text.readline(limit + 1):
                if len(line) > limit:
                    raise FileProblem(f"a line is longer than the limit of {size_in_words(limit)}")
                yield decode(line.removesuffix("\n"))
    except (OSError, ValueError) as error:
        raise FileProblem(f"cannot read the file: {cause_of(error)}") from None


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()

"""The page's own routes for reading and saving a variant's file. They may change with any release."""

import contextlib
import os
import stat
from pathlib import Path
from typing import Any

from fastapi import APIRouter

from patience.common import limits
from patience.common.files import FileProblem, decode, size_in_words
from patience.common.writing import write_file
from patience.web.bodies import Asked
from patience.web.errors import HttpError
from patience.web.site import Site, ThisSite

router = APIRouter(prefix="/page/files", include_in_schema=False)


class Saving(Asked):
    yaml: str
    base: str  # the text on disk that it is to replace
    key: str


@router.get("/{variant}")
def read(site: ThisSite, variant: str) -> dict[str, Any]:
    with site.archive.writing:
        return _file(site, variant)


@router.get("/{variant}/versions")
def versions(site: ThisSite, variant: str) -> list[dict[str, Any]]:
    return site.archive.versions(site.library.path(variant))


@router.post("/{variant}")
def save(site: ThisSite, variant: str, saving: Saving) -> dict[str, Any]:
    """Writes nothing over a text that the page has not seen, but gives it, to be merged first."""
    if not site.library.is_followed(variant):
        raise HttpError(403, "only a file that was given to `patience serve` can be saved: download this one")
    site.library.check_parents(variant, text := decode(saving.yaml))
    with site.archive.writing:
        path = site.library.path(variant)
        if saving.key != site.archive.key(path):
            raise HttpError(409, f"{path.name} is now another file, so nothing was saved")
        saved = not path.exists() or site.library.text(variant) == saving.base
        if saved:
            write_variant(site, variant, text)
        return _file(site, variant) | {"saved": saved}


def write_variant(site: Site, id: str, text: str) -> None:
    """In the file's own line ends. What it held goes to the archive first."""
    path = site.library.path(id)
    check_writable(site, path)
    if path.exists():
        site.archive.keep(path, site.library.text(id))
        if b"\r\n" in path.read_bytes():
            text = text.replace("\n", "\r\n")
    data = text.encode(errors="replace")
    if len(data) > limits.VARIANT_BYTES:
        raise HttpError(413, f"the text is larger than the limit of {size_in_words(limits.VARIANT_BYTES)} for a file")
    try:
        write_file(path, data)
    except FileProblem as problem:
        raise HttpError(507, f"{path}: {problem}") from None


def check_writable(site: Site, path: Path) -> None:
    folder = site.library.folder
    if folder and path.resolve().parent != folder.resolve():
        raise HttpError(403, f"{path.name} links to a file outside {folder}, where the server writes nothing")
    # A new file takes the old one's name, which the system allows whatever the old one's mode.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise HttpError(403, f"{path.name} is read-only")


def _file(site: Site, id: str) -> dict[str, Any]:
    library = site.library
    path, text, followed = library.path(id), library.text(id), library.is_followed(id)
    if followed:
        with contextlib.suppress(HttpError):  # a save says so, since only then could a version be lost
            site.archive.keep(path, text)
    return {
        "name": path.name,
        "yaml": text,
        "key": site.archive.key(path) if followed else id,  # a shipped game's file may move
        "stamp": library.stamp(id),
        "followed": followed,
        "settings": library.settings(id),
        "plugin_fault": library.plugin_fault,
    }

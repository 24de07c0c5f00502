"""A game or a campaign as one HTML file, which asks for nothing outside itself."""

import html
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from patience.runtime.javascript import script

_READ_BY_THE_RUNTIME = ("type", "id", "name", "table", "labels", "runtime")
_OF_A_PLACE = ("id", "zone", "x", "y", "angle", "covered_by")


def page(title: str, levels: Sequence[dict[str, Any]], campaign: bool, deals: Sequence[str] = ()) -> str:
    """`levels` are exported documents with a runtime. A game whose seeds need Python takes its `deals` in turn."""
    data = {"campaign": campaign, "levels": [_trimmed(level) for level in levels], "deals": list(deals)}
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    # With no `<`, an author's text can neither end the script nor begin a comment in it.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return template.substitute(title=html.escape(title), data=text, script=script("page.js"))


def _trimmed(level: dict[str, Any]) -> dict[str, Any]:
    """Without the winning line and the author's notes, which are not for players."""
    stars = level["meta"].get("stars") if isinstance(level["meta"], dict) else None
    places = [{key: place[key] for key in _OF_A_PLACE} for place in level["places"]]
    return {key: level[key] for key in _READ_BY_THE_RUNTIME} | {"places": places, "meta": {"stars": stars}}

"""What the table calls places and moves. Ids are for typing, and nothing is typed at the table."""

import re
from collections.abc import Mapping

import patience
from patience.engine.game import rules_of

_PLACE_ID = re.compile(r"(?<![\w>`])[trw]\d+\b")


def place_names(game: patience.Game) -> dict[str, str]:
    """By id. A place has a number only if there are others of its kind."""
    kinds: dict[str, list[str]] = {}
    for pile in rules_of(game).layout.piles:
        kind = "cell" if pile.zone == "reserve" and not pile.dealt else "place" if pile.zone == "tableau" else pile.zone
        kinds.setdefault(kind, []).append(pile.id)
    return {
        id: f"{kind} {number}" if len(ids) > 1 else kind
        for kind, ids in kinds.items()
        for number, id in enumerate(ids, 1)
    }


def with_names(text: str, names: Mapping[str, str]) -> str:
    return _PLACE_ID.sub(lambda id: _in_a_sentence(names.get(id[0], id[0])), text)


def move_label(move: patience.Move, names: Mapping[str, str]) -> str:
    verb = move.name or {"remove": "remove", "shift": "move"}.get(move.kind, "draw")
    where = ["to", _in_a_sentence(names[move.to])] if move.to else []
    return " ".join([verb.replace("-", " "), *map(str, move.cards), *where])


def _in_a_sentence(name: str) -> str:
    return name if name[-1].isdigit() else f"the {name}"

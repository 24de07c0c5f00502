"""A move in words. The table writes the cards and places in them as it shows them."""

import patience


def move_label(move: patience.Move) -> str:
    verb = move.name or {"remove": "remove", "shift": "move"}.get(move.kind, "draw")
    where = ["to", move.to] if move.to else []
    return " ".join([verb.replace("-", " "), *map(str, move.cards), *where])

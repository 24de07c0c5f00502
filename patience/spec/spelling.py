"""One spelling for every key, so that a child's `Pairs With` replaces its parent's `pairs_with`."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from patience.cards.card import RANK_SPELLINGS
from patience.common.words import slug
from patience.errors import Problem
from patience.spec.card_fields import cards_key, label_key
from patience.spec.reader import add_key
from patience.spec.tree import Node, Path

TEXT_KEYS = ("name", "aliases", "description")
OWN_KEYS = (*TEXT_KEYS, "meta")  # not inherited, and no part of the rules
_OPTIONAL = ("value", "rank", "suit", "copies")
_NAME_NO_CARDS = ((), ("tableau",), ("reserve",), ("stock",), ("win",), ("scoring",), ("meta",), ("plugins",))
_TOKEN_TEXT = (("tokens", "label"), ("tokens", "look"))
_READERS: dict[Path, Callable[[str], str]] = {
    ("win", "remove"): cards_key,
    ("win", "homes"): cards_key,
    ("scoring", "cards"): cards_key,
    ("supply",): cards_key,
    ("deck", "labels"): label_key,
}


def has_faces(tree: Node) -> bool:
    faces = (deck := tree.child("deck")) and deck.child("faces")
    return bool(faces and faces.value is not None)


def spell_key(key: str, parent: Path, playing_cards: bool = True) -> str:
    if parent == ("plugins",):
        return slug(key)
    if parent == ("tokens",):
        return key.strip()
    if parent == ("deck", "values"):
        return RANK_SPELLINGS.get(key.strip().lower(), key)
    if parent in _READERS:
        if playing_cards:
            with contextlib.suppress(ValueError):  # which validation reports
                return _READERS[parent](key)
        return key
    if parent[:1] == ("meta",) or (parent[:1] == ("plugins",) and len(parent) > 2):
        return key  # there, keys are the author's own data
    return slug(key, "_")


def respell(node: Node, problems: list[Problem], path: Path = (), playing_cards: bool = True) -> Node:
    """Keys that are card sets stay as they are typed, unless the deck is known to be one of `playing_cards`."""
    value = node.value
    if path == ("plugins",) and isinstance(value, list | str):
        value = _switched_on(node)
    if isinstance(value, dict):
        spelt: dict[str, Node] = {}
        for typed, child in value.items():
            key = spell_key(typed, path, playing_cards)
            add_key(spelt, key, respell(child, problems, (*path, key), playing_cards), problems)
        # A lone clause is a list of one: it must replace the parent's clauses, not merge into them.
        return replace(
            node, value=[replace(node, value=spelt)] if path in (("match",), ("shifts",), ("forced",)) else spelt
        )
    if isinstance(value, list):
        items = [respell(child, problems, (*path, index), playing_cards) for index, child in enumerate(value)]
        return replace(node, value=items)
    if path[:-1] == ("plugins",) and str(value).lower() in ("true", "yes", "on"):
        return replace(node, value={})
    if value is not None and path and _is_text(path):
        return replace(node, value=node.typed)
    if path[:2] == ("deck", "faces") and path[2:] and node.typed and (value is not None or path[-1] not in _OPTIONAL):
        return replace(node, value=node.typed)  # `0.50` and `null` are names like any other
    if isinstance(value, float) and str(value) != node.typed and path[:1] not in _NAME_NO_CARDS:
        return replace(node, value=node.typed)
    # Short lines are a deal's rows, where a program that writes YAML fills each line.
    rows = [row for row in node.unfolded if row] if path[:1] == ("deal",) else []
    if any(len(row) < 60 for row in rows[:-1]) and " ".join(rows).split() == node.typed.split():
        return replace(node, value="\n".join(rows))
    return node


def _is_text(path: Path) -> bool:
    return path[0] in (*TEXT_KEYS, "extends") or path[:2] == ("deck", "labels") or path[::2] in _TOKEN_TEXT


def _switched_on(node: Node) -> dict[str, Node] | list[Node]:
    """`plugins: [a, b]` and `plugins: a` name plugins with their default options."""
    items = node.value if isinstance(node.value, list) else [node]
    named: dict[str, Node] = {}
    for item in items:
        if isinstance(item.value, dict):
            named |= item.value
        elif isinstance(item.value, str):
            named[item.value] = Node({}, item.mark, item.mark)
        else:
            return items
    return named

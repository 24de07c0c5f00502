"""`extends` and overrides: laying one tree over another."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from patience.common import limits
from patience.common.files import is_save
from patience.common.words import quoted, slug
from patience.errors import Problem, VariantError
from patience.spec.deck import RIVALS
from patience.spec.reader import read_yaml
from patience.spec.spelling import OWN_KEYS, has_faces, respell, spell_key
from patience.spec.tree import OVERRIDES, SETTINGS, Mark, Node, Path, tree_of

Overrides = Mapping[str, Any] | Iterable[str | tuple[str, Any]]


class Source(NamedTuple):
    text: str
    label: str  # what messages call it
    file: str | None = None  # its real path; text without one may extend by id only


FindParent = Callable[[str, Source, Mark], Source]


def resolve(sources: list[Source], find_parent: FindParent, problems: list[Problem]) -> Node:
    """The tree of the one source, with all that it inherits. Each parent joins `sources` as it is read."""
    trees = [read_variant(sources[0], problems, playing_cards=False)]
    while (extends := trees[-1].child("extends")) and extends.value is not None:
        if not isinstance(extends.value, str):
            raise extends.mark.error(f"`extends` takes one id or path, not {quoted(extends.value)}")
        parent = find_parent(extends.value.strip(), sources[-1], extends.mark)
        if parent.file in [seen.file for seen in sources]:
            raise extends.mark.error(f"`extends` goes in a loop: {' -> '.join(s.label for s in [*sources, parent])}")
        if len(sources) > limits.EXTENDS:
            raise extends.mark.error(f"`extends` goes deeper than the limit of {limits.EXTENDS} levels")
        sources.append(parent)
        trees.append(read_variant(parent, problems, playing_cards=False))
    if not has_faces(_deck_of(trees)):
        trees = [respell(tree, problems) for tree in trees]
    resolved = None
    for tree in reversed(trees):
        problems += _keeps_plugins(resolved, tree)
        resolved = merge(resolved and _without(resolved, *OWN_KEYS), _without(tree, "extends"))
    assert resolved
    return resolved


def _deck_of(trees: list[Node]) -> Node:
    """A tree with just the deck that the first of them ends up with."""
    merged = Node({}, trees[0].mark)
    for tree in reversed(trees):
        if deck := tree.child("deck"):
            merged = merge(merged, replace(tree, value={"deck": deck}))
    return merged


def _keeps_plugins(parent: Node | None, child: Node) -> list[Problem]:
    """A list of plugins adds to the parent's, so an empty one was surely meant to do something else."""
    own, inherited = child.child("plugins"), parent and parent.child("plugins")
    if not (own and own.value == {} and inherited and isinstance(inherited.value, dict) and inherited.value):
        return []
    advice = f"to switch one off, write `plugins: {{{next(iter(inherited.value))}: null}}`, or for all `plugins: null`"
    return [own.mark.problem(f"an empty `plugins` has no effect, as it adds to the parent's: {advice}", warning=True)]


def read_variant(source: Source, problems: list[Problem], playing_cards: bool = True) -> Node:
    if is_save(source.text):
        raise Mark(source.label).error("this is a saved game, not a variant: open it with `patience play --resume`")
    tree = read_yaml(source.text, source.label, problems)
    if tree.value is None:
        raise tree.mark.error("the file is empty: start with `extends: GAME`, or with `tableau:` and `match:`")
    if not isinstance(tree.value, dict):
        raise tree.mark.error(f"a variant is made of `key: value` lines, but this is {quoted(tree.value)}")
    return respell(tree, problems, (), playing_cards)


def merge(parent: Node | None, child: Node, path: Path = ()) -> Node:
    if path[:1] == ("meta",) and not parent:
        return child  # as written, nulls and all
    if isinstance(child.value, list):
        return replace(child, value=[merge(None, item, (*path, index)) for index, item in enumerate(child.value)])
    if not isinstance(child.value, dict):
        return child
    if parent and path in (("tableau",), ("reserve",)):
        parent = parent.value[0] if isinstance(parent.value, list) and len(parent.value) == 1 else parent
    merged = dict(parent.value) if parent and isinstance(parent.value, dict) else {}
    if path[:1] not in (("plugins",), ("meta",)) and _is_new_shape(merged.get("shape"), child.value.get("shape")):
        merged = {}
    if path == ("deck",):
        for key in [key for key, node in child.value.items() if node.value is not None]:
            for rival in RIVALS.get(key, ()):
                merged.pop(rival, None)
    for key, node in child.value.items():
        if node.value is not None:
            merged[key] = merge(None if (*path, key) == ("deal",) else merged.get(key), node, (*path, key))
        elif key in merged:
            del merged[key]
        elif path == ("plugins",):
            merged[key] = replace(node, value={})
        else:
            merged[key] = node  # means the default, and stays so that a misspelt key is still reported
    return replace(child, value=merged)


def _is_new_shape(old: Node | None, new: Node | None) -> bool:
    return bool(old and new and slug(str(old.value)) != slug(str(new.value)))


def _without(tree: Node, *keys: str) -> Node:
    assert isinstance(tree.value, dict)
    return replace(tree, value={key: node for key, node in tree.value.items() if key not in keys})


def settings_of(overrides: Overrides) -> list[str | tuple[str, Any]]:
    if isinstance(overrides, str):
        return [overrides]
    return list(overrides.items() if isinstance(overrides, Mapping) else overrides)


def override(tree: Node, overrides: Overrides, problems: list[Problem]) -> Node:
    """Apply `{"stock.redeals": 2}`, or `["stock.redeals=2"]` with the values in YAML."""
    for number, setting in enumerate(settings_of(overrides), 1):
        try:
            if isinstance(setting, tuple) and len(setting) == 2:
                key, mark = str(setting[0]), Mark(OVERRIDES, number, 1, f"{setting[0]}: {quoted(setting[1])}")
                value = tree_of(setting[1], mark)
            else:
                mark = Mark(SETTINGS, number, 1, str(setting))
                key, value = _read_setting(mark, problems)
            steps = key.replace("[", ".").replace("]", "").split(".")
            if len(steps) > limits.NESTING:
                raise mark.error(f"the key is deeper than the limit of {limits.NESTING} levels")
            tree = _set(tree, steps, replace(value, key_mark=mark), (), problems, not has_faces(tree))
        except VariantError as error:
            problems.extend(error.problems)
    return tree


def _read_setting(mark: Mark, problems: list[Problem]) -> tuple[str, Node]:
    key, equals, text = mark.text.partition("=")
    if not equals or not key.strip():
        raise mark.error("write a setting as KEY=VALUE, such as `stock.redeals=2`")
    at_value = mark._replace(column=len(key) + 2)
    try:
        value = read_yaml(text, mark.file, problems)
    except VariantError as error:
        raise at_value.error(error.problems[0].message) from None
    return key, replace(tree_of(value.data(), at_value), typed=value.typed)


def _set(tree: Node, steps: list[str], value: Node, path: Path, problems: list[Problem], playing_cards: bool) -> Node:
    mark = value.key_mark
    assert mark
    is_index = steps[0].isdecimal() and len(steps[0]) < 9
    if path in (("tableau",), ("reserve",)) and isinstance(tree.value, dict) and is_index:
        tree = replace(tree, value=[tree])
    if isinstance(tree.value, list):
        if not is_index and len(tree.value) == 1:
            steps, is_index = ["0", *steps], True
        if not is_index or int(steps[0]) >= len(tree.value):
            name = ".".join(map(str, path))
            raise mark.error(f"`{name}` is a list of {len(tree.value)}: name an item from 0 up, as in `{name}.0`")
        index, items = int(steps[0]), list(tree.value)
        inner = (*path, index)
        if steps[1:]:
            items[index] = _set(items[index], steps[1:], value, inner, problems, playing_cards)
        else:
            items[index] = merge(None, respell(value, problems, inner), inner)
        return replace(tree, value=items)
    key = spell_key(steps[0], path, playing_cards)
    if not path and key == "extends":
        raise mark.error("`extends` cannot be overridden: load the other game instead")
    if not steps[1:]:
        change = replace(tree, value={key: respell(value, problems, (*path, key), playing_cards)})
        if not path:
            problems += _keeps_plugins(tree, change)
        return merge(tree, change, path)
    child = _set(tree.child(key) or Node({}, mark, mark), steps[1:], value, (*path, key), problems, playing_cards)
    return replace(tree, value=(tree.value if isinstance(tree.value, dict) else {}) | {key: child})

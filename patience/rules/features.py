"""What a game uses, so that a search can tell whether it has been taught all of it.

Features are read off the variant, not listed by hand: a new key, a new word for a key or a new hook is a feature that
no search knows until it says so.
"""

from collections.abc import Iterator, Mapping

from patience.rules.layout import Layout
from patience.spec.models import Section, Variant
from patience.spec.spelling import TEXT_KEYS

_NO_RULES = ("format", "plugins", *TEXT_KEYS)
# Keys whose text is data, where that of any other is a choice among rules.
_DATA = ("deck.ranks", "deck.suits", "shape.shape", "shape.picture", "match.ranks", "match.alone")


def features_of(variant: Variant, layout: Layout, implementers: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Each with its wording: hooks by name, then keys not at their defaults (`stock.draw`, `gaps.steps: slide`)."""
    idle = ("stock.", "waste.") if layout.shown("stock") is None else () if layout.wastes else ("waste.",)
    keys = (key for key in _keys(variant, "") if key not in _NO_RULES and not key.startswith(idle))
    hooks = {hook: plugins[0] for hook, plugins in implementers.items() if plugins}
    said = {hook: f"the plugin `{plugin}` takes part in play, through {hook}" for hook, plugin in hooks.items()}
    return said | {key: f"it uses `{key}`" for key in keys}


def _keys(section: Section, prefix: str) -> Iterator[str]:
    for key in section.changed():
        name, value = prefix + ("shape" if key in ("tableau", "reserve") else key), getattr(section, key)
        for item in value if isinstance(value, tuple) and value else [value]:
            if isinstance(item, Section):
                yield from _keys(item, f"{name}.")
            else:
                yield f"{name}: {item}" if isinstance(item, str) and name not in (*_DATA, *_NO_RULES) else name

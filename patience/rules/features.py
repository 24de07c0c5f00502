"""What a game uses, so that a search can tell whether it has been taught all of it.

Features are read off the variant, not listed by hand: a new key, a new word for a key or a new hook is a feature that
no search knows until it says so.
"""

from collections.abc import Iterator, Mapping

from patience.cards.card import RANKS
from patience.rules.layout import Layout
from patience.spec.fields import ZONES, as_list
from patience.spec.models import Variant
from patience.spec.section import Section
from patience.spec.spelling import OWN_KEYS

_NO_RULES = ("format", "plugins", *OWN_KEYS)
# Keys whose text is data, where that of any other is a choice among rules.
_DATA = ("deck.ranks", "deck.suits", "shape.shape", "shape.picture", "shape.layer", "match.ranks", "deal")
_OF_SPOTS = ("shape.spots.name", "shape.spots.covered_by")
_PLACES = ("win.clear", "shifts.from", "shifts.to", "gather.at", "stock.last_cards", "stock.spare.at")
_WHOLE = ("deck.faces", "deck.extra", "deck.look", "match.sum", "shifts.onto.sum", "forced", "tokens")


def features_of(variant: Variant, layout: Layout, implementers: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Each with its wording: hooks by name, then keys not at their defaults (`stock.draw`, `gaps.steps: slide`)."""
    idle: tuple[str, ...] = () if layout.wastes else ("waste.",)
    if not layout.stock_on_table:
        idle = ("stock.", "waste.")
    keys = (key for key in _keys(variant, "") if key not in _NO_RULES and not key.startswith(idle))
    hooks = {hook: plugins[0] for hook, plugins in implementers.items() if plugins}
    said = {hook: f"the plugin `{plugin}` takes part in play, through {hook}" for hook, plugin in hooks.items()}
    if variant.win.score is not None and (plugin := hooks.get("patience_score")):
        said["win.score from a hook"] = f"`win.score` counts the points of the plugin `{plugin}`, from patience_score"
    covers = [(pile, layout.piles[cover]) for pile in layout.piles if pile.free_when_any for cover in pile.covers]
    if any(pile.figure != cover.figure for pile, cover in covers):  # such a cover may have many cards, or none
        said["free_when: any under a layer"] = "a shape with `free_when: any` lies under another"
    return said | {key: f"it uses `{key}`" for key in keys}


def _keys(section: Section, prefix: str) -> Iterator[str]:
    for key in section.changed():
        name, value = prefix + ("shape" if key in ("tableau", "reserve") else key), getattr(section, key)
        default = type(section).model_fields[key].default
        if name in _WHOLE:
            yield name
        elif isinstance(default, int) and not isinstance(value, str) and type(value) is not type(default):
            yield f"{name} as a {'list' if isinstance(value, tuple) else 'number'}"
        elif name in ("match.alone", "match.group"):
            yield name if {word for item in value for word in as_list(item)} <= {*RANKS} else "match.cards"
        else:
            for item in value if isinstance(value, tuple) and value else [value]:
                yield from _keys(item, f"{name}.") if isinstance(item, Section) else [_named(name, item)]


def _named(key: str, value: object) -> str:
    if not isinstance(value, str) or key in (*_DATA, *_OF_SPOTS, *_NO_RULES):
        return key
    return f"{key}: {'a place' if key in _PLACES and value not in ZONES else value}"

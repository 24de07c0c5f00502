"""The rules in force at a position. Searches work their shortcuts out from a `Ruleset`, so what a host or a plugin
has changed reaches them as another one.
"""

from dataclasses import replace
from functools import lru_cache

from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.rules.ruleset import Ruleset

STRAYED = "a card out of place"  # a feature, so only a search that lists it takes such a position


def in_force(pack: Pack, at: Position) -> tuple[Pack, Position]:
    """The same game from here on."""
    tally = at.tally
    if not (tally.more_redeals or tally.strayed):
        return pack, at
    rules = _amended(pack.rules, tally.more_redeals, tally.strayed)
    return Pack(rules, pack.referee, pack.dealt, pack.secret), at._replace(tally=tally._replace(more_redeals=0))


@lru_cache(32)
def _amended(rules: Ruleset, more_redeals: int, strayed: bool) -> Ruleset:
    stock, features = rules.stock, dict(rules.features)
    if stock.redeals is not None and more_redeals:
        stock = replace(stock, redeals=stock.redeals + more_redeals)
        features.setdefault("stock.redeals", "it has been given a redeal")
    if strayed:
        features[STRAYED] = "a card has been moved from where the rules keep it"
    return replace(rules, stock=stock, features=features)

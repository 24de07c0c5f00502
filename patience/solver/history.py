"""What hooks read of how a position came about. A search takes two positions for one only if they agree in that."""

from collections.abc import Iterable, Set
from typing import Any

from patience.cards.card import Card
from patience.engine.pack import Pack
from patience.engine.position import Position, removed
from patience.engine.tally import points

Recalled = str | int  # "points", "redeals", "order"; or how many of the last cards to leave


class Watched(Pack):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack.rules, pack.referee, pack.dealt, pack.secret)
        self.recalled: set[Recalled] = set()

    def recall(self, what: str) -> None:
        if what != "redeals" or self.rules.stock.redeals is None:  # limited ones are a part of every position
            self.recalled.add(what)

    def gone(self, indexes: Iterable[int]) -> tuple[Card, ...]:
        cards = _Gone(self.at(indexes))
        cards.recalled = self.recalled
        return cards


def _reading_order(name: str) -> Any:
    def noted(cards: "_Gone", *arguments: object) -> Any:
        cards.recalled.add("order")
        return getattr(tuple, name)(cards, *arguments)

    return noted


class _Gone(tuple[Card, ...]):
    """`len` and `in` tell nothing of the order, and an index only so far back."""

    recalled: set[Recalled]
    __iter__, __add__, __eq__, __ne__, __hash__, __repr__, index = map(
        _reading_order, ("__iter__", "__add__", "__eq__", "__ne__", "__hash__", "__repr__", "index")
    )

    def __getitem__(self, index: Any) -> Any:
        found, depths = super().__getitem__(index), range(len(self), 0, -1)[index]
        self.recalled.add(max(depths, default=1) if isinstance(depths, range) else depths)
        return found


def history(pack: Pack, at: Position, recalled: Set[Recalled]) -> tuple[object, ...]:
    told: list[object] = [at.tally.drawn]
    if pack.rules.hooks.score:
        told.append(at.unseen)  # it may ask for `State.status`, which goes by that
    if "points" in recalled:
        told.append((points(pack, at), at.tally.streak * pack.rules.scoring.streak))
    if "redeals" in recalled:
        told.append(at.redeals)
    if depths := [len(pack.faces) if what == "order" else what for what in recalled - {"points", "redeals"}]:
        last = slice(-1, -1 - int(max(depths)), -1)
        told.append((at.piles[-1][last], tuple(removed(at))[last]))
    return tuple(told)

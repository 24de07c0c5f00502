"""When a game is won."""

from patience.common.bits import bits
from patience.common.records import record
from patience.rules.deck import DeckRules
from patience.rules.layout import Layout, piles_named
from patience.spec.fields import ZONES
from patience.spec.models import Win
from patience.spec.tree import Finding


@record
class Goal:
    zones: tuple[str, ...]
    places: tuple[str, ...]  # those to clear that are not named by their zone, by id
    to_clear: tuple[int, ...]
    leave: int
    must_be_empty: int  # a bit for each pile
    remove: tuple[tuple[frozenset[int], int], ...]  # faces, and how many cards of them
    score: int | None
    within: int | None
    homes: tuple[frozenset[int], ...]  # by pile, the faces that are at home there; empty without the key


def compile_goal(win: Win, deck: DeckRules, layout: Layout, findings: list[Finding]) -> Goal:
    to_clear = piles_named(layout, win.clear, ("win", "clear"), findings)
    homes = [frozenset[int]()] * len(layout.piles)
    for cards, places in (win.homes or {}).items():
        for pile in piles_named(layout, places, ("win", "homes", cards), findings):
            homes[pile] |= deck.alphabet.read(cards)
    return Goal(
        tuple(word for word in win.clear if word in ZONES),
        tuple(layout.ids[n] for n in piles_named(layout, [word for word in win.clear if word not in ZONES], (), [])),
        to_clear,
        win.leave,
        bits(to_clear) & (1 << layout.stock if win.leave else -1),
        tuple((deck.alphabet.read(name), count) for name, count in win.remove.items()),
        win.score,
        win.within,
        tuple(homes) if win.homes else (),
    )

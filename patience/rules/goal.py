"""When a game is won."""

from dataclasses import dataclass

from patience.common.bits import bits
from patience.rules.layout import Layout
from patience.spec.models import Win


@dataclass(frozen=True, slots=True)
class Goal:
    zones: tuple[str, ...]
    to_clear: tuple[int, ...]
    leave: int
    must_be_empty: int  # a bit for each pile


def compile_goal(win: Win, layout: Layout) -> Goal:
    to_clear = tuple(number for zone in win.clear for number in layout.zone(zone))
    return Goal(win.clear, to_clear, win.leave, bits(to_clear) & (1 << layout.stock if win.leave else -1))

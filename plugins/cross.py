from typing import Any

from pydantic import Field

import patience
from patience import Spot


class Cross(patience.Plugin):
    """`shape: cross`: four arms, played from their tips in to the centre."""

    name = "cross"

    class Keys(patience.PluginOptions):
        arm: int = Field(3, ge=1, le=12)

    @patience.hookimpl
    def patience_shape(self, name: str, options: dict[str, Any]) -> list[Spot] | None:
        if name != "cross":
            return None
        arm = self.Keys(**options).arm
        reach = range(-arm, arm + 1)
        cells = [(x, y) for y in reach for x in reach if x == 0 or y == 0]

        def covers(x: int, y: int) -> tuple[int, ...]:
            beside = [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]
            return tuple(cells.index(c) for c in beside if c in cells and abs(sum(c)) > abs(x + y))

        # The arms stand clear of the centre, so that its rank can be read from the start.
        return [Spot(_offset(x, 1.05, 0.75), _offset(y, 1.04, 0.4), covers(x, y)) for x, y in cells]

    @patience.hookimpl
    def patience_describe(self) -> str:
        return "Each arm of the cross is played from its tip inwards, and the centre is free once all four are gone."


def _offset(steps: int, first: float, further: float) -> float:
    return (first + further * (abs(steps) - 1)) * (steps / abs(steps)) if steps else 0

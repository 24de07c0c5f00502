"""Which cards lie on which, in a layout with layers."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

WIDTH, HEIGHT = 5, 7  # a card's proportions, which matter once it is turned
_TOUCH = 0.005  # an overlap no deeper than this is two edges that meet, as rounding leaves them


class Box(NamedTuple):
    """In card widths and heights, turned clockwise about its centre by `angle` degrees."""

    x: float
    y: float
    angle: float = 0
    height: float = 1

    def corners(self) -> list[tuple[float, float]]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        across, down = WIDTH / 2, HEIGHT * self.height / 2
        x, y = self.x * WIDTH + across, self.y * HEIGHT + down
        offsets = (-across, -down), (across, -down), (across, down), (-across, down)
        return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in offsets]

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        if not self.angle:
            return self.x, self.y, self.x + 1, self.y + self.height
        xs, ys = zip(*self.corners(), strict=True)
        return min(xs) / WIDTH, min(ys) / HEIGHT, max(xs) / WIDTH, max(ys) / HEIGHT

    def overlaps(self, other: "Box") -> bool:
        """Two rectangles are apart just if their shadows are, along the side of one of them."""
        apart = math.hypot((self.x - other.x) * WIDTH, (self.y - other.y + (self.height - other.height) / 2) * HEIGHT)
        if apart < WIDTH - 0.1 or apart > (WIDTH + HEIGHT * max(self.height, other.height)):
            return apart < WIDTH  # the centres alone settle it
        both = self.corners(), other.corners()
        for angle in {self.angle % 90, other.angle % 90}:
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            for dx, dy in ((cos, sin), (-sin, cos)):
                one, two = ([x * dx + y * dy for x, y in corners] for corners in both)
                if min(max(one), max(two)) - max(min(one), min(two)) <= _TOUCH:
                    return False
        return True


def nearby(points: Sequence[tuple[float, float]], across: float, down: float) -> list[list[int]]:
    """For each point, those within `across` and `down` of it, itself included. Only the next squares are searched."""
    squares: dict[tuple[float, float], list[int]] = {}
    for number, (x, y) in enumerate(points):
        squares.setdefault((x // across, y // down), []).append(number)
    around = {
        (x, y): sorted({n for square in product((x - 1, x, x + 1), (y - 1, y, y + 1)) for n in squares.get(square, ())})
        for x, y in squares
    }
    return [
        [n for n in around[x // across, y // down] if abs(points[n][0] - x) < across and abs(points[n][1] - y) < down]
        for x, y in points
    ]


def pairs_in_reach(boxes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """Each box with each other that could overlap it. The pairs come in order."""
    across, down = 1.0, max((box.height for box in boxes), default=1)
    if any(box.angle for box in boxes):
        diagonal = math.hypot(WIDTH, HEIGHT * down)
        across, down = diagonal / WIDTH, diagonal / HEIGHT
    near = nearby([(box.x, box.y + box.height / 2) for box in boxes], across, down)
    return ((one, other) for one, others in enumerate(near) for other in others if one != other)


def covers_by_layer(boxes: Sequence[Box], layers: Sequence[int]) -> list[tuple[int, ...]]:
    """For each box, those of a higher layer that overlap it."""
    covers: list[list[int]] = [[] for _ in boxes]
    for lower, upper in pairs_in_reach(boxes):
        if layers[upper] > layers[lower] and boxes[lower].overlaps(boxes[upper]):
            covers[lower].append(upper)
    return list(map(tuple, covers))

"""A face's picture as plain data, on a sheet of 100 by 140. The SVG and the web table both draw from it."""

from typing import final

from typing_extensions import TypedDict

BLACK, RED, GREEN, BLUE, GOLD, PURPLE = "#1d2128", "#c0202c", "#14713d", "#1b4fa8", "#b86e00", "#7a2fa8"


@final
class Stroke(TypedDict):
    """An SVG path, drawn with a pen of this `width`, or filled if that is 0."""

    path: str
    ink: str
    width: float


@final
class Lettering(TypedDict):
    """One line of text. `x` is its middle, and `y` its baseline."""

    text: str
    ink: str
    x: float
    y: float
    size: float


Drawing = list[Stroke | Lettering]


def stroke(path: str, ink: str, width: float = 0) -> Stroke:
    return {"path": path, "ink": ink, "width": width}


def lettering(text: str, ink: str, x: float, y: float, size: float) -> Lettering:
    return {"text": text, "ink": ink, "x": round(x, 1), "y": round(y, 1), "size": round(size, 1)}

"""Tokens on the cards of an SVG. frontend/table/tokens.js lays them out alike."""

import cmath
import math
from html import escape

from patience.render.card_art import HEIGHT, OWN_STYLE, WIDTH, drawn
from patience.session.clicks import hit
from patience.session.strokes import BLACK
from patience.session.token_art import TokenArt
from patience.session.view import CardView, View


def tokens_on(card: CardView, view: View, art: dict[str, TokenArt], is_wide: bool) -> str:
    """With the card's corner at 0, 0. A card `is_wide` if its name takes more than a corner."""
    left, top, height, width = _room(card, view, is_wide)
    size = min(width, height / len(card["tokens"]))
    parts = [drawn(art[name]["cover"]) for name in card["tokens"]]
    for number, (name, count) in enumerate(card["tokens"].items()):
        where = f"translate({left + (width - size) / 2:g} {top + number * size:g}) scale({size / 100:g})"
        where += f" rotate({-card['angle']:g} 50 50)"  # upright, so that a 6 is no 9
        title = f"<title>{escape(art[name]['label'])} {count}</title>"
        parts.append(f'<g transform="{where}">{title}{drawn(art[name]["icon"])}{_figure(art[name], count)}</g>')
    return f"<g {OWN_STYLE}>{''.join(parts)}</g>"


def _room(card: CardView, view: View, is_wide: bool) -> tuple[int, int, int, int]:
    """The corner, the height and the greatest width of a column for tokens, in sight and clear of the ranks."""

    def shows(down: int) -> bool:
        point = complex(20, down - 70) * cmath.rect(1, math.radians(card["angle"]))
        found = hit(view, card["x"] + 0.5 + point.real / WIDTH, card["y"] + 0.5 + point.imag / HEIGHT)
        return found is None or found.card is None or view["cards"][found.card]["z"] <= card["z"]

    depth = next((down for down in (104, 68) if shows(down - 6)), 34)
    width = 44 if is_wide else 60
    if not shows(14):
        return 1, 78, 60, width
    return 99 - width, 1, depth, width


def _figure(art: TokenArt, count: int) -> str:
    if count == 1 and not art["counted"]:
        return ""
    (x, y), size = art["figure"], min(62, 108 // len(str(count)))
    where = f'x="{x}" y="{y + round(size * 0.36)}" font-size="{size}"'
    return f'<text {where} stroke="{BLACK}" stroke-width="15">{count}</text><text {where} fill="#fff">{count}</text>'

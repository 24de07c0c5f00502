"""The cards as SVG shapes. Suits are paths, so that no font has to have them."""

from collections.abc import Mapping
from html import escape

from patience.cards.card import JOKER, RED
from patience.session.strokes import Drawing

WIDTH, HEIGHT = 100, 140
FONT = 'font-family="Georgia,\'DejaVu Serif\',serif" font-weight="700"'
OWN_STYLE = (
    'font-family="Arial,Helvetica,sans-serif" font-weight="700" text-anchor="middle" '
    'stroke-linecap="round" stroke-linejoin="round"'
)

# Each fills a square of 100, centred on 0, 0.
_SUITS = {
    "c": "M0-48a22 22 0 0 1 18 35A22 22 0 1 1 5 18q1 20 13 30h-36q12-10 13-30A22 22 0 1 1-18-13 22 22 0 0 1 0-48z",
    "d": "M0-50Q16-22 39 0 16 22 0 50-16 22-39 0-16-22 0-50z",
    "h": "M0 47C-14 24-46 6-46-20c0-31 39-35 46-5 7-30 46-26 46 5C46 6 14 24 0 47z",
    "s": "M0-50C14-28 44-12 44 11c0 24-31 28-40 8q2 20 14 29h-36q12-9 14-29c-9 20-40 16-40-8C-44-12-14-28 0-50z",
}
_STAR = "M0-50l13 33 35 2-27 23 9 34L0 23l-30 19 9-34-27-23 35-2z"
_GOLD = "#d19a26"
_JESTER = (
    '<path d="M35 68q-2-13-12-11 12-13 21 3-1-13 6-21 7 8 6 21 9-16 21-3-10-2-12 11z"/>'
    f'<g fill="{_GOLD}"><circle cx="23" cy="60" r="3.5"/><circle cx="50" cy="38" r="3.5"/>'
    '<circle cx="77" cy="60" r="3.5"/><path d="M34 66h32v5H34zM33 86l5 15 7-5 5 8 5-8 7 5 5-15z"/></g>'
    '<path d="M36 71h28v7a14 14 0 0 1-28 0z" fill="#fbe6c8"/><circle cx="44" cy="77" r="1.8"/>'
    '<circle cx="56" cy="77" r="1.8"/><path d="M42 82q8 4 16 0-8 11-16 0z"/>'
)
_WILD = f'<rect x="3" y="3" width="94" height="134" rx="7" fill="#fff3cd" stroke="{_GOLD}" stroke-width="4"/>'
_CROWNS = {
    "K": "M33 60l-4-19 12 9 9-14 9 14 12-9-4 19z",
    "Q": "M35 60l-4-14 10 6 9-12 9 12 10-6-4 14q-15-5-30 0z",
    "J": "M36 60q0-14 14-14 8-8 18-6-6 4-8 9 4 4 4 11z",
}
_BLANK = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="9" fill="#fffdf7" stroke="#8d8878" stroke-width="1.2"/>'
_BACK = (
    '<pattern id="weave" width="11" height="11" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">'
    '<path d="M0 0h11v11H0z" fill="#27477f"/><path d="M0 5.5h11M5.5 0v11" stroke="#5f82c2" stroke-width="1.6"/>'
    f'</pattern><g id="card-back">{_BLANK}<rect x="6" y="6" width="88" height="128" rx="5" fill="url(#weave)"/></g>'
)


def shared_art() -> str:
    """SVG for `<defs>`: `card-back`, and the shapes that faces use."""
    return "".join(f'<path id="suit-{suit}" d="{path}"/>' for suit, path in (_SUITS | {"star": _STAR}).items()) + _BACK


def face_art(face: str, labels: Mapping[str, str], wild: bool = False) -> str:
    """SVG for `<defs>`, such as `card-6d`, with the top left corner at 0, 0.

    Rank and suit show along the top, the bottom and the left edge, as any of them may be all that is uncovered.
    """
    rank, suit = face[0], face[1]
    sign, name = labels.get(suit, ""), labels.get(rank, {"T": "10", JOKER: "JOKER"}.get(rank, rank))

    def pip(x: int, y: int, size: float) -> str:
        if 0 < len(sign) <= 2:
            return _words(sign, x, y + round(size * 35), round(size * 100), round(size * 130))
        return f'<use href="#suit-{"star" if rank == JOKER else suit}" transform="translate({x} {y}) scale({size})"/>'

    def index(x: int, y: int, inwards: int) -> str:
        if len(name) > 2:
            return _words(name, x + 18 * inwards, y - 4, 17, 58)
        return _words(name, x, y, 30 if len(name) == 1 else 26, 30)

    if rank == JOKER:
        middle = _JESTER
    elif rank in _CROWNS and rank not in labels:
        middle = f'<path d="{_CROWNS[rank]}" fill="{_GOLD}"/>{pip(50, 80, 0.34)}'
    else:
        middle = pip(50, 68, 0.48)
    if len(sign) > 2:
        middle += _words(sign, 50, 106, 13, 80)
    elif wild and rank != JOKER:
        middle += _words("WILD", 50, 106, 13, 80)
    ground = _BLANK + _WILD if wild else _BLANK
    ink = "#c0202c" if suit in RED else "#1d2128"
    return (
        f'<g id="card-{face}" fill="{ink}" {FONT} text-anchor="middle">{ground}{index(19, 30, 1)}'
        f'{pip(81, 19, 0.23)}<g class="edge">{pip(15, 44, 0.14)}</g><g class="middle">{middle}</g>'
        f"{pip(19, 121, 0.23)}{index(81, 131, -1)}</g>"
    )


def own_art(id: str, drawing: Drawing, wild: bool, aside: bool) -> str:
    """SVG for `<defs>`: one of `deck.faces`, which may stand `aside` for a token."""
    face = f'<g transform="translate(0 9) scale(.58)">{drawn(drawing)}</g>' if aside else drawn(drawing)
    return f'<g id="{id}" {OWN_STYLE}>{_BLANK + _WILD if wild else _BLANK}{face}</g>'


def drawn(drawing: Drawing) -> str:
    """SVG for a group that has `OWN_STYLE`."""
    parts = []
    for part in drawing:
        if "text" in part:
            where = f'x="{part["x"]:g}" y="{part["y"]:g}" font-size="{part["size"]:g}"'
            parts.append(f'<text {where} fill="{part["ink"]}" unicode-bidi="plaintext">{escape(part["text"])}</text>')
        elif part["width"]:
            parts.append(
                f'<path d="{part["path"]}" fill="none" stroke="{part["ink"]}" stroke-width="{part["width"]:g}"/>'
            )
        else:
            parts.append(f'<path d="{part["path"]}" fill="{part["ink"]}"/>')
    return "".join(parts)


def _words(text: str, x: int, y: int, size: int, room: int) -> str:
    """Squeezed, if they look like being wider than their room."""
    fit = f' textLength="{room}" lengthAdjust="spacingAndGlyphs"' if len(text) * size * 0.7 > room else ""
    return f'<text x="{x}" y="{y}" font-size="{size}"{fit}>{escape(text)}</text>'

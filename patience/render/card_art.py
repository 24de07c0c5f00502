"""The cards as SVG shapes. Suits are paths, so that no font has to have them."""

from collections.abc import Iterable

WIDTH, HEIGHT = 100, 140
FONT = 'font-family="Georgia,\'DejaVu Serif\',serif" font-weight="700"'

# Each fills a square of 100, centred on 0, 0.
_SUITS = {
    "c": "M0-48a22 22 0 0 1 18 35A22 22 0 1 1 5 18q1 20 13 30h-36q12-10 13-30A22 22 0 1 1-18-13 22 22 0 0 1 0-48z",
    "d": "M0-50Q16-22 39 0 16 22 0 50-16 22-39 0-16-22 0-50z",
    "h": "M0 47C-14 24-46 6-46-20c0-31 39-35 46-5 7-30 46-26 46 5C46 6 14 24 0 47z",
    "s": "M0-50C14-28 44-12 44 11c0 24-31 28-40 8q2 20 14 29h-36q12-9 14-29c-9 20-40 16-40-8C-44-12-14-28 0-50z",
}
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


def card_definitions(faces: Iterable[str]) -> str:
    """SVG for `<defs>`: `card-back`, and `card-6d` for each face, with the top left corner at 0, 0."""
    suits = "".join(f'<path id="suit-{suit}" d="{path}"/>' for suit, path in _SUITS.items())
    return suits + _BACK + "".join(map(_face, faces))


def _face(face: str) -> str:
    """Rank and suit show along the top, the bottom and the left edge, as any of them may be all that is uncovered."""
    rank, suit = face[0], face[1]

    def pip(x: int, y: int, size: float) -> str:
        return f'<use href="#suit-{suit}" transform="translate({x} {y}) scale({size})"/>'

    def index(x: int, y: int) -> str:
        ten = ' letter-spacing="-3" font-size="26"' if rank == "T" else ""
        return f'<text x="{x}" y="{y}"{ten}>{"10" if rank == "T" else rank}</text>'

    middle = f'<path d="{_CROWNS[rank]}" fill="#d19a26"/>{pip(50, 82, 0.38)}' if rank in _CROWNS else pip(50, 70, 0.48)
    ink = "#c0202c" if suit in "dh" else "#1d2128"
    return (
        f'<g id="card-{face}" fill="{ink}" {FONT} font-size="30" text-anchor="middle">{_BLANK}{index(19, 30)}'
        f"{pip(81, 19, 0.23)}{pip(15, 44, 0.14)}{middle}{pip(19, 121, 0.23)}{index(81, 131)}</g>"
    )

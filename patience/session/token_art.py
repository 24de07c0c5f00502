"""What tokens look like. The SVG and the web table both draw from it."""

from typing_extensions import TypedDict

from patience.common.words import columns_of, letters_of
from patience.rules.ruleset import Ruleset
from patience.rules.tokens import TokenRule
from patience.session.strokes import BLACK, BLUE, GOLD, GREEN, PURPLE, Drawing, lettering, stroke

_WHITE = "#fff"
_DISC = "M4 50a46 46 0 1 0 92 0a46 46 0 1 0-92 0"
_BALL = "M6 60a38 38 0 1 0 76 0a38 38 0 1 0-76 0"
_SHACKLE, _CASE = "M28 44V28a22 22 0 0 1 44 0v16", "M14 41h72v55H14z"
_KEY = "M12 29a19 19 0 1 0 38 0a19 19 0 1 0-38 0M45 43l44 44M68 66L55 79M82 80L69 93"
_STAR = "M50 4l14 29 32 5-23 23 6 33-29-16-29 16 6-33L4 38l32-5z"
_FLAKE = (
    "M50 6v88M12 28l76 44M12 72l76-44M37 12l13 12 13-12M37 88l13-12 13 12"
    "M11 42l16-5-3-17M89 58l-16 5 3 17M11 58l16 5-3 17M89 42l-16-5 3-17"
)
# Each has a white edge, so that it shows on a card's back too. With it goes the middle of its count.
_ICONS: dict[str, tuple[Drawing, tuple[int, int]]] = {
    "ice": ([stroke(_FLAKE, _WHITE, 19), stroke(_FLAKE, "#1576c8", 8)], (74, 78)),
    "lock": (
        [
            stroke(_SHACKLE, _WHITE, 21),
            stroke(_CASE, _WHITE, 15),
            stroke(_SHACKLE, "#4d5866", 12),
            stroke(_CASE, "#5c3a00", 8),
            stroke(_CASE, "#f0ad1e"),
        ],
        (50, 69),
    ),
    "key": ([stroke(_KEY, _WHITE, 28), stroke(_KEY, "#5c3a00", 19), stroke(_KEY, "#ffc531", 11)], (24, 78)),
    "bomb": (
        [
            stroke(f"{_BALL}M64 34l16-18", _WHITE, 11),
            stroke("M64 34l16-18", "#8a5a22", 8),
            stroke("M60 38l7-8", BLACK, 18),
            stroke(_BALL, BLACK),
            stroke("M83-6l6 12 13-3-6 12 9 10-14 2-2 14-10-10-12 5 3-13-10-9 13-3z", "#f4511e"),
            stroke("M83 16h.1", "#ffe14d", 13),
        ],
        (44, 60),
    ),
    "star": ([stroke(_STAR, _WHITE, 15), stroke(_STAR, "#8a5200", 7), stroke(_STAR, "#ffc531")], (50, 56)),
}
_SHEET = "M11 2h78q9 0 9 9v118q0 9-9 9H11q-9 0-9-9V11q0-9 9-9z"
_FROST: Drawing = [
    stroke("M42 2h56v96l-22 5-14 12-2 23H2V42l22-2 14-13z", "#52bdff70"),  # thawed where the ranks are
    stroke("M30 128l26-26M46 130l14-14M8 104l10-10", "#ffffffb0", 5),
    stroke(_SHEET, "#7fd4ff", 5),
]


class TokenArt(TypedDict):
    """`icon` is on a sheet of 100 by 100, and its count is centred on `figure`. `cover` lies over the whole card.

    `count` is where it starts. Unless it is `counted`, a count of 1 goes without saying.
    """

    label: str
    look: str
    count: int
    counted: bool
    icon: Drawing
    figure: list[int]
    cover: Drawing


def token_art(rules: Ruleset) -> dict[str, TokenArt]:
    """By name."""
    return {token.name: _art(token, number) for number, token in enumerate(rules.tokens)}


def _art(token: TokenRule, number: int) -> TokenArt:
    look = token.look or (token.name.lower() if token.name.lower() in _ICONS else "plain")
    if look in _ICONS:
        icon, figure = _ICONS[look]
    else:
        sign = letters_of(token.label.upper())[0] if look == "plain" else look
        icon, figure = _disc(sign, (PURPLE, GREEN, BLUE, GOLD)[number % 4]), (80, 90)
    return {
        "label": token.label,
        "look": look,
        "count": token.count,
        "counted": token.count > 1 or not (token.repeats or token.ticks in (None, "played", "leaves")),
        "icon": icon,
        "figure": list(figure),
        "cover": _FROST if look == "ice" else [],
    }


def _disc(sign: str, ink: str) -> Drawing:
    size = min(76, 124 / max(1, columns_of(sign)))
    return [stroke(_DISC, ink), stroke(_DISC, _WHITE, 5), lettering(sign, _WHITE, 50, 50 + size * 0.36, size)]

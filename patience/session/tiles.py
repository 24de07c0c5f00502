"""Mahjong's faces, drawn stroke by stroke so that no font has to have them. A suit and a label pick one."""

import math

from patience.session.strokes import BLACK, BLUE, GOLD, GREEN, PURPLE, RED, Drawing, lettering, stroke

_IVORY, _PINK = "#fffdf7", "#d6336c"
_INKS = {"b": BLUE, "g": GREEN, "r": RED}
# For each number, the size of a pip, then each pip's place and ink.
_DOTS = {
    "1": (38, "50,70,r"),
    "2": (23, "50,40,g 50,100,b"),
    "3": (18, "27,30,b 50,70,r 73,110,g"),
    "4": (18, "28,42,b 72,42,g 28,98,g 72,98,b"),
    "5": (16, "26,32,b 74,32,g 50,70,r 26,108,g 74,108,b"),
    "6": (16, "30,27,g 70,27,g 30,76,r 70,76,r 30,113,r 70,113,r"),
    "7": (13, "21,22,g 50,35,g 79,48,g 32,85,r 68,85,r 32,117,r 68,117,r"),
    "8": (13.5, "31,23,b 69,23,b 31,54,b 69,54,b 31,86,b 69,86,b 31,117,b 69,117,b"),
    "9": (13, "21,30,b 50,30,b 79,30,b 21,70,r 50,70,r 79,70,r 21,110,g 50,110,g 79,110,g"),
}
_STICKS = {
    "2": (46, "50,40,g 50,100,g"),
    "3": (46, "50,40,g 28,100,g 72,100,g"),
    "4": (46, "29,40,g 71,40,g 29,100,g 71,100,g"),
    "5": (46, "21,40,g 79,40,g 50,70,r 21,100,g 79,100,g"),
    "6": (46, "21,40,g 50,40,g 79,40,g 21,100,g 50,100,g 79,100,g"),
    "7": (28, "50,28,r 21,70,g 50,70,g 79,70,g 21,112,g 50,112,g 79,112,g"),
    "9": (28, "21,28,g 50,28,r 79,28,g 21,70,g 50,70,r 79,70,g 21,112,g 50,112,r 79,112,g"),
}
_NUMERALS = {
    "1": "M40 42l48-2",
    "2": "M48 27l32-1M40 56l48-1",
    "3": "M45 19l38-1M50 40l28-1M40 62l48-1",
    "4": "M41 22v38M41 24h46v36M41 56h46M57 24q0 16-8 22M70 24v18h14",
    "5": "M45 17h38M62 17l-8 46M46 38h30v25M39 64h50",
    "6": "M62 13l4 9M39 32h50M55 44l-12 20M72 44l13 20",
    "7": "M39 40l48-10M58 14v42q0 8 9 8h18",
    "8": "M56 22q-2 28-16 40M69 18q3 30 19 44",
    "9": "M41 31h30v26q0 7 7 7h10v-8M57 13q0 36-17 51",
}
_TEN_THOUSAND = "M20 83h60M45 83q-2 30-24 44M44 99h28q0 28-8 28l-9-3"
_LOTUS = (
    "M50 86Q18 88 14 64q16-2 22 4-8-16-6-32 10 4 14 12 0-16 6-26 6 10 6 26 4-8 14-12 2 16-6 32 6-6 22-4-4 24-36 22z"
)
_WINDS = {
    "east wind": "M22 47h60M30 60h44v30H30zM30 75h44M52 34v94M50 92q-12 18-32 26M54 92q12 18 32 26",
    "south wind": "M24 49h56M52 34v30M22 126V66h60v54q0 6-8 6M41 74l4 10M63 74l-4 10M36 90h32M35 104h34M52 90v33",
    "west wind": "M18 50h68M24 74v48M24 76h56v46M24 118h56M43 50q2 38-12 50M60 50v42q0 6 6 6h12",
    "north wind": "M40 44v78M18 72h22M16 110l24-10M62 40v72q0 8 8 8h16v-12M86 62L62 80",
}
_DRAGONS: dict[str, Drawing] = {
    "red dragon": [stroke("M18 46l5 42M18 48h64l-5 38M23 84h54M50 16v110", RED, 11)],
    "green dragon": [
        stroke("M30 24l-8 26h64M52 16q-6 64-38 98M44 74h32q-10 34-42 48M46 80q14 30 42 42M68 22l10 12", GREEN, 10)
    ],
    "white dragon": [stroke("M19 21h62v98H19z", BLUE, 8), stroke("M33 35h34v70H33z", BLUE, 3)],
}


def _disc(x: float, y: float, radius: float) -> str:
    half = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:.1f} {y:.1f}{half} {2 * radius:g} 0{half} {-2 * radius:g} 0z"


def _ring(count: int, radius: float, y: float) -> list[tuple[float, float]]:
    angles = [math.tau * number / count for number in range(count)]
    return [(50 + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


def _rays(count: int, inner: float, outer: float, y: float = 70) -> str:
    ends = zip(_ring(count, inner, y), _ring(count, outer, y), strict=True)
    return "".join(f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for (a, b), (c, d) in ends)


def _pips(places: str) -> list[tuple[int, int, str]]:
    return [(int(x), int(y), _INKS[ink]) for x, y, ink in (pip.split(",") for pip in places.split())]


def _dots(radius: float, places: str) -> Drawing:
    drawing: Drawing = []
    for x, y, ink in _pips(places):
        drawing += [stroke(_disc(x, y, radius), ink), stroke(_disc(x, y, radius / 2), _IVORY, radius / 6)]
    return drawing


def _sticks(length: float, places: str) -> Drawing:
    drawing: Drawing = []
    for x, y, ink in _pips(places):
        joints = "".join(f"M{x - 6} {y + down * length / 2:g}h12" for down in (-1, 0, 1))
        drawing += [stroke(f"M{x - 6} {y - length / 2:g}h12v{length}h-12z", ink), stroke(joints, ink, 6)]
    return drawing


def _bamboo(label: str) -> Drawing | None:
    if label == "1":  # by custom, a bird
        return [
            stroke("M22 56a15 15 0 0 1 30-8q4 16 22 22l16 42-30-14q-40-2-38-42z", GREEN),
            stroke("M24 44L8 52l15 5zM34 36l-4-20 12 8 8-8-4 22z", RED),
            stroke("M42 68q8 18 26 20" + _disc(35, 50, 1), _IVORY, 4),
            stroke("M44 96v26h-10M56 100v22h-6", GOLD, 4),
        ]
    if label == "8":
        return [stroke("M18 18v42l32-30 32 30V18M18 122V80l32 30 32-30v42", GREEN, 12)]
    return _sticks(*_STICKS[label]) if label in _STICKS else None


def _flower(label: str) -> Drawing | None:
    stem = stroke("M50 84v38M50 116q-4-14-22-16M50 116q4-14 22-16", GREEN, 6)
    heart = stroke(_disc(50, 56, 8), "#ffd23f")
    flowers: dict[str, Drawing] = {
        "plum": [stem, stroke("".join(_disc(x, y, 14) for x, y in _ring(5, 20, 56)), _PINK), heart],
        "orchid": [
            stem,
            stroke("M50 86Q28 50 50 18q22 32 0 68Q14 80 16 42q28 10 34 44 6-34 34-44 2 38-34 44z", PURPLE),
        ],
        "chrysanthemum": [stem, stroke(_rays(12, 12, 31, 56), "#e8590c", 8), heart],
        "lotus": [stem, stroke(_LOTUS, _PINK)],
    }
    return _framed("#ffdce8", flowers[label]) if label in flowers else None


def _season(label: str) -> Drawing | None:
    seasons: dict[str, Drawing] = {
        "spring": [
            stroke("M50 84Q16 86 16 50q34-2 34 34Q46 34 84 30q4 44-34 46z", GREEN),
            stroke("M50 76v38M30 116h40", GREEN, 7),
        ],
        "summer": [stroke(_disc(50, 70, 18), "#e8590c"), stroke(_rays(8, 27, 36), "#e8590c", 7)],
        "autumn": [
            stroke("M50 22l11 24 13-6-3 24 15-2-8 20 5 8-33 10-33-10 5-8-8-20 15 2-3-24 13 6z", RED),
            stroke("M50 96v24", RED, 6),
        ],
        "winter": [stroke(_rays(6, 0, 38), BLUE, 7), stroke("M50 48l19 11v22L50 92 31 81V59z", BLUE, 4)],
    }
    return _framed("#d3ebff", seasons[label]) if label in seasons else None


def _framed(ground: str, drawing: Drawing) -> Drawing:
    """Faces that match without being alike share a ground."""
    return [stroke("M14 7h72q7 0 7 7v112q0 7-7 7H14q-7 0-7-7V14q0-7 7-7z", ground), *drawing]


def tile_drawing(suit: str, label: str) -> Drawing | None:
    """None for a face that is not one of the set."""
    match suit:
        case "dots" if label in _DOTS:
            return _dots(*_DOTS[label])
        case "bamboo":
            return _bamboo(label)
        case "characters" if label in _NUMERALS:
            figure = lettering(label, BLUE, 19, 41, 42)
            return [stroke(_NUMERALS[label], BLACK, 7), stroke(_TEN_THOUSAND, RED, 8), figure]
        case "winds" if label in _WINDS:
            return [stroke(_WINDS[label], BLACK, 7), lettering(label[0].upper(), RED, 23, 35, 36)]
        case "dragons":
            return _DRAGONS.get(label)
        case "flowers":
            return _flower(label)
        case "seasons":
            return _season(label)
    return None

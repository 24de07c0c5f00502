"""The table as a picture."""

from html import escape

from patience.engine.game import Game, State
from patience.render.card_art import FONT, HEIGHT, WIDTH, card_definitions
from patience.session.view import CardView, PlaceView, View, view_of

_MARGIN = 40
_FELT = "#1d6b4a"
_CARD = f'width="{WIDTH}" height="{HEIGHT}" rx="9"'


def to_svg(state: State) -> str:
    """The table as an SVG document, showing what the player can see. Covered cards are shaded."""
    view = view_of(state)
    cards = _showing(view)
    parts = [f"<defs>{card_definitions(sorted({card['face'] for card in cards if card['face']}))}</defs>"]
    for place in view["places"]:
        parts.append(f'<rect {_at(place)} {_CARD} fill="#000" fill-opacity=".13" stroke="#fff" stroke-opacity=".3"/>')
        if place["zone"] not in ("tableau", "reserve") or not place["cards"]:
            name = place["zone"] if place["zone"] not in ("tableau", "reserve") else place["id"]
            parts.append(
                f'<text {_at(place, 50, 76)} {FONT} font-size="18" text-anchor="middle" fill="#9cc7b2">{name}</text>'
            )
    for card in cards:
        parts.append(f'<rect {_at(card, 1, 3)} {_CARD} opacity=".25"/>')
        parts.append(
            f'<use href="#card-{card["face"] or "back"}" {_at(card)}><title>{card["name"] or "face down"}</title></use>'
        )
        if card["face_up"] and not card["free"]:
            parts.append(f'<rect {_at(card)} {_CARD} fill="#0b2a1c" opacity=".17" pointer-events="none"/>')
    return _document(view, parts, 0.7)


def thumbnail(game: Game) -> str:
    """The opening layout without faces: free cards white, covered ones grey, face-down ones blue."""
    view = view_of(game.deal(seed=0))
    parts = [f'<g stroke="{_FELT}" stroke-width="7">']
    parts += [f'<rect {_at(place)} {_CARD} fill="#15533a"/>' for place in view["places"] if not place["cards"]]
    for card in _showing(view):
        fill = "#fffdf7" if card["free"] else "#b5c7bb" if card["face_up"] else "#5f82c2"
        parts.append(f'<rect {_at(card)} {_CARD} fill="{fill}"/>')
    return _document(view, [*parts, "</g>"], 0.16)


def _showing(view: View) -> list[CardView]:
    """In drawing order, without those that lie squarely under another."""
    on_top = {(card["x"], card["y"]): card for card in sorted(view["cards"], key=lambda card: card["z"])}
    return sorted(on_top.values(), key=lambda card: card["z"])


def _at(thing: CardView | PlaceView, right: int = 0, down: int = 0) -> str:
    return f'x="{round(thing["x"] * WIDTH) + right}" y="{round(thing["y"] * HEIGHT) + down}"'


def _document(view: View, parts: list[str], scale: float) -> str:
    width = round(view["bounds"]["width"] * WIDTH) + 2 * _MARGIN
    height = round(view["bounds"]["height"] * HEIGHT) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" '
        f'width="{round(width * scale)}" height="{round(height * scale)}" role="img">'
        f"<title>{escape(view['name'])}</title>"
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="24" fill="{_FELT}"/>'
        f"{''.join(parts)}</svg>\n"
    )

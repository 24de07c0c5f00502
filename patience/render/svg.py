"""The table as a picture."""

import textwrap
from html import escape

from patience.cards.card import JOKER
from patience.engine.game import Game, State, rules_of
from patience.render.badges import Badge, badges
from patience.render.card_art import FONT, HEIGHT, WIDTH, face_art, own_art, shared_art
from patience.render.standing import standing
from patience.render.svg_tokens import tokens_on
from patience.rules.drawing import is_layered
from patience.rules.ruleset import Ruleset
from patience.session.pictures import pictures
from patience.session.scenery import heights
from patience.session.token_art import TokenArt, token_art
from patience.session.view import CardView, PlaceView, View, view_of

_MARGIN = 40
_LINE, _LETTER = 34, 14  # the room that the words under the table take
_FELT = "#1d6b4a"
_MARKED = "#6a1fb5"
_THICK = 10  # of a tile
_SIDES = (
    (-3, 'opacity=".22"'),
    (_THICK + 5, 'opacity=".3"'),
    (_THICK, 'fill="#b9772a" stroke="#4a2f10"'),
    (_THICK // 2, 'fill="#e6d9b8"'),
)
_CARD = f'width="{WIDTH}" height="{HEIGHT}" rx="9"'


def to_svg(state: State) -> str:
    """The table as an SVG document, showing what the player can see. Covered cards are shaded."""
    view, rules = _on_table(state), rules_of(state.game)
    cards, marked, tiles = _showing(view), badges(view), rules.deck.look == "tiles"
    ids, art = _faces(cards, rules)
    looks = token_art(rules)
    parts = [f"<defs>{shared_art()}{art}</defs>"]
    layered, targets = is_layered(rules.layout), {move["to"] for move in view["moves"]}
    for place in view["places"]:
        if layered and place["zone"] == "tableau" and place["id"] not in {*targets, *marked}:
            continue  # their outlines and ids would be a tangle
        parts.append(f'<rect {_at(place)} {_CARD} fill="#000" fill-opacity=".13" stroke="#fff" stroke-opacity=".3"/>')
        if place["zone"] not in ("tableau", "reserve") or not place["cards"]:
            name = place["zone"] if place["zone"] not in ("tableau", "reserve") else place["id"]
            parts.append(
                f'<text {_at(place, 50, 76)} {FONT} font-size="18" text-anchor="middle" fill="#9cc7b2">{name}</text>'
            )
        if place["id"] in marked:
            parts.append(_badge(place, marked[place["id"]]))
    for card in _stacked(view, heights(rules)) if tiles else cards:
        if tiles:
            parts += [f"<rect {_at(card, step, step)} {_CARD} {paint}/>" for step, paint in _SIDES]
        else:
            parts.append(f'<rect {_at(card, 1, 3)} {_CARD} opacity=".25"/>')
        if card["index"] not in ids:  # just its sides show
            continue
        title = escape(card["name"] or "face down")
        parts.append(f'<use href="#{ids[card["index"]]}" {_at(card)}><title>{title}</title></use>')
        if card["place"] in rules.goal.places:
            parts.append(
                f'<rect {_at(card)} {_CARD} fill="none" stroke="#ff8a3d" stroke-width="6" stroke-dasharray="14 8"/>'
            )
        if card["face_up"] and not card["free"] and not (rules.discard_in_play and card["place"] == "discard"):
            shade = ".36" if tiles else ".17"
            parts.append(f'<rect {_at(card)} {_CARD} fill="#0b2a1c" opacity="{shade}" pointer-events="none"/>')
        if card["tokens"]:
            parts.append(_tokens(card, view, looks, rules))
        if card["index"] in marked:
            parts.append(_badge(card, marked[card["index"]]))
    # No-break spaces keep each phrase whole, if it fits on a line.
    phrases = " \u00b7 ".join(phrase.replace(" ", "\u00a0") for phrase in standing(state))
    lines = textwrap.wrap(phrases, round(view["bounds"]["width"] * WIDTH / _LETTER))
    for number, line in enumerate(lines, 1):
        y, words = round(view["bounds"]["height"] * HEIGHT) + 10 + _LINE * number, escape(line.replace("\u00a0", " "))
        parts.append(f'<text y="{y}" {FONT} font-size="22" fill="#fff">{words}</text>')
    return _document(view, parts, 0.7, _LINE * len(lines))


def thumbnail(game: Game) -> str:
    """The opening layout without faces: free cards white, covered ones grey, face-down ones blue."""
    view = _on_table(game.deal(seed=0))
    parts = [f'<g stroke="{_FELT}" stroke-width="7">']
    parts += [f'<rect {_at(place)} {_CARD} fill="#15533a"/>' for place in view["places"] if not place["cards"]]
    for card in _showing(view):
        fill = "#fffdf7" if card["free"] else "#b5c7bb" if card["face_up"] else "#5f82c2"
        parts.append(f'<rect {_at(card)} {_CARD} fill="{fill}"/>')
    return _document(view, [*parts, "</g>"], 0.16)


def _on_table(state: State) -> View:
    """Without the supply's place. Its cards stay, as `cards` goes by index."""
    view = view_of(state)
    view["places"] = [place for place in view["places"] if place["zone"] != "supply"]
    return view


def _tokens(card: CardView, view: View, looks: dict[str, TokenArt], rules: Ruleset) -> str:
    face, deck = card["face"], rules.deck
    is_wide = face and (not deck.alphabet.playing or face[0] == JOKER or len(deck.labels.get(face[0], "")) > 2)
    where = f"translate({round(card['x'] * WIDTH)} {round(card['y'] * HEIGHT)}) rotate({card['angle']:g} 50 70)"
    return f'<g transform="{where}">{tokens_on(view["cards"][card["index"]], view, looks, bool(is_wide))}</g>'


def _laid(view: View) -> list[CardView]:
    return [view["cards"][index] for place in view["places"] for index in place["cards"]]


def _faces(cards: list[CardView], rules: Ruleset) -> tuple[dict[int, str], str]:
    """For each card the id of its picture, and those pictures."""
    own, ids, art = pictures(rules.deck), dict[int, str](), dict[str, str]()
    for card in cards:
        face, id = card["face"], f"card-{card['face'] or 'back'}"
        if face in own:
            head = not card["free"] and any(_hides_middle(other, card) for other in cards)
            aside = head and bool(card["tokens"]) and rules.deck.look != "tiles"
            id = f"face-{rules.deck.alphabet.numbers[face]}{'-head' if head else ''}{'-aside' if aside else ''}"
            art[id] = own_art(id, own[face]["head" if head else "whole"], card["wild"], aside)
        elif face:
            art[id] = face_art(face, rules.deck.labels, card["wild"])
        ids[card["index"]] = id
    return ids, "".join(art[id] for id in sorted(art))


def _hides_middle(upper: CardView, card: CardView) -> bool:
    return upper["z"] > card["z"] and abs(upper["x"] - card["x"]) < 0.95 and abs(upper["y"] - card["y"]) < 0.95


def _stacked(view: View, heights: dict[str, int]) -> list[CardView]:
    """Tiles in drawing order, each moved up and to the left by the thickness of those under it."""
    tiles = []
    for card in sorted(_laid(view), key=lambda card: (heights[card["place"]], card["x"] + card["y"], card["z"])):
        tiles.append(tile := card.copy())
        tile["x"] -= min(heights[card["place"]], 6) * _THICK / WIDTH
        tile["y"] -= min(heights[card["place"]], 6) * _THICK / HEIGHT
    return tiles


def _badge(thing: CardView | PlaceView, badge: Badge) -> str:
    """With a rim, which shows even where the words are covered."""
    left, size = (42, 13) if badge.narrow else (6, 17)
    width, middle = WIDTH - 6 - left, round(badge.down * HEIGHT)
    most = round(width / size * 2.2)
    text = badge.text if len(badge.text) <= most else badge.text[: most - 1] + "\u2026"
    squeeze = f' textLength="{width - 8}" lengthAdjust="spacingAndGlyphs"' if len(text) * size * 0.62 > width else ""
    return (
        f"<g><title>{escape(badge.text)}</title>"
        f'<rect {_at(thing, 2, 2)} width="{WIDTH - 4}" height="{HEIGHT - 4}" rx="7" fill="none" stroke="{_MARKED}" '
        f'stroke-width="4"/>'
        f'<rect {_at(thing, left, middle - 11)} width="{width}" height="22" rx="11" fill="{_MARKED}"/>'
        f'<text {_at(thing, left + width // 2, middle + size // 3)} {FONT} font-size="{size}" text-anchor="middle" '
        f'fill="#fff"{squeeze}>{escape(text)}</text></g>'
    )


def _showing(view: View) -> list[CardView]:
    """In drawing order, without those that lie squarely under another."""
    on_top = {(card["x"], card["y"], card["angle"]): card for card in sorted(_laid(view), key=lambda card: card["z"])}
    return sorted(on_top.values(), key=lambda card: card["z"])


def _at(thing: CardView | PlaceView, right: int = 0, down: int = 0) -> str:
    x, y = round(thing["x"] * WIDTH), round(thing["y"] * HEIGHT)
    turn = f' transform="rotate({thing["angle"]:g} {x + WIDTH // 2} {y + HEIGHT // 2})"' if thing["angle"] else ""
    return f'x="{x + right}" y="{y + down}"{turn}'


def _document(view: View, parts: list[str], scale: float, footer: int = 0) -> str:
    width = round(view["bounds"]["width"] * WIDTH) + 2 * _MARGIN
    height = round(view["bounds"]["height"] * HEIGHT) + 2 * _MARGIN + footer
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" '
        f'width="{round(width * scale)}" height="{round(height * scale)}" role="img">'
        f"<title>{escape(view['name'])}</title>"
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="24" fill="{_FELT}"/>'
        f"{''.join(parts)}</svg>\n"
    )

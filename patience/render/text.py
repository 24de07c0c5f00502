"""The table as lines of text. Free cards stand in brackets, so that nothing rests on colour."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from patience.cards.card import JOKER, SUIT_SIGNS
from patience.cards.own import OwnAlphabet
from patience.common.numbers import plain
from patience.common.words import columns_of
from patience.engine.game import State, inside
from patience.engine.position import face_up
from patience.engine.sight import listed_piles
from patience.engine.tokens import counts
from patience.plugins.showing import marks_of
from patience.render.outlines import Outline, outlined
from patience.render.spans import Line, Span
from patience.render.standing import standing
from patience.rules.drawing import Room, is_layered
from patience.rules.names import Names
from patience.rules.shapes import PITCH
from patience.session.token_art import TokenArt, token_art

_TALLEST = 13
_MARK = "*"
_LOOKS = {"ice": "~", "lock": "&", "key": "^", "bomb": "!", "star": "$", "plain": "+"}


def to_text(state: State, *, width: int = 80, signs: bool = False) -> str:
    """The table as plain text, showing what the player can see. With `signs`, suits are ♣♦♥♠ and not letters."""
    lines = table_lines(state, plain(width), signs, standing(state))
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def table_lines(state: State, width: int, signs: bool, phrases: list[str]) -> list[Line]:
    """The `phrases` go underneath."""
    painter = _Painter(state, signs)
    width = max(width, 20)
    layout = painter.layers(width) if is_layered(painter.rules.layout) else None
    lines: list[Line] = [*(_paged(painter.layout(width), painter.cell, width) if layout is None else layout), []]
    lines += _wrapped(list(painter.others()), width)
    for words in (list(painter.key()), phrases):
        lines += _wrapped([[Span(part)] for phrase in words for part in textwrap.wrap(phrase, width)], width)
    return lines


class _Painter:
    def __init__(self, state: State, signs: bool) -> None:
        pack, at = inside(state)
        self.at = at._replace(piles=listed_piles(pack.rules, at))  # or a token would show where a shuffle has put it
        self.state, self.rules, self.signs = state, pack.rules, signs
        self.faces, self.cards = pack.faces, pack.cards
        self.rooms = [(n, room) for n, room in enumerate(self.rules.rooms) if self.rules.layout.piles[n].figure >= 0]
        self.free = {card.index for card in state.free_cards}
        self.marks = marks_of(state)
        # By card, the sign and the words of each token and mark.
        self.notes = {card: [(_MARK, word) for word in words] for card, words in self.marks.on_cards.items()}
        art = list(token_art(self.rules).values())
        for (token, card), count in counts(pack, at, in_sight=True).items():
            self.notes.setdefault(card, []).append(_note(art[token], count))
        self.cell = 2 + max(2, *map(columns_of, self.rules.deck.alphabet.names))

    def padded(self, text: str) -> str:
        spare = max(0, self.cell - columns_of(text))
        return " " * (spare // 2) + text + " " * (spare - spare // 2)

    def card(self, pile: int, index: int) -> Span:
        span = self.face(pile, index)
        if index in self.notes:
            span = _starred(span, self.notes[index][0][0])
        elif index == self.at.piles[pile][-1]:
            span = self.on_place(pile, span)
        return span._replace(text=self.padded(span.text))

    def on_place(self, pile: int, span: Span) -> Span:
        return _starred(span) if self.rules.layout.ids[pile] in self.marks.on_places else span

    def face(self, pile: int, index: int) -> Span:
        if not face_up(self.rules, self.at, pile, index):
            return Span(" ## ", "back")
        card = self.cards[index]
        signed = (
            self.signs
            and self.rules.deck.alphabet.playing
            and card.rank != JOKER
            and card.suit not in self.rules.deck.labels
        )
        face = card.rank + SUIT_SIGNS[card.suit] if signed else str(card)
        if self.faces[index] in self.rules.deck.wild:
            return Span(f"[{face}]", "free wild") if index in self.free else Span(f" {face} ", "wild")
        if index in self.free:
            return Span(f"[{face}]", "free red" if card.colour == "red" else "free black")
        return Span(f" {face} ", "red" if card.colour == "red" else "black")

    def column(self, number: int, room: Room) -> list[Span]:
        """A pile from the top of the screen down, under its id if moves may have to name it."""
        cards = self.at.piles[number]
        tallest = _TALLEST if room.fanned else 1
        spans = [self.card(number, card) for card in cards[-tallest:]]
        if len(cards) > tallest > 1:
            spans[0] = Span(f"+{len(cards) - tallest + 1}".center(self.cell), "faint")
        overlapping = self.rules.layout.figures[self.rules.layout.piles[number].figure].row_pitch < 1
        if self.rules.cards_shift and not overlapping:
            spans = [Span(self.padded(f" {room.place.id}".ljust(4)), "faint"), *(spans or [self.top(number)])]
        return spans or [self.on_place(number, Span(self.padded("  . " if overlapping else " .. "), "faint"))]

    def layers(self, width: int) -> list[Line] | None:
        """The layout as it looks from above, then the face-up cards that others hide. None if it is too wide."""
        rules, piles, rooms = self.rules, self.at.piles, self.rooms
        targets = {pile for rule in rules.shifts for pile in rule.targets}
        named = {number: room.place.id for number, room in rooms if number in targets or rules.hooks.moves}
        things = [
            Outline(room.place.x, room.place.y, room.place.angle, None, named[number])
            for number, room in rooms
            if number in named and not piles[number]
        ]
        for number, room in sorted(rooms, key=lambda item: item[1].place.z):
            for card, (x, y) in zip(piles[number], room.positions(len(piles[number])), strict=True):
                note = named.get(number, "") if card in self.free else ""
                things.append(Outline(x, y, room.place.angle, self.card(number, card), note))
        sizes = range(self.cell + 4, self.cell + (1 if rules.deck.alphabet.playing else -1), -1)
        drawn = outlined(things, sizes, width, self.signs)
        if drawn is None:
            return None
        lines, hidden = drawn
        faces = [face for number in hidden if (face := things[number].face) and face.style != "back"]
        return lines + list(_wrapped([[Span("Underneath", "faint"), *faces]] if faces else [], width))

    def layout(self, width: int) -> list[dict[int, Span]]:
        piles, rooms = self.rules.layout.piles, self.rooms
        left, right = min(room.place.x for _, room in rooms), max(room.place.x for _, room in rooms)
        cell = self.cell
        pitch = next((n for n in (cell + 2, cell + 1) if (right - left) / PITCH * n + cell <= width), cell)
        rows: list[dict[int, Span]] = []
        placed: list[tuple[Room, int, int]] = []  # each with its figure, and the first line that is clear of it
        line = -1
        for y, same_row in groupby(sorted(rooms, key=lambda item: item[1].place.y), lambda item: item[1].place.y):
            row = sorted(same_row, key=lambda item: item[1].place.x)
            apart = [
                end + (y - above.place.y > PITCH + 0.01 and (above.fanned > 0 or figure != piles[row[0][0]].figure))
                for above, figure, end in placed
                if any(abs(above.place.x - room.place.x) < PITCH for _, room in row)
            ]
            line = max([line + 1, *apart])
            for number, room in row:
                spans = self.column(number, room)
                height = max(len(spans), min(piles[number].dealt, _TALLEST))
                rows += [{} for _ in range(line + height - len(rows))]
                at = int((room.place.x - left) / PITCH * pitch + 0.51)
                for offset, span in enumerate(spans):
                    cells = rows[line + offset]
                    while any(abs(at - other) < cell for other in cells):
                        at += 1
                    cells[at] = span
                placed.append((room, piles[number].figure, line + height))
        return rows

    def others(self) -> Iterator[Line]:
        layout, stock, piles = self.rules.layout, self.rules.stock, self.at.piles
        if layout.stock_on_table:
            cards = piles[layout.stock]
            spans = [self.card(layout.stock, card) for card in cards[-max(1, stock.open) :]] or [self.top(layout.stock)]
            yield [Span("Stock "), *spans, Span(f" {len(cards)}", "faint")]
        if self.rules.discard_in_play:
            yield [Span("Discard "), self.top(layout.discard)]
        for waste in layout.wastes:
            cards, most = piles[waste], self.rules.rooms[waste].fanned + 1
            spans = [self.card(waste, card) for card in cards[-most:]] or [self.top(waste)]
            if stock.bottom_free and len(cards) > most:
                between = [Span("..", "faint")] if len(cards) > most + 1 else []
                spans = [self.card(waste, cards[0]), *between, *spans]
            name = "Waste " if len(layout.wastes) == 1 else f"{layout.ids[waste]} "
            yield [Span(name), *spans, Span(f" {len(cards)}", "faint")]
        for number, pile in enumerate(layout.piles[: layout.stock]):
            if pile.figure < 0:
                yield [Span(f"{pile.id} "), self.top(number)]
        if (stock.redeals != 0 or self.state.redeals_left) and stock.dealt_to:
            yield [Span(f"Redeals {'unlimited' if stock.redeals is None else self.state.redeals_left}")]
        yield [Span(f"Removed {len(self.state.removed)}")]

    def key(self) -> Iterator[str]:
        """Cards are drawn as they are typed, so this says what the letters and the goal's ids stand for."""
        deck = self.rules.deck
        if deck.jokers and JOKER not in deck.labels:
            yield "X = joker" if deck.alphabet.playing else "Xr, Xb = joker"
        yield from self.labels()
        letters = {letter for face in deck.contents for letter in deck.alphabet.names[face]}
        yield from (f"{letter} = {label}" for letter, label in deck.labels.items() if letter in letters)
        if deck.wild:
            yield f"Wild: {Names(deck).card_set(deck.wild)}"
        for place in self.rules.goal.places:
            if self.at.piles[pile := self.rules.layout.numbers[place]]:
                yield f"{place} holds {self.face(pile, self.at.piles[pile][-1]).text.strip(' []')}"
        yield from self.marked()

    def labels(self) -> Iterator[str]:
        """Those of the cards that can be played, where their names do not hold them."""
        if isinstance(alphabet := self.rules.deck.alphabet, OwnAlphabet):
            top = self.at.piles[-1][-1:] if self.rules.discard_in_play else ()
            for number in sorted({self.faces[index] for index in (*self.free, *top)}.difference(alphabet.jokers)):
                if (face := alphabet.faces[number]).label not in face.name:
                    yield f"{face.name} = {face.label}"

    def marked(self) -> Iterator[str]:
        """Each mark and token, with what bears it."""
        bearers: dict[tuple[str, str], Counter[str]] = {}
        for pile, cards in enumerate(self.at.piles):
            place = self.rules.layout.ids[pile]
            for word in self.marks.on_places.get(place, ()):
                bearers.setdefault((_MARK, word), Counter())[place] += 1
            for card in filter(self.notes.__contains__, cards):
                name = self.face(pile, card).text.strip(" []")
                name += f"@{place}" if name == "##" or self.rules.deck.twins else ""
                for note in self.notes[card]:
                    bearers.setdefault(note, Counter())[name] += 1
        for (sign, word), names in bearers.items():
            yield f"{sign} {word}: {', '.join(name if n == 1 else f'{name} x{n}' for name, n in names.items())}"

    def top(self, pile: int) -> Span:
        cards = self.at.piles[pile]
        return self.card(pile, cards[-1]) if cards else self.on_place(pile, Span(self.padded(" .. "), "faint"))


def _note(art: TokenArt, count: int) -> tuple[str, str]:
    """An author's own sign may be wider than a letter, so it stands only in the key."""
    words = f"{art['label']} {count}"
    return (_LOOKS[art["look"]], words) if art["look"] in _LOOKS else (_LOOKS["plain"], f"{art['look']} {words}")


def _starred(span: Span, sign: str = _MARK) -> Span:
    """In place of the last letter, so that nothing moves."""
    return span._replace(text=span.text[:-1] + sign)


def _paged(rows: list[dict[int, Span]], cell: int, width: int) -> Iterator[Line]:
    """A layout too wide for the screen goes on below."""
    page_width = max(1, width - cell + 1)
    for page in sorted({at // page_width for cells in rows for at in cells}):
        if page:
            yield [Span("(further right)", "faint")]
        for cells in rows:
            line, end = [], page * page_width
            for at in sorted(at for at in cells if at // page_width == page):
                line += [Span(" " * (at - end)), cells[at]]
                end = at + cell
            yield line


def _wrapped(items: list[Line], width: int) -> Iterator[Line]:
    line: Line = []
    for item in items:
        if line and sum(columns_of(span.text) for span in line + item) + 3 > width:
            yield line
            line = []
        for span in [Span("   "), *item] if line else item:
            if line and sum(columns_of(other.text) for other in line) + columns_of(span.text) > width:
                yield line
                line = []
            line.append(span)
    if line:
        yield line

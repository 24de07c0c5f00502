"""The table as lines of text. Free cards stand in brackets, so that nothing rests on colour."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from patience.cards.card import SUIT_SIGNS
from patience.engine.layout import Pile
from patience.engine.shapes import PITCH
from patience.engine.state import State

_CELL = 4
_TALLEST = 13


class Span(NamedTuple):
    text: str
    style: Literal["plain", "faint", "back", "red", "black", "free red", "free black"] = "plain"


Line = list[Span]


def to_text(state: State, *, width: int = 80, signs: bool = False) -> str:
    """The table as plain text, showing what the player can see. With `signs`, suits are ♣♦♥♠ and not letters."""
    return "\n".join("".join(span.text for span in line).rstrip() for line in table_lines(state, width, signs))


def table_lines(state: State, width: int, signs: bool) -> list[Line]:
    painter = _Painter(state, signs)
    width = max(width, 20)
    return [*_paged(painter.layout(width), width), [], *_wrapped(list(painter.others()), width)]


class _Painter:
    def __init__(self, state: State, signs: bool) -> None:
        self.state, self.rules, self.signs = state, state._rules, signs
        self.free = {card.index for card in state.free_cards}

    def card(self, pile: int, index: int) -> Span:
        if not self.rules.face_up(self.state._at, pile, index):
            return Span(" ## ", "back")
        card = self.state.deal[index]
        face = card.rank + (SUIT_SIGNS[card.suit] if self.signs else card.suit)
        if index in self.free:
            return Span(f"[{face}]", "free red" if card.colour == "red" else "free black")
        return Span(f" {face} ", "red" if card.colour == "red" else "black")

    def column(self, number: int, pile: Pile) -> list[Span]:
        """A pile from the top of the screen down, under its id if moves may have to name it."""
        cards = self.state._at.piles[number]
        tallest = _TALLEST if pile.fanned else 1
        spans = [self.card(number, card) for card in cards[-tallest:]]
        if len(cards) > tallest > 1:
            spans[0] = Span(f"+{len(cards) - tallest + 1}".center(_CELL), "faint")
        overlapping = pile.row_pitch < 1
        if self.rules.hooks.moves and not overlapping:
            spans = [Span(f" {pile.place.id}".ljust(_CELL), "faint"), *(spans or [Span(" .. ", "faint")])]
        return spans or [Span("  . " if overlapping else " .. ", "faint")]

    def layout(self, width: int) -> list[dict[int, Span]]:
        piles = [(number, pile) for number, pile in enumerate(self.rules.piles) if pile.shape >= 0]
        left, right = min(pile.place.x for _, pile in piles), max(pile.place.x for _, pile in piles)
        pitch = next((n for n in (6, 5) if (right - left) / PITCH * n + _CELL <= width), _CELL)
        rows: list[dict[int, Span]] = []
        placed: list[tuple[Pile, int]] = []  # each with the first line that is clear of it
        line = -1
        for y, same_row in groupby(sorted(piles, key=lambda item: item[1].place.y), lambda item: item[1].place.y):
            row = sorted(same_row, key=lambda item: item[1].place.x)
            above = [(pile, end) for pile, end in placed if any(abs(pile.place.x - p.place.x) < PITCH for _, p in row)]
            apart = [
                end + (y - pile.place.y > PITCH + 0.01 and (pile.fanned > 0 or pile.shape != row[0][1].shape))
                for pile, end in above
            ]
            line = max([line + 1, *apart])
            for number, pile in row:
                spans = self.column(number, pile)
                height = max(len(spans), min(pile.dealt, _TALLEST))
                rows += [{} for _ in range(line + height - len(rows))]
                at = int((pile.place.x - left) / PITCH * pitch + 0.51)
                for offset, span in enumerate(spans):
                    cells = rows[line + offset]
                    while any(abs(at - other) < _CELL for other in cells):
                        at += 1
                    cells[at] = span
                placed.append((pile, line + height))
        return rows

    def others(self) -> Iterator[Line]:
        rules, piles = self.rules, self.state._at.piles
        if rules.has_stock:
            stock = piles[rules.stock]
            yield [Span("Stock "), self.top(rules.stock), Span(f" {len(stock)}", "faint")]
        for waste in rules.wastes:
            cards, most = piles[waste], rules.piles[waste].fanned + 1
            spans = [self.card(waste, card) for card in cards[-most:]] or [self.top(waste)]
            if rules.bottom_free and len(cards) > most:
                spans = [self.card(waste, cards[0]), *[Span("..", "faint")] * (len(cards) > most + 1), *spans]
            name = "Waste " if len(rules.wastes) == 1 else f"{rules.ids[waste]} "
            yield [Span(name), *spans, Span(f" {len(cards)}", "faint")]
        for number, pile in enumerate(rules.piles[: rules.stock]):
            if pile.shape < 0:
                yield [Span(f"{pile.place.id} "), self.top(number)]
        if rules.redeals != 0 and rules.dealt_to:
            yield [Span(f"Redeals {'unlimited' if rules.redeals is None else self.state.redeals_left}")]
        yield [Span(f"Removed {len(piles[-1])}")]

    def top(self, pile: int) -> Span:
        cards = self.state._at.piles[pile]
        return self.card(pile, cards[-1]) if cards else Span(" .. ", "faint")


def _paged(rows: list[dict[int, Span]], width: int) -> Iterator[Line]:
    """A layout too wide for the screen goes on below."""
    page_width = width - _CELL + 1
    for page in sorted({at // page_width for cells in rows for at in cells}):
        if page:
            yield [Span("(further right)", "faint")]
        for cells in rows:
            line, end = [], page * page_width
            for at in sorted(at for at in cells if at // page_width == page):
                line += [Span(" " * (at - end)), cells[at]]
                end = at + _CELL
            yield line


def _wrapped(items: list[Line], width: int) -> Iterator[Line]:
    line: Line = []
    for item in items:
        if line and sum(len(span.text) for span in line + item) + 3 > width:
            yield line
            line = []
        line += [Span("   "), *item] if line else item
    yield line

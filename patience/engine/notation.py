"""Reading a move as a player types it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from patience.cards.card import INVISIBLE, RANK_PATTERN, RANK_SPELLINGS, SUIT_PATTERN, SUIT_SPELLINGS
from patience.common import limits
from patience.common.words import listed, quoted
from patience.engine.move import DRAW, DRAW_WORDS, Move, MoveKind
from patience.engine.refusals import Typed, TypedCard, why_not, why_not_typed
from patience.errors import AmbiguousMove, IllegalMove, UnreadableMove

if TYPE_CHECKING:
    from patience.engine.state import State

_PLACE = r"(?:[trw][0-9]{1,4}|stock|discard)(?:\.[0-9]{1,3})?"
_ONE = re.compile(
    f"@?(?P<only>{_PLACE})|(?P<rank>{RANK_PATTERN}|1[123])(?P<suit>{SUIT_PATTERN})?(?:@(?P<at>{_PLACE}))?"
)
_RUN = re.compile(f"(?:(?:{RANK_PATTERN}){SUIT_PATTERN}){{2,}}")
_TO = re.compile(rf"(?:-?>|\bto\b)\s*({_PLACE})$")


def read_move(state: State, given: object) -> Move:
    moves = state.moves()
    if isinstance(given, Move):
        if given in moves:
            return moves[moves.index(given)]
        raise IllegalMove(why_not(state, given))
    if not isinstance(given, str) or len(given) > limits.MOVE_CHARACTERS:
        raise _unreadable(given)
    for move in moves:
        if str(move) == given:
            return move
    text = given.translate(INVISIBLE).strip().lower()
    if text in DRAW_WORDS:
        return read_move(state, DRAW)
    readings = _readings(state, text)
    if not readings:
        raise _unreadable(given)
    for typed, fitting in _candidates(state, readings):
        # In a custom move the order of the cards may matter.
        in_order = [m for m in fitting if all(t.fits(state, c) for t, c in zip(typed.cards, m._cards, strict=True))]
        if len(fitting) == 1 or (typed.name and len(in_order) == 1):
            return fitting[0] if len(fitting) == 1 else in_order[0]
        if fitting:
            raise AmbiguousMove(f"{quoted(given)} could mean {listed(fitting, 'or', most=12)}", fitting)
    raise IllegalMove(why_not_typed(state, readings[0]))


def _candidates(state: State, readings: list[Typed]) -> Iterator[tuple[Typed, list[Move]]]:
    for typed in readings:
        yield typed, [move for move in state.moves() if _fits(state, typed, move)]
    # A custom move's name says enough, so its destination may be left out.
    for typed in readings:
        if typed.name and typed.to is None:
            yield typed, [move for move in state.moves() if _fits(state, typed._replace(to=move._to), move)]


def _unreadable(given: object) -> UnreadableMove:
    return UnreadableMove(f"cannot read {quoted(given)} as a move: write cards such as `6d 7h` or `Kc`, or `draw`")


def _readings(state: State, text: str) -> list[Typed]:
    to = None
    if found := _TO.search(text):
        to, text = found[1], text[: found.start()]
    words = [word for word in re.split(r"[\s+,&:]+", re.sub(r"\s*@\s*", "@", text)) if word not in ("", "and")]
    name = None
    if words and state._rules.hooks.apply and _cards(words[:1]) is None and re.fullmatch("[a-z][a-z0-9-]+", words[0]):
        name = words.pop(0)
    cards = _cards(words)
    if cards is None or not (cards or name):
        return []
    readings = [Typed(name, tuple(cards), to)]
    if to is None and cards[bool(not name) :] and cards[-1].rank is None:
        # `5c t3` is the card at t3 as a partner, or else t3 as where to go.
        shift = Typed(name, tuple(cards[:-1]), cards[-1].place)
        empty = state._game._shown(cards[-1].place or "") and not state.cards_at(cards[-1].place or "")
        readings.insert(0 if empty and state._rules.hooks.moves else 1, shift)
    return readings


def _cards(words: list[str]) -> list[TypedCard] | None:
    cards = []
    for word in "-".join(words).split("-") if words else ():
        if word in RANK_SPELLINGS:
            cards.append(TypedCard(RANK_SPELLINGS[word]))
        elif found := _ONE.fullmatch(word):
            rank, suit = RANK_SPELLINGS.get(found["rank"]), SUIT_SPELLINGS.get(found["suit"])
            cards.append(TypedCard(rank, suit, found["only"] or found["at"]))
        elif _RUN.fullmatch(word):
            ends = [0, *(sign.end() for sign in re.finditer(SUIT_PATTERN, word))]
            cards += _cards([word[start:end] for start, end in pairwise(ends)]) or []
        else:
            return None
    return cards


def _fits(state: State, typed: Typed, move: Move) -> bool:
    alike = (typed.name, typed.to, len(typed.cards)) == (move._name, move._to, len(move._cards))
    return alike and move._kind is not MoveKind.STOCK and typed.assign(state, move._cards) is not None

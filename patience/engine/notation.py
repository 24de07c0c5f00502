"""Reading a move as a player types it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from patience.cards.card import INVISIBLE, JOKER, RANK_PATTERN, RANK_SPELLINGS, SUIT_PATTERN, SUIT_SPELLINGS, Card
from patience.cards.own import OwnAlphabet, tidied
from patience.cards.text import short_names, whole_cards, with_suits
from patience.common import limits
from patience.common.words import counted, listed, quoted
from patience.engine.effects import carry_out
from patience.engine.move import DRAW, DRAW_WORDS, Move, Refusal
from patience.engine.pack import Pack
from patience.engine.position import Position
from patience.engine.refusals import showing, why_not
from patience.engine.typed import Typed, TypedCard
from patience.errors import IllegalMove, UnreadableMove

_PLACE = r"(?:[trw][0-9]{1,4}|stock|supply|discard)(?:\.[0-9]{1,3})?"
_ONE = f"@?(?P<only>{_PLACE})|(?P<rank>{RANK_PATTERN}|1[123])(?P<suit>{SUIT_PATTERN})?(?:@(?P<at>{_PLACE}))?"
_JOKER = f"(?:x(?P<colour>[rb])?|jokers?)(?:@(?P<at>{_PLACE}))?"
_TO = rf"(?:-?>|\bto\b)\s*({_PLACE})$"
_VERBS = "removed?|match(?:ed)?|pair|take|play|discard|clear|move|put"
_DRAWS = "|".join([*DRAW_WORDS, "recycle", "reset", "flip", "next"])
# A number alone is a rank, so a step's number needs a mark or a verb after it.
_STEP = rf"(?:[-*•]\s+)?(?:(?:step|move|[(\[])?\s*[0-9]+(?:[.:)\]]| - )|[0-9]+\s+(?={_VERBS}|{_DRAWS}))?\s*"
_VERB = rf"(?:{_VERBS})\b[\s:]*"
_DRAWING = rf"(?:{_DRAWS})(?: (?:a|the|next|from|over|card|cards|stock|deck|waste|pile))*\b"
_RECYCLING = r"\b(?:recycle|redeal|reset|waste)\b"
# Where each card is given with its suit, these add nothing.
_ASIDES = r"\b(?:from|in|on|and|pair|cards?|pyramid|tableau|board|waste|stock|deck|pile)\b|[/'\"]|= *[0-9]+$"


class AmbiguousMove(IllegalMove):
    """The text fits several legal moves, which `readings` holds."""

    code = "ambiguous"

    def __init__(self, message: str, readings: Iterable[Move] = (), *, cards: Iterable[Card] = ()) -> None:
        super().__init__(message, cards=cards)
        self.readings = tuple(readings)


def read_move(pack: Pack, at: Position, moves: tuple[Move, ...], given: object) -> Move:
    """Which of the legal `moves` is meant."""
    if isinstance(given, Move):
        if pack.rules.tokens:
            given = Move(given.kind, tuple(map(pack.as_it_shows, given.cards)), to=given.to, name=given.name)
        if given in moves:
            return moves[moves.index(given)]
        raise _illegal(why_not(pack, at, given))
    if not isinstance(given, str):
        raise _unreadable(pack, given)
    for move in moves:  # of any length, as saves hold them
        if str(move) == given:
            return move
    if len(given) > limits.MOVE_CHARACTERS:
        raise _unreadable(pack, given)
    if isinstance(alphabet := pack.rules.deck.alphabet, OwnAlphabet):
        return _read_by_names(pack, at, moves, given, alphabet)
    text = given.translate(INVISIBLE).strip().lower()
    names = {move.name for move in moves}
    plain = _plain(text, names)
    # The text as it stands comes first, so `6: 7` is a pair and not step six.
    exact = [] if text in DRAW_WORDS else _readings(pack, at, text)
    turns = None if re.split(r"[\s:>]", re.sub(_STEP, "", text, count=1))[0] in names else _turned(text)
    if turns is not None and all(typed.name for typed in exact):
        return _checked_draw(pack, at, read_move(pack, at, moves, DRAW), text, turns)
    plainer = _readings(pack, at, plain) if plain != text and turns is None else []
    readings = exact + plainer
    if not readings:
        raise _unreadable(pack, given)
    return _chosen(pack, at, moves, given, readings, (plainer or exact)[0])


def _read_by_names(pack: Pack, at: Position, moves: tuple[Move, ...], given: str, alphabet: OwnAlphabet) -> Move:
    """Any word may be a card's name here, so there are no verbs, and nothing is passed over."""
    text, to = re.sub(r"\s*@\s*", "@", tidied(given).strip()), None
    if found := re.search(rf"(?i)(?:(?: -)?>|(?<=\S)\s+to\s)\s*({_PLACE})$", text):
        to, text = found[1].lower(), text[: found.start()]
    words = [word for word in re.split(r"[\s+,:]+", text) if word]
    cards = [_named_card(word, alphabet) for word in words]
    if not to and text.lower() in DRAW_WORDS and (text == "draw" or not alphabet.name_for(text)):
        return read_move(pack, at, moves, DRAW)
    name = None
    if cards and pack.rules.hooks.apply and (cards[0] is None or text.startswith(f"{words[0]}:")):
        name, cards = words[0].lower(), cards[1:]
    known = [card for card in cards if card]
    if len(known) < len(cards) or not (known or name):
        raise _unreadable(pack, given)
    readings = _with_destination(pack, at, Typed(name, tuple(known), to))
    return _chosen(pack, at, moves, given, readings, readings[0])


def _named_card(word: str, alphabet: OwnAlphabet) -> TypedCard | None:
    typed, _, place = word.partition("@")
    if place and not re.fullmatch(_PLACE, place.lower()):
        return None
    if typed not in alphabet.numbers and re.fullmatch(f"@?{_PLACE}", word.lower()):
        return TypedCard(None, place=word.lower().removeprefix("@"))
    name = alphabet.name_for(typed)
    return TypedCard(None, None, place.lower() or None, alphabet.cards[alphabet.numbers[name]]) if name else None


def _chosen(pack: Pack, at: Position, moves: tuple[Move, ...], given: str, readings: list[Typed], meant: Typed) -> Move:
    """The one move that a reading fits. If there is none, the refusal is that of `meant`."""
    for typed, fitting in _candidates(pack, at, moves, readings):
        # In a custom move the order of the cards may matter.
        in_order = [m for m in fitting if all(t.fits(pack, at, c) for t, c in zip(typed.cards, m.cards, strict=True))]
        if len(fitting) == 1 or (typed.name and len(in_order) == 1):
            return fitting[0] if len(fitting) == 1 else in_order[0]
        if fitting:
            cards = showing(pack, at, (card for move in fitting for card in move.cards))
            raise AmbiguousMove(f"{quoted(given)} could mean {listed(fitting, 'or', most=12)}", fitting, cards=cards)
    raise _illegal(meant.refusal(pack, at))


def _turned(text: str) -> list[str] | None:
    """The cards that a draw is said to turn, if any. None if the text is no draw: `d` might be a suit."""
    rest = " ".join(re.sub(_STEP, "", text, count=1).rstrip(".;! ").split())
    if not (drawn := re.match(_DRAWING, rest)):
        return None
    cards = [whole_cards(word) for word in _words(rest[drawn.end() :])]
    return [*chain(*cards)] if all(cards) and not (cards and drawn[0] == "d") else None


def _checked_draw(pack: Pack, at: Position, draw: Move, text: str, turns: list[str]) -> Move:
    """What the text says of the stock action must be so. No refusal names a hidden card."""
    stock = pack.rules.layout.stock
    if at.piles[stock] and re.search(_RECYCLING, text):
        raise IllegalMove(f"the stock still has {counted(len(at.piles[stock]), 'card')}: write `draw`", code="illegal")
    turned = {*at.piles[stock]} - {*carry_out(pack, at, draw).piles[stock]} if turns else ()
    if not Counter(turns) <= Counter(map(str, pack.at(turned))):
        raise IllegalMove(f"this draw does not turn {listed(turns)}: write `draw` alone", code="not-showing")
    return draw


def _plain(text: str, names: Collection[str | None]) -> str:
    """Without a step's number or a verb, and with cards in short. The `names` of plugins' moves are left alone."""
    rest = re.sub(_STEP, "", text, count=1).rstrip(".;! ")
    if re.fullmatch(r"[0-9]+:.*", text) and all(word in RANK_SPELLINGS for word in rest.split()):
        return text
    name = re.split(r"[\s:>]", rest)[0]
    if name in names:
        rest = rest.removeprefix(name)
    elif re.fullmatch(r"d\s+[0-9]+", rest):  # a diamond, or so many draws
        return text
    else:
        name, rest = "", rest[verb.end() :] if (verb := re.match(_VERB, rest)) else rest
    bare = _words(re.sub(_ASIDES, " ", rest))
    words = bare if bare and all(map(whole_cards, bare)) else _words(rest)
    return " ".join([name, *(" ".join(whole_cards(word)) or word for word in words)]).strip().lower()


def _words(text: str) -> list[str]:
    words = with_suits(word for word in re.split(r"[\s+,&:()\[\]]+", short_names(text)) if word not in ("", "the"))
    return [word for word in words if word != "with"]


def _candidates(
    pack: Pack, at: Position, moves: tuple[Move, ...], readings: list[Typed]
) -> Iterator[tuple[Typed, list[Move]]]:
    for typed in readings:
        yield typed, [move for move in moves if typed.fits(pack, at, move)]
    # A custom move's name says enough, so its destination may be left out.
    for typed in readings:
        if typed.name and typed.to is None:
            yield typed, [move for move in moves if typed._replace(to=move.to).fits(pack, at, move)]


def _illegal(refusal: Refusal) -> IllegalMove:
    return IllegalMove(refusal.message, code=refusal.code, cards=refusal.cards)


def _unreadable(pack: Pack, given: object) -> UnreadableMove:
    alphabet = pack.rules.deck.alphabet
    cards = "`6d 7h` or `Kc`" if alphabet.playing else quoted(" ".join(alphabet.names[:2]))
    return UnreadableMove(f"cannot read {quoted(given)} as a move: write cards such as {cards}, or `draw`")


def _readings(pack: Pack, at: Position, text: str) -> list[Typed]:
    to = None
    if found := re.search(_TO, text):
        to, text = found[1], text[: found.start()]
    words = [word for word in re.split(r"[\s+,&:]+", re.sub(r"\s*@\s*", "@", text)) if word not in ("", "and")]
    name, jokers = None, pack.rules.deck.possible[-1] in pack.rules.deck.alphabet.jokers
    if (
        words
        and pack.rules.hooks.apply
        and _cards(words[:1], jokers) is None
        and re.fullmatch("[a-z][a-z0-9-]+", words[0])
    ):
        name = words.pop(0)
    cards = _cards(words, jokers)
    if cards is None or not (cards or name):
        return []
    return _with_destination(pack, at, Typed(name, tuple(cards), to))


def _with_destination(pack: Pack, at: Position, typed: Typed) -> list[Typed]:
    readings, (name, cards, to) = [typed], typed
    if to is None and cards[bool(not name) :] and cards[-1].just_a_place:
        # `5c t3` is the card at t3 as a partner, or else t3 as where to go.
        shift = Typed(name, tuple(cards[:-1]), cards[-1].place)
        pile = pack.rules.layout.shown(cards[-1].place)
        empty = pile is not None and not at.piles[pile]
        readings.insert(0 if empty and pack.rules.cards_shift else 1, shift)
    return readings


def _cards(words: list[str], jokers: bool = False) -> list[TypedCard] | None:
    cards = []
    for word in "-".join(words).split("-") if words else ():
        if word in RANK_SPELLINGS:
            cards.append(TypedCard(RANK_SPELLINGS[word]))
        elif found := re.fullmatch(_ONE, word):
            rank, suit = RANK_SPELLINGS.get(found["rank"]), SUIT_SPELLINGS.get(found["suit"])
            cards.append(TypedCard(rank, suit, found["only"] or found["at"]))
        elif jokers and (found := re.fullmatch(_JOKER, word)):
            cards.append(TypedCard(JOKER, found["colour"], found["at"]))
        else:
            return None
    return cards

"""A whole deal, from text and to text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from patience.cards.card import JOKER, RANK_PLURALS
from patience.cards.lines import Line, read_label
from patience.cards.text import GONE, UNKNOWN
from patience.common import limits
from patience.common.files import decode, size_in_words
from patience.common.words import counted, listed, quoted
from patience.errors import DealError
from patience.rules.deal_lines import dealt_lines
from patience.rules.deal_order import AS_GIVEN, IN_PROGRESS, in_deal_order
from patience.rules.layout import Layout
from patience.rules.ruleset import Ruleset
from patience.rules.suits import give_suits, why_suits_matter
from patience.rules.supply import read_supply

_MOST = 12


class Deal(NamedTuple):
    faces: list[int]
    ranks_alone: bool


def read_deal(cards: str | bytes | Iterable[object], rules: Ruleset) -> Deal:
    if isinstance(cards, str | bytes):
        text = cards
    elif isinstance(cards, Iterable):
        text = ",".join([" ".join(str(card).split()) for card in cards])
    else:
        raise DealError(f"a deal is text or a sequence of cards, not {quoted(cards)}")
    if len(text) > limits.DEAL_CHARACTERS:
        raise DealError(f"the deal is longer than the limit of {size_in_words(limits.DEAL_CHARACTERS)}")
    text = decode(text)
    return deal_of(
        [rules.deck.alphabet.read_line(line) for line in text.split("\n")], rules, bool(re.search(AS_GIVEN, text))
    )


def deal_of(lines: Sequence[Line], rules: Ruleset, as_given: bool) -> Deal:
    layout, size, alphabet = rules.layout, rules.layout.card_count, rules.deck.alphabet
    rows = [line for line in lines if line.size and not line.heading] or [line for line in lines if line.size]
    cards = [card for line in rows for card in line.cards if card != GONE]
    unreadable = [word for line in rows for word in line.unreadable]
    if len(cards) < size and not unreadable and any(map(_shows_play, lines)):
        raise DealError(IN_PROGRESS)
    if UNKNOWN in cards:
        unknown = counted(cards.count(UNKNOWN), "card is", "cards are")
        raise DealError(f"cannot solve or play unknown cards, and {unknown} `??`: a deal needs every card")
    in_one_run = len(lines) == 1 and lines[0].runs == [("", cards)]  # which saves time over a million deals
    supply: list[int] = []
    if rules.supply and len(cards) == layout.all_cards and not unreadable:
        cards, supply = cards[:size], read_supply(cards[size:], rules.supply, rules.deck)
        in_one_run, lines = rows[-1].size != len(supply), [line for line in lines if line is not rows[-1]]
    if len(cards) == size and not unreadable and not in_one_run:
        cards = in_deal_order(lines, layout, rules.stock, range(layout.stock + 1), as_given)
    alone = [card for card in cards if alphabet.is_rank(card) and card != JOKER]
    by_rank = 2 * len(alone) > len(cards)
    if by_rank and not unreadable and (why := why_suits_matter(rules)):
        raise DealError(f"the deal gives ranks alone, and this game needs suits too: {why}")
    if by_rank or (alphabet.playing and JOKER in cards):
        if not by_rank and (why := why_suits_matter(rules)):
            raise DealError(f"write each joker as `Xr` or `Xb`, as this game needs suits and colours: {why}")
        cards = cards if alone and not by_rank else give_suits(cards, rules.deck)
    numbers = alphabet.numbers
    faces = [numbers[card] for card in cards if card in numbers]
    deck = rules.deck.contents
    whole = len(faces) == len(cards) == size and (sorted(faces) == list(deck) or Counter(faces) <= Counter(deck))
    if unreadable or not whole:
        raise DealError(_faults(cards, unreadable, rules, by_rank))
    return Deal(faces + supply, by_rank)


def _shows_play(line: Line) -> bool:
    played = [run for run in line.runs if read_label(run.label).zone in ("waste", "discard", "removed")]
    return any(len(run.cards) > 1 for run in played) if played else GONE in line.cards


def _faults(cards: list[str], unreadable: list[str], rules: Ruleset, by_rank: bool) -> str:
    size, deck, alphabet = rules.layout.card_count, rules.deck.contents, rules.deck.alphabet
    if not cards and not unreadable:
        return f"the deal is empty; this game needs {size} cards (`#` starts a comment)"
    width = 1 if by_rank else None
    loose = [] if by_rank else [card for card in cards if alphabet.is_rank(card)]
    have = Counter(card[:width] for card in cards if card not in loose)
    need = Counter(alphabet.names[face][:width] for face in deck)
    extra = sorted(have - need, key=lambda card: alphabet.numbers.get(card, 0))
    doubled = "too many {}" if by_rank else "doubled: {}"
    form = "as 6d, Th or 10h" if alphabet.playing else "by its name in `deck.faces`"
    plurals = RANK_PLURALS if by_rank else {}
    faults = {
        f"cannot read {{}} (write a card {form})": [quoted(word) for word in unreadable],
        "no suit for {} (give suits to all the cards or to none)": [quoted(rank) for rank in loose],
        "missing {}": list((need - have).elements()) if size == len(deck) and cards else [],
        doubled: [f"{plurals.get(card, card)} ({have[card]} times)" for card in extra if card in need],
        "not in this game's deck: {}": [card for card in extra if card not in need],
    }
    said = [form.format(listed(names, most=_MOST)) for form, names in faults.items() if names]
    if size not in (len(cards), len(cards) + len(unreadable)):
        said.append(f"found {counted(len(cards), 'card')}, and this game needs {size}")
    if by_rank and "T" in extra:
        said.append("`0` and `10` are always tens, so write no leading zero, and an ace as `A`")
    return "bad deal: " + "; ".join(said)


def deal_text(cards: Sequence[object], layout: Layout) -> str:
    """A line for each row, or for each pile of several cards, and one for the stock."""
    lines = dealt_lines(layout, range(layout.stock + 1))
    return "\n".join(" ".join(str(cards[index]) for index in line) for line in lines)

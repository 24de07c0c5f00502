"""What the kernel works out once for a deal: which cards could ever leave together."""

from patience.rules.matching import ANYWHERE, SAME_LINE, TOUCHING
from patience.solver.kernel.moves import is_free
from patience.solver.kernel.native import Bits, below, bit, but_lowest, compiled, count, lowest
from patience.solver.kernel.records import LARGEST_CLASS, Tables, Work


@compiled
def prepare(t: Tables, w: Work) -> None:
    w.alone = w.lone = below(0)
    for kind in range(t.kinds):
        w.of_kind[kind] = below(0)
    for card in range(t.cards):
        w.kind[card] = t.kind[w.faces[card]]
        w.of_kind[w.kind[card]] |= bit(card) & w.start
    for kind in range(t.kinds):
        if t.alone[kind]:
            w.alone |= w.of_kind[kind]
        if t.alone[kind] == 2:
            w.lone |= w.of_kind[kind]
        w.kind_mates[kind] = _matching(t, w, kind, ANYWHERE)
    w.must_leave = w.start & (t.to_clear | t.stock if t.stock_must_leave else t.to_clear)
    w.may_pair_up = t.pair_with_cover & ~w.down
    # In a shortest line, a card that need not leave is not worth a move.
    w.forced = w.lone & t.layout
    if w.shortest:
        w.forced &= below(0) if t.leave else w.must_leave
    _find_stacks(t, w)
    _find_mates(t, w)
    _find_classes(t, w)


@compiled
def _matching(t: Tables, w: Work, kind: int, places: int) -> Bits:
    cards = below(0)
    for other in range(t.kinds):
        if t.pairs[52 * kind + other] & places:
            cards |= w.of_kind[other]
    return cards


@compiled
def _find_stacks(t: Tables, w: Work) -> None:
    """`above` holds the cards that must leave before a card does, or with it, and `beneath` the reverse."""
    for card in range(t.cards):
        w.above[card] = w.beneath[card] = below(0)
    for number in range(t.size):
        card = t.top_down[number]
        if is_free(t, card, w.start):
            continue
        any_will_do = bool(t.free_when_any & bit(card))
        above = ~below(0) if any_will_do else below(0)
        covers = t.covers[card] & w.start
        while covers:
            chain = w.above[lowest(covers)] | bit(lowest(covers))
            above = above & chain if any_will_do else above | chain
            covers = but_lowest(covers)
        w.above[card] = above
        while above:
            w.beneath[lowest(above)] |= bit(card)
            above = but_lowest(above)


@compiled
def _find_mates(t: Tables, w: Work) -> None:
    for card in range(t.cards):
        kind = w.kind[card]
        mates = w.kind_mates[kind]
        if card >= t.size:
            mates &= t.stock_reaches | t.stock if t.stock_pairs else t.stock_reaches
        else:
            if t.same_row[card]:
                mates |= _matching(t, w, kind, TOUCHING) & t.touching[card]
                mates |= _matching(t, w, kind, SAME_LINE) & (t.same_row[card] | t.same_column[card])
            if not t.stock_reaches & bit(card):
                mates &= t.layout
            mates &= ~(w.above[card] & ~t.covers[card] if w.may_pair_up & bit(card) else w.above[card])
            mates &= ~(w.beneath[card] & ~(t.under[card] & w.may_pair_up))
        w.mates[card] = mates & ~bit(card)


@compiled
def _find_classes(t: Tables, w: Work) -> None:
    """A class is a set of cards that pair only among themselves, such as the sixes and sevens."""
    w.classes = 0
    for card in range(t.cards):
        w.class_of[card] = -1
    waiting = w.start & ~w.lone if t.largest_group < 3 else below(0)
    start = 0
    while waiting:
        cards, new = below(0), bit(lowest(waiting))
        while new:
            cards |= bit(lowest(new))
            new = (new | w.mates[lowest(new)]) & ~cards
        waiting &= ~cards
        if count(cards) <= LARGEST_CLASS:
            _add_class(w, cards, start)
            start += 1 << count(cards)
    for index in range(start):
        w.stranded[index] = -1


@compiled
def _add_class(w: Work, cards: Bits, start: int) -> None:
    number = w.classes
    w.classes += 1
    w.class_cards[number], w.class_start[number] = cards, start
    rest = cards
    for member in range(count(cards)):
        w.class_of[lowest(rest)], w.in_class[lowest(rest)] = number, 1 << member
        rest = but_lowest(rest)
    w.class_must[number] = within_class(w, cards & w.must_leave)
    w.class_alone[number] = within_class(w, cards & w.alone)
    rest = cards
    for member in range(count(cards)):
        w.class_mates[LARGEST_CLASS * number + member] = within_class(w, w.mates[lowest(rest)])
        w.class_above[LARGEST_CLASS * number + member] = within_class(w, w.above[lowest(rest)] & cards)
        rest = but_lowest(rest)


@compiled
def within_class(w: Work, cards: Bits) -> int:
    """Cards of one class as a small number, with a bit for each member."""
    members = 0
    while cards:
        members |= w.in_class[lowest(cards)]
        cards = but_lowest(cards)
    return members

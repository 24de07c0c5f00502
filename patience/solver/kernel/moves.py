"""The removals of a position. Each goes on a stack as its set of cards, tagged with the time at which it is made."""

from collections.abc import Sequence

from patience.rules.matching import ANYWHERE, SAME_LINE, TOUCHING
from patience.solver.kernel.native import Bits, below, bit, but_lowest, compiled, count, highest, lowest, tagged
from patience.solver.kernel.records import END, MOVES, PASS, Stack, Tables, Work

Sets = Sequence[Bits]


@compiled
def is_free(t: Tables, card: int, left: Bits) -> bool:
    return not t.covers[card] & left or (bool(t.free_when_any & bit(card)) and bool(t.covers[card] & ~left))


@compiled
def free_among(t: Tables, cards: Bits, left: Bits) -> Bits:
    free = below(0)
    while cards:
        if is_free(t, lowest(cards), left):
            free |= bit(lowest(cards))
        cards = but_lowest(cards)
    return free


@compiled
def free_after(t: Tables, free: Bits, gone: Bits, left: Bits) -> Bits:
    uncovered = below(0)
    while gone:
        uncovered |= t.under[lowest(gone)]
        gone = but_lowest(gone)
    return free & left | free_among(t, uncovered & left, left)


@compiled
def cursor_at(left: Bits, cursor: int) -> int:
    """The stock's top card."""
    return min(lowest(left & ~below(cursor)), END)


@compiled
def after_draw(t: Tables, left: Bits, cursor: int) -> int:
    stock = left & ~below(cursor)
    for _ in range(t.draw):
        stock = but_lowest(stock)
    return min(lowest(stock), END)


@compiled
def is_won(t: Tables, left: Bits, cursor: int) -> bool:
    if t.clear_stock and left & ~below(cursor):
        return False
    counted = t.to_clear | t.stock & below(cursor) if t.clear_waste else t.to_clear
    return count(left & counted) <= t.leave if t.leave else not left & counted


@compiled
def push(w: Work, stack: Stack, end: int, cards: Bits, time: int) -> int:
    if end == MOVES:
        w.overflowed = 1
        return end
    stack.moves[end] = tagged(cards, time)
    return end + 1


@compiled
def push_pairs(w: Work, stack: Stack, end: int, card: int, partners: Bits, time: int) -> int:
    while partners:
        end = push(w, stack, end, bit(card) | bit(lowest(partners)), time)
        partners = but_lowest(partners)
    return end


@compiled
def safe_move(t: Tables, w: Work, mates_of: Sets, left: Bits, free: Bits) -> Bits:
    """A removal from the layout that no win is the worse for making now, or none.

    Here an emptied place never refills, so removing early only frees cards sooner. That covers a card with no use but
    to leave alone. It covers a card that must leave and has one possible partner, if groups are pairs and `leave` is 0.
    """
    if free & w.forced:
        return bit(lowest(free & w.forced))
    cards = free & w.must_leave & ~w.alone if t.largest_group < 3 and not t.leave else below(0)
    while cards:
        mates = mates_of[lowest(cards)] & left
        if mates & free and not but_lowest(mates):
            return bit(lowest(cards)) | mates
        cards = but_lowest(cards)
    return below(0)


@compiled
def layout_moves(t: Tables, w: Work, mates_of: Sets, stack: Stack, end: int, left: Bits, free: Bits, time: int) -> int:
    """Lone cards and pairs within the layout."""
    rest = free
    while rest:
        card = lowest(rest)
        rest = but_lowest(rest)
        if w.alone & bit(card):
            end = push(w, stack, end, bit(card), time)
        partners = mates_of[card] & rest
        under = mates_of[card] & t.under[card] & w.may_pair_up & left & ~free
        while under:
            if t.covers[lowest(under)] & left == bit(card):
                partners |= bit(lowest(under))
            under = but_lowest(under)
        end = push_pairs(w, stack, end, card, partners, time)
    return end


@compiled
def stock_moves(t: Tables, w: Work, end: int, left: Bits, free: Bits, time: int, drawn: bool) -> int:
    """Removals that use the stock or the waste, and groups of three or more. `drawn`: the last draw was looked at."""
    stack, cursor = w.stack, time % PASS
    waste = left & t.stock & below(cursor)
    showing = bit(cursor) if t.open_stock and cursor != END else below(0)
    ends = below(0)
    if waste:
        top = highest(waste)
        ends = bit(top) | bit(lowest(waste)) if t.bottom_free else bit(top)
        partners = ends if t.waste_with_waste else below(0)
        if t.beneath and but_lowest(waste):
            partners |= bit(highest(waste & ~bit(top)))
        end = push_pairs(w, stack, end, top, w.mates[top] & partners, time)
        # A card that came off an open stock had these same moves there, with the same results.
        repeats = bit(top) if drawn and t.open_stock and t.draw == 1 else below(0)
        rest = ends
        while rest:
            card = lowest(rest)
            rest = but_lowest(rest)
            partners = showing if t.waste_with_stock else below(0)
            if not repeats & bit(card):
                partners |= free & t.waste_reaches
                if w.alone & bit(card):
                    end = push(w, stack, end, bit(card), time)
            end = push_pairs(w, stack, end, card, w.mates[card] & partners, time)
    if showing:
        if w.alone & showing:
            end = push(w, stack, end, showing, time)
        end = push_pairs(w, stack, end, cursor, w.mates[cursor] & free, time)
    if t.largest_group > 2:
        end = _large_groups(t, w, end, free | ends | showing, ends, time, drawn)
    return end


@compiled
def _large_groups(t: Tables, w: Work, end: int, cards: Bits, waste: Bits, time: int, drawn: bool) -> int:
    """Walks the trie with the free cards in order of kind."""
    hand = 0
    for kind in range(t.kinds):
        rest = cards & w.of_kind[kind]
        while rest:
            w.scratch[hand] = lowest(rest)
            hand += 1
            rest = but_lowest(rest)
    size, at, group = 0, 0, below(0)
    w.rows[0] = 0
    while not w.overflowed and (size or at < hand):
        if at == hand:
            size -= 1
            group &= ~bit(w.scratch[w.picked[size]])
            at = w.picked[size] + 1
            continue
        row = t.trie[w.rows[size] + w.kind[w.scratch[at]]]
        if row:
            w.picked[size] = at
            size += 1
            w.rows[size] = row
            group |= bit(w.scratch[at])
            places = t.trie[row + t.kinds]
            if places and (not drawn or bool(group & t.stock)) and _lies_well(t, group, waste & group, places):
                end = push(w, w.stack, end, group, time)
        at += 1
    return end


@compiled
def _lies_well(t: Tables, group: Bits, waste: Bits, places: int) -> bool:
    if waste:
        if group & t.layout & ~t.waste_reaches or (group & t.stock & ~waste and not t.waste_with_stock):
            return False
        if but_lowest(waste) and not t.waste_with_waste:
            return False
    if places & ANYWHERE:
        return True
    first = lowest(group)
    if places & SAME_LINE and (not group & ~t.same_row[first] or not group & ~t.same_column[first]):
        return True
    joined, new = below(0), bit(first) if places & TOUCHING else below(0)
    while new:
        joined |= bit(lowest(new))
        new = (new | t.touching[lowest(new)] & group) & ~joined
    return joined == group

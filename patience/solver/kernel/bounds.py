"""Cheap proofs that a position is lost. Each plays an easier game, whose losses are losses of the real one."""

from patience.solver.kernel.deal import within_class
from patience.solver.kernel.memo import NEW, slot_of
from patience.solver.kernel.moves import free_after, layout_moves, push, push_pairs, safe_move
from patience.solver.kernel.native import (
    Bits,
    below,
    bit,
    but_lowest,
    cards_of,
    compiled,
    count,
    highest,
    lowest,
    tagged,
)
from patience.solver.kernel.records import LARGEST_CLASS, Tables, Work

NEVER = 1 << 12
_PATIENCE = 200_000  # positions of the easier game for one question, before it says "perhaps"


@compiled
def _ones(number: int) -> int:
    ones = 0
    while number:
        ones, number = ones + 1, number & number - 1
    return ones


@compiled
def _stranded(w: Work, number: int, left: Bits) -> int:
    """The fewest cards of one class that must leave and cannot, even if every other card were out of their way.

    Sound when no group has more than two cards; otherwise there are no classes.
    """
    start, row = w.class_start[number], LARGEST_CLASS * number
    asked = within_class(w, left & w.class_cards[number])
    depth = 0
    w.path[0] = asked
    while w.stranded[start + asked] < 0:
        members = w.path[depth]
        best, unknown = _ones(members & w.class_must[number]), -1
        one = 0
        while best and unknown < 0 and members >> one:
            if members >> one & 1 and not w.class_above[row + one] & members:
                rest = members ^ 1 << one
                # A card that may leave alone is its own partner.
                partners = w.class_mates[row + one] & rest | w.class_alone[number] & 1 << one
                other = 0
                while best and unknown < 0 and partners >> other:
                    if partners >> other & 1 and not w.class_above[row + other] & rest:
                        after = rest & ~(1 << other)
                        if w.stranded[start + after] < 0:
                            unknown = after
                        else:
                            best = min(best, w.stranded[start + after])
                    other += 1
            one += 1
        if unknown < 0:
            w.stranded[start + members] = best
            depth -= 1
        else:
            depth += 1
            w.path[depth] = unknown
    return w.stranded[start + asked]


@compiled
def strands_cards(t: Tables, w: Work, left: Bits, gone: Bits) -> bool:
    """Whether too many cards are stranded, now that `gone` (cards of one class; none at the start) has left."""
    if gone and not t.leave:
        number = w.class_of[lowest(gone)]
        return number >= 0 and _stranded(w, number, left) > 0
    stranded = 0
    for number in range(w.classes):
        stranded += _stranded(w, number, left)
    return stranded > t.leave


@compiled
def prepare_easier_game(t: Tables, w: Work) -> None:
    """It needs a stock to differ from the real game, and pairs only."""
    w.has_easier_game = t.largest_group < 3 and bool(w.start & t.stock)
    for kind in range(t.kinds if w.has_easier_game else 0):
        cards, first = w.of_kind[kind] & t.stock, below(0)
        for number in range(count(cards) + 1):
            w.first_of_kind[w.kind_start[kind] + number] = first
            first |= cards & ~but_lowest(cards)
            cards = but_lowest(cards)
        w.kind_start[kind + 1] = w.kind_start[kind] + count(first) + 1


@compiled
def _to_hand(t: Tables, w: Work, left: Bits, kind: int) -> Bits:
    """Stock cards of one kind are all alike in the hand, and more than the layout can use are no better."""
    number = count(left & w.of_kind[kind] & t.stock)
    if not t.stock_must_leave:
        number = min(number, count(left & w.kind_mates[kind] & t.layout))
    return w.first_of_kind[w.kind_start[kind] + number]


@compiled
def _in_hand(t: Tables, w: Work, left: Bits) -> Bits:
    hand = left & t.layout
    for kind in range(t.kinds):
        hand |= _to_hand(t, w, left, kind)
    return hand


@compiled
def removals_needed(t: Tables, w: Work, left: Bits, free: Bits) -> int:
    """NEVER if the position is lost even with the whole stock to hand. For a shortest line, a bound on its removals."""
    if not w.has_easier_game:
        return 0
    stack, depth, give_up = w.easier_stack, 0, w.nodes + _PATIENCE
    answer = _open(t, w, 0, _in_hand(t, w, left), free, below(0))
    while answer == NEW or depth:
        if answer != NEW:
            depth -= 1
            stack.best[depth] = min(stack.best[depth], answer + 1)
        if w.nodes > give_up or w.overflowed:
            stack.best[depth] = 0
        best = stack.best[depth]
        if stack.next[depth] == stack.end[depth] or best == 0 or (best < NEVER and not w.shortest):
            w.easier.values[slot_of(w.easier, tagged(stack.left[depth], 1))] = answer = best
            continue
        group = cards_of(stack.moves[stack.next[depth]])
        stack.next[depth] += 1
        after = stack.left[depth] & ~group
        stock = group & t.layout
        while stock and not t.stock_must_leave:
            spare = w.mates[lowest(stock)] & t.stock & after
            while spare:
                kind = w.kind[lowest(spare)]
                after = after & ~(w.of_kind[kind] & t.stock) | _to_hand(t, w, after, kind)
                spare &= ~w.of_kind[kind]
            stock = but_lowest(stock)
        depth += 1
        answer = _open(t, w, depth, after, free_after(t, stack.free[depth - 1], group, after), group)
    return answer


@compiled
def _open(t: Tables, w: Work, depth: int, left: Bits, free: Bits, gone: Bits) -> int:
    """The easier game's answer if it is known. Otherwise NEW, with the position's moves on the stack."""
    if gone and strands_cards(t, w, left, gone):
        return NEVER
    slot = slot_of(w.easier, tagged(left, 1))
    if slot < 0:
        return 0
    if w.easier.values[slot] != NEW:
        return w.easier.values[slot]
    w.nodes += 1
    if not gone and strands_cards(t, w, left, gone):
        w.easier.values[slot] = NEVER
    elif count(left & t.to_clear) <= t.leave:
        w.easier.values[slot] = 0
    else:
        stack = w.easier_stack
        end = stack.next[depth] = stack.end[depth - 1] if depth else 0
        safe = safe_move(t, w, w.mates, left, free)
        if safe:
            end = push(w, stack, end, safe, 0)
        else:
            end = layout_moves(t, w, w.mates, stack, end, left, free, 0)
            cards = free
            while cards:
                partners, hand = below(0), w.mates[lowest(cards)] & left & t.stock
                while hand:
                    partners |= bit(highest(hand))
                    hand &= ~w.of_kind[w.kind[highest(hand)]]
                end = push_pairs(w, stack, end, lowest(cards), partners, 0)
                cards = but_lowest(cards)
        stack.left[depth], stack.free[depth], stack.end[depth], stack.best[depth] = left, free, end, NEVER
    return w.easier.values[slot]


@compiled
def out_of_reach(t: Tables, w: Work, left: Bits, free: Bits, cursor: int) -> Bits:
    """Cards that can never leave, and waste cards that are of no use. Sound on the last pass, if groups are pairs and
    only the top of the waste is free.

    It plays on as if a partner could be used again and again, and every card not yet drawn were to hand. Only digging
    into the waste uses partners up. Two waste cards can pair only as neighbours: those between cannot leave first.
    """
    waste = undug = left & t.stock & below(cursor)
    partners = free | left & ~below(cursor)
    layout, dug, wanted, new = left & t.layout, below(0), w.alone, partners
    while True:
        while new:
            wanted |= w.open_mates[lowest(new)]
            if t.pair_with_cover and w.mates[lowest(new)] & t.under[lowest(new)] & w.may_pair_up & left:
                wanted |= bit(lowest(new))
            new = but_lowest(new)
        while undug:
            card = highest(undug)
            mates = w.open_mates[card]
            wanted |= mates
            under, over = undug & ~bit(card), waste & ~undug
            neighbours = over & ~but_lowest(over) | (bit(highest(under)) if under else under)
            if not (w.alone & bit(card) or (t.beneath and mates & neighbours)):
                if not mates & partners or count(dug & w.of_kind[w.kind[card]]) >= count(w.mates[card] & partners):
                    break
                dug |= bit(card)
            undug = under
        if not undug:
            layout = below(0)  # with the whole waste in reach, the easier game is the sharper test
        gone = partners & layout & wanted
        if not gone:
            break
        layout &= ~gone
        new = free_after(t, below(0), gone, layout) & ~partners
        partners |= new
    # Nor is it worth digging down to cards that the layout has no use for.
    waste &= ~undug
    has_other_use = t.clear_waste or (t.open_stock and t.draw > 1)  # pairing with the stock's top shifts the beat
    while waste and not has_other_use and not w.open_mates[lowest(waste)] & left & t.layout:
        undug |= bit(lowest(waste))
        waste = but_lowest(waste)
    return layout | undug

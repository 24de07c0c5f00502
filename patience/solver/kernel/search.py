"""Is there a win? A depth-first search over removals, with the draws that lead to each folded into it."""

from patience.solver.kernel.bounds import NEVER, out_of_reach, removals_needed, strands_cards
from patience.solver.kernel.line import write_move
from patience.solver.kernel.memo import NEW, clear, slot_of
from patience.solver.kernel.moves import (
    after_draw,
    cursor_at,
    free_after,
    free_among,
    is_won,
    layout_moves,
    push,
    safe_move,
    stock_moves,
)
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
    tag_of,
    tagged,
)
from patience.solver.kernel.records import END, FULL, LOSS, PASS, RUNNING, WIN, Tables, Work


@compiled
def start_search(t: Tables, w: Work) -> None:
    for card in range(t.cards):
        w.open_mates[card] = w.mates[card]
    # With single draws, a stock card that only ever leaves alone goes as it shows, as if it had never been there.
    w.skipped = w.lone & ~below(w.cursor) if t.draw == 1 else below(0)
    w.seals = t.draw > 0 and t.largest_group < 3 and not (t.bottom_free or w.unlimited or (t.clear_waste and t.leave))
    clear(w.seen)
    stack = w.stack
    stack.left[0] = w.start & ~w.skipped
    stack.free[0] = free_among(t, w.start & t.layout, w.start)
    stack.next[0], stack.end[0] = 0, push(w, stack, 0, below(0), w.cursor)
    w.depth = -1 if strands_cards(t, w, w.start, below(0)) else 0


@compiled
def search(t: Tables, w: Work, until: int) -> int:
    stack = w.stack
    while w.depth >= 0 and not w.overflowed:
        if w.nodes >= until:
            return RUNNING
        depth = w.depth
        first, tried, end = stack.end[depth - 1] if depth else 0, stack.next[depth], stack.end[depth]
        if tried == end:
            for index in range(first, end - 1):
                _toggle(t, w, cards_of(stack.moves[index]))
            w.depth -= 1
            continue
        if tried > first:
            _toggle(t, w, cards_of(stack.moves[tried - 1]))
        stack.next[depth] += 1
        cards = cards_of(stack.moves[tried])
        if count(cards) == 2 and not w.open_mates[lowest(cards)] & cards:
            stack.moves[tried] = below(0)  # it is ruled out already, and not this position's to rule back in
        elif _enter(t, w, depth, cards, tag_of(stack.moves[tried])):
            _write_line(t, w, depth)
            return WIN
    return FULL if w.overflowed else LOSS


@compiled
def _toggle(t: Tables, w: Work, pair: Bits) -> None:
    """Rules a pair out once it has been tried, or back in.

    If removing it now loses, so does every line that removes it later, since that line could have removed it now.
    This holds for a stock card too with single draws, where its absence changes no other move.
    """
    if count(pair) == 2 and (t.draw == 1 or not pair & t.stock):
        w.open_mates[lowest(pair)] ^= but_lowest(pair)
        w.open_mates[highest(pair)] ^= bit(lowest(pair))


@compiled
def _enter(t: Tables, w: Work, depth: int, gone: Bits, time: int) -> bool:
    """Makes a move, and says whether it wins. If the position is worth searching, it goes on the stack."""
    w.nodes += 1
    stack = w.stack
    left = stack.left[depth] & ~gone
    redeals, cursor = 0 if w.unlimited else time // PASS, cursor_at(left, time % PASS)
    if is_won(t, left, cursor):
        return True
    if gone and strands_cards(t, w, left, gone):
        return False
    time = PASS * redeals + cursor
    met = _first_met(t, w, left, time)
    if met <= time:
        return False
    free = free_after(t, stack.free[depth], gone, left)
    if w.seals and redeals == w.redeals:
        stuck = out_of_reach(t, w, left, free, cursor)
        if count(stuck & t.to_clear) > t.leave or (t.clear_waste and bool(stuck & t.stock)):
            return False
        if stuck & t.stock:
            left &= ~(stuck & t.stock)
            met = _first_met(t, w, left, time)
            if met <= time:
                return False
    start = stack.end[depth]
    safe = safe_move(t, w, w.open_mates, left, free)
    if safe:
        end = push(w, stack, start, safe, time)
    elif _hopeless(t, w, left, free):
        return False
    else:
        end = layout_moves(t, w, w.open_mates, stack, start, left, free, time)
        if w.start & t.stock or t.largest_group > 2:
            end = _drawing_on(t, w, end, left, free, time, met)
    w.depth = depth = depth + 1
    stack.left[depth], stack.free[depth], stack.next[depth], stack.end[depth] = left, free, start, end
    return False


@compiled
def _hopeless(t: Tables, w: Work, left: Bits, free: Bits) -> bool:
    """By the easier game, without the stock cards that are ruled out for every layout card."""
    of_use, single, layout = t.layout, below(0), left & t.layout
    while layout:
        mates = w.open_mates[lowest(layout)] & left
        of_use |= mates
        if not mates:
            single |= bit(lowest(layout))
        layout = but_lowest(layout)
    if t.largest_group < 3 and count(single & t.to_clear & ~w.alone) > t.leave:
        return True
    return removals_needed(t, w, left if t.stock_must_leave else left & of_use, free) == NEVER


@compiled
def _beat(t: Tables, left: Bits, time: int) -> int:
    """With several cards to a draw, how far the waste is from a whole number of draws. A new pass is on beat 0."""
    return count(left & t.stock & below(time % PASS)) % t.draw if t.draw > 1 else 0


@compiled
def _first_met(t: Tables, w: Work, left: Bits, time: int) -> int:
    """The earliest time at which these cards were met before on this beat, or NEW. This time is noted too.

    A position is no better than one that leads to it by draws, which any earlier time on the same beat does. Off
    beat 0, that holds only within a pass. With unlimited redeals, all times on beat 0 lead to one another.
    """
    beat = _beat(t, left, time)
    slot = slot_of(w.seen, tagged(left, 1 + 2 * (beat + time - time % PASS) if beat else 1))
    if slot < 0:
        w.overflowed = 1
        return 0
    earliest = w.seen.values[slot]
    w.seen.values[slot] = 0 if w.unlimited and not beat else min(earliest, time)
    return earliest


@compiled
def _drawing_on(t: Tables, w: Work, end: int, left: Bits, free: Bits, time: int, met: int) -> int:
    """The removals from here to the time `met`, from which on they have been tried, or for one whole round."""
    beat, drawn = _beat(t, left, time), False
    stop = min(met, time + PASS)
    nearly_won = count(left & t.to_clear) <= t.leave
    while time < stop:
        cursor = time % PASS
        if nearly_won and drawn and is_won(t, left, cursor):
            return push(w, w.stack, end, below(0), time)
        end = stock_moves(t, w, end, left, free, time, drawn)
        drawn = True
        if t.draw and cursor != END:
            time += after_draw(t, left, cursor) - cursor
        elif t.draw and left & t.stock and time // PASS < w.redeals:
            time += PASS - END + cursor_at(left, t.size)
            if beat and met == NEW:
                beat, stop = 0, min(_first_met(t, w, left, time), time + PASS)
        else:
            break
    return end


@compiled
def _write_line(t: Tables, w: Work, depth: int) -> None:
    """Plays the folded moves out on the real position, putting back the draws and the skipped cards."""
    left, cursor = w.start, w.cursor
    for step in range(depth + 2):
        move = w.stack.moves[w.stack.next[min(step, depth)] - 1]
        wanted = cursor_at(left & ~w.skipped, tag_of(move) % PASS) if step <= depth else -1
        while not is_won(t, left, cursor):
            skipped = w.skipped & left & below(min(cursor + t.open_stock, END))
            if skipped:
                left &= ~write_move(t, w, skipped)
                cursor = cursor_at(left, cursor)
            elif cursor_at(left & ~w.skipped, cursor) == wanted:
                if cards_of(move):
                    left &= ~write_move(t, w, cards_of(move))
                    cursor = cursor_at(left, cursor)
                break
            else:
                write_move(t, w, below(0))
                cursor = cursor_at(left, t.size) if cursor == END else after_draw(t, left, cursor)

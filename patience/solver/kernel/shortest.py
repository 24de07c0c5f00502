"""The win with the fewest moves: A*, one move at a time, with a queue for each total of moves made and needed."""

from patience.solver.kernel.bounds import NEVER, removals_needed, strands_cards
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
from patience.solver.kernel.native import Bits, below, bit, cards_of, compiled, count, tag_of, tagged
from patience.solver.kernel.records import END, FULL, LONGEST_LINE, LOSS, PASS, RUNNING, WIN, Tables, Work

_MARK = 1 << 16  # keeps a key from being empty


@compiled
def start_shortest(t: Tables, w: Work) -> None:
    clear(w.seen)
    w.stored, w.queue, w.last_queue = 0, 0, -1
    _reach(t, w, -1, w.start, w.cursor, 0, 0)


@compiled
def _bound(t: Tables, w: Work, left: Bits, cursor: int, removals: int) -> int:
    """No win takes fewer moves than this."""
    spare = count(left & w.must_leave & ~w.lone) - t.leave
    lone = count(left & w.must_leave & w.lone) if not t.leave else 0
    removals = max(removals, lone + (max(0, spare) + t.largest_group - 1) // t.largest_group)
    if t.clear_stock and t.draw and not t.open_stock:
        return removals + (count(left & ~below(cursor)) + t.draw - 1) // t.draw
    return removals


@compiled
def _reach(t: Tables, w: Work, parent: int, left: Bits, time: int, cost: int, removals: int) -> None:
    key = tagged(left, _MARK + time)
    slot = slot_of(w.seen, key)
    if slot < 0 or w.stored == w.room or cost >= LONGEST_LINE:
        w.overflowed = 1
        return
    if w.seen.values[slot] != NEW and w.costs[w.seen.values[slot]] <= cost:
        return
    if w.seen.values[slot] != NEW:
        w.estimates[w.seen.values[slot]] = NEVER  # it has been bettered
    number = w.seen.values[slot] = w.stored
    w.stored += 1
    w.positions[number], w.parents[number], w.costs[number], w.estimates[number] = key, parent, cost, removals
    queue = max(w.queue, cost + _bound(t, w, left, time % PASS, removals))
    while w.last_queue < queue:
        w.last_queue += 1
        w.queues[w.last_queue] = -1
    w.queued[number], w.queues[queue] = w.queues[queue], number


@compiled
def search_shortest(t: Tables, w: Work, until: int) -> int:
    while w.queue <= w.last_queue and not w.overflowed:
        number = w.queues[w.queue]
        if number < 0:
            w.queue += 1
            continue
        if w.nodes >= until:
            return RUNNING
        w.queues[w.queue] = w.queued[number]
        if w.estimates[number] != NEVER:
            w.nodes += 1
            if is_won(t, cards_of(w.positions[number]), tag_of(w.positions[number]) % PASS):
                _write_line(t, w, number)
                return WIN
            _expand(t, w, number)
    return FULL if w.overflowed else LOSS


@compiled
def _expand(t: Tables, w: Work, number: int) -> None:
    left, time = cards_of(w.positions[number]), tag_of(w.positions[number]) - _MARK
    cursor, stack, parent = time % PASS, w.stack, w.parents[number]
    free = free_among(t, left & t.layout, left)
    # A move within the layout could have been made before the draw, at the same cost.
    drawn = parent >= 0 and cards_of(w.positions[parent]) == left
    safe = below(0) if drawn else safe_move(t, w, w.mates, left, free)
    if safe:
        end = push(w, stack, 0, safe, time)
    else:
        _draw(t, w, number, left, free, time)
        end = 0 if drawn else layout_moves(t, w, w.mates, stack, 0, left, free, time)
        end = stock_moves(t, w, end, left, free, time, False)
    for index in range(end):
        gone = cards_of(stack.moves[index])
        after = left & ~gone
        if not strands_cards(t, w, after, gone):
            removals = removals_needed(t, w, after, free_after(t, free, gone, after))
            if removals < NEVER:
                _reach(t, w, number, after, time - cursor + cursor_at(after, cursor), w.costs[number] + 1, removals)


@compiled
def _draw(t: Tables, w: Work, number: int, left: Bits, free: Bits, time: int) -> None:
    """Draws on to the next position where there is something to decide."""
    cursor, cost = time % PASS, w.costs[number] + 1
    if not t.draw or (t.draw == 1 and t.open_stock and bool(w.lone & bit(cursor))):
        return  # removing a lone card costs the same as drawing it, and leaves nothing in the way
    if cursor != END:
        time += after_draw(t, left, cursor) - cursor
    elif left & t.stock and time // PASS < w.redeals:
        time = cursor_at(left, t.size) + (0 if w.unlimited else time - cursor + PASS)
    else:
        return
    while time % PASS != END and not (is_won(t, left, time % PASS) or stock_moves(t, w, 0, left, free, time, False)):
        time += after_draw(t, left, time % PASS) - time % PASS
        cost += 1
    _reach(t, w, number, left, time, cost, w.estimates[number])


@compiled
def _write_line(t: Tables, w: Work, number: int) -> None:
    """Turns the chain of parents round, and then follows it from the start."""
    child = -1
    while number >= 0:
        parent = w.parents[number]
        w.parents[number] = child
        child, number = number, parent
    while w.parents[child] >= 0:
        for _ in range(w.costs[w.parents[child]] - w.costs[child]):
            write_move(t, w, cards_of(w.positions[child] & ~w.positions[w.parents[child]]))
        child = w.parents[child]

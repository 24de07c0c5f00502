/* The win with the fewest moves: A*, one move at a time, with a queue for each total of moves made and needed. */
#ifndef SHORTEST_H
#define SHORTEST_H

#include "bounds.h"

enum { LONGEST = 1 << 12, SHORTEST_MOVES = 1 << 14 };

typedef struct {
    Set left;
    int32_t parent;
    int32_t queued;     /* the next in its queue */
    int16_t time, cost; /* the cost is in moves made */
    int16_t removals;   /* still needed at least. NEVER removals mark a position that has since been reached sooner */
} Reached;

typedef struct {
    const Deal *deal;
    Bounds *bounds;
    Memo seen;
    Reached *reached;
    int32_t length, room;      /* of `reached` */
    int32_t queue, last_queue; /* the one being served, and the last in use */
    int32_t queues[LONGEST];   /* the first of each, or -1 */
    Move *moves, *limit;
} Shortest;

/* No win takes fewer moves than this. */
static inline int moves_needed(const Deal *d, Set left, int cursor, int removals) {
    int grouped = count(without(both(left, d->must_leave), d->lone)) - d->leave;
    int lone = d->leave ? 0 : count(both(both(left, d->must_leave), d->lone));
    removals = most(removals, lone + divided_up(most(0, grouped), d->largest));
    Set undrawn = from(left, cursor), wanted = d->clear_stock ? undrawn : when(!d->leave, both(undrawn, d->must_leave));
    if (!any(wanted) || !d->draw)
        return removals;
    int passing = 1 + count(before(undrawn, highest(wanted)));
    return d->open ? most(removals, divided_up(passing, d->draw)) : removals + divided_up(passing, d->draw);
}

static inline void reach(Shortest *s, int parent, Set left, int time, int cost, int removals) {
    Job *job = s->deal->job;
    int queue = most(s->queue, cost + moves_needed(s->deal, left, cursor_of(time), removals));
    if (queue > job->within)
        return;
    int32_t *known = look_up(&s->seen, key_of(left), (uint32_t)time + 1);
    if (!known || s->length == s->room || queue >= LONGEST) {
        job->short_of_memory = true;
        return;
    }
    if (*known != NEW) {
        if (s->reached[*known].cost <= cost)
            return;
        s->reached[*known].removals = NEVER;
    }
    while (s->last_queue < queue)
        s->queues[++s->last_queue] = -1;
    s->reached[s->length] = (Reached){left, parent, s->queues[queue], (int16_t)time, (int16_t)cost, (int16_t)removals};
    *known = s->queues[queue] = s->length++;
}

static inline void make_shortest(Shortest *s, const Deal *d, Bounds *bounds) {
    Job *job = d->job;
    size_t moves =
        spare_bytes(job) / 16 / sizeof(Move) < SHORTEST_MOVES ? spare_bytes(job) / 16 / sizeof(Move) : SHORTEST_MOVES;
    size_t room = spare_bytes(job) / 5 * 2 / sizeof(Reached);
    s->deal = d;
    s->bounds = bounds;
    s->moves = take(job, moves * sizeof(Move));
    s->limit = s->moves + moves;
    s->room = room < INT32_MAX ? (int32_t)room : INT32_MAX - 1;
    s->reached = take(job, (size_t)s->room * sizeof(Reached));
    make_memo(job, &s->seen, spare_bytes(job) & ~(size_t)63);
    s->length = s->queue = 0;
    s->last_queue = -1;
    if (job->short_of_memory)
        return;
    forget(&s->seen);
    if (!strands_cards(bounds, d->start, nothing()))
        reach(s, -1, d->start, d->cursor, 0, 0);
}

typedef struct {
    int time, cost; /* the time is negative if there is no draw worth making */
} Drawing;

/* Draws on to the next position where there is something to decide. */
static inline Drawing draw_to_a_choice(Shortest *s, int number, Set free) {
    const Deal *d = s->deal;
    const Reached *origin = &s->reached[number];
    Set left = origin->left;
    /* Removing a lone card costs the same as drawing it, and leaves nothing in the way. */
    if (d->draw == 1 && d->open && has(d->lone, cursor_of(origin->time)))
        return (Drawing){-1, 0};
    int time = next_time(d, left, origin->time), cost = origin->cost + 1;
    if (time < 0)
        return (Drawing){-1, 0};
    for (time = d->unlimited ? cursor_of(time) : time; cursor_of(time) != END && !is_won(d, left, cursor_of(time));
         cost++) {
        Moves moves = {s->moves, s->limit, d->job};
        stock_moves(d, d->mates, &moves, left, free, time, false);
        if (moves.end > s->moves)
            break;
        time = next_time(d, left, time);
    }
    prefetch(home_of(&s->seen, key_of(left), (uint32_t)time + 1));
    return (Drawing){time, cost};
}

static inline void expand(Shortest *s, int number) {
    const Deal *d = s->deal;
    const Reached *origin = &s->reached[number];
    Set left = origin->left, free = free_among(d, both(left, d->layout), left);
    int time = origin->time, cursor = cursor_of(time);
    /* A move within the layout could have been made before the draw, at the same cost. */
    bool drawn = origin->parent >= 0 && same(s->reached[origin->parent].left, left);
    Set safe = drawn ? nothing() : safe_move(d, d->mates, s->bounds->forced, left, free);
    Moves moves = {s->moves, s->limit, d->job};
    Drawing drawing = {-1, 0};
    if (any(safe)) {
        push(&moves, safe, time);
    } else {
        drawing = draw_to_a_choice(s, number, free);
        if (!drawn)
            layout_moves(d, d->mates, &moves, left, free, time);
        stock_moves(d, d->mates, &moves, left, free, time, false);
    }
    /* Most of the time goes in waiting for memory, so all the slots are sent for at once. */
    for (const Move *move = s->moves; move < moves.end; move++) {
        Set after = without(left, move->cards);
        prefetch(home_of(&s->seen, key_of(after), (uint32_t)(time - cursor + cursor_at(after, cursor)) + 1));
    }
    if (drawing.time >= 0)
        reach(s, number, left, drawing.time, drawing.cost, origin->removals);
    for (const Move *move = s->moves; move < moves.end; move++) {
        Set after = without(left, move->cards);
        if (strands_cards(s->bounds, after, move->cards))
            continue;
        int removals = removals_needed(s->bounds, after, free_after(d, free, move->cards, after));
        if (removals < NEVER)
            reach(s, number, after, time - cursor + cursor_at(after, cursor), origin->cost + 1, removals);
    }
}

/* Turns the chain of parents round, and then follows it from the start. */
static inline void write_shortest(Shortest *s, int number) {
    int child = -1;
    while (number >= 0) {
        int parent = s->reached[number].parent;
        s->reached[number].parent = child;
        child = number;
        number = parent;
    }
    begin_line(s->deal->job);
    for (const Reached *at = &s->reached[child]; at->parent >= 0; at = &s->reached[at->parent]) {
        const Reached *next = &s->reached[at->parent];
        for (int cost = at->cost; cost < next->cost; cost++)
            write_cards(s->deal, without(at->left, next->left));
    }
}

static inline Progress seek_shortest(Shortest *s, int64_t until) {
    Job *job = s->deal->job;
    while (s->queue <= least(s->last_queue, job->within) && !job->short_of_memory) {
        int number = s->queues[s->queue];
        if (number < 0) {
            s->queue++;
            continue;
        }
        if (job->nodes >= until)
            return RUNNING;
        const Reached *at = &s->reached[number];
        s->queues[s->queue] = at->queued;
        prefetch(&s->reached[most(0, at->queued)]);
        if (at->removals == NEVER)
            continue;
        job->nodes++;
        if (is_won(s->deal, at->left, cursor_of(at->time))) {
            write_shortest(s, number);
            offer_line(job, 0);
            break;
        }
        expand(s, number);
    }
    return job->short_of_memory ? OUT_OF_MEMORY : FINISHED;
}

#endif

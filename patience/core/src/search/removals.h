/* The removals of a position whose cards stay in place. Each is a set of cards, and the time at which it is made. */
#ifndef REMOVALS_H
#define REMOVALS_H

#include "deal.h"

typedef struct {
    Set cards;
    int time;
} Move;

/* Moves are pushed at `end`. One that finds no room marks the job, which can then prove nothing. */
typedef struct {
    Move *end, *limit;
    Job *job;
} Moves;

static inline void push(Moves *moves, Set cards, int time) {
    if (moves->end < moves->limit)
        *moves->end++ = (Move){cards, time};
    else
        moves->job->short_of_memory = true;
}

static inline void push_pairs(Moves *moves, int card, Set partners, int time) {
    for (; any(partners); partners = but_lowest(partners))
        push(moves, with(only_lowest(partners), card), time);
}

/* A removal from the layout that no win is the worse for making now, or none.
 *
 * An emptied place never refills, so removing early only frees cards sooner. That covers a card with no use but to
 * leave alone. It covers a card that must leave and has one possible partner, if groups are pairs and `leave` is 0. */
static inline Set safe_move(const Deal *d, const Set *mates_of, Set forced, Set left, Set free) {
    if (meet(free, forced))
        return only_lowest(both(free, forced));
    FOR_EACH(card, when(d->largest < 3 && !d->leave, without(both(free, d->must_leave), d->alone))) {
        Set mates = both(mates_of[card], left);
        if (meet(mates, free) && !several(mates))
            return with(mates, card);
    }
    return nothing();
}

/* Lone cards and pairs within the layout. */
static inline void layout_moves(const Deal *d, const Set *mates_of, Moves *moves, Set left, Set free, int time) {
    Set pairs_up = without(both(d->may_pair_up, left), free);
    FOR_EACH(card, free) {
        if (has(d->alone, card))
            push(moves, bit(card), time);
        Set partners = from(both(mates_of[card], free), card);
        FOR_EACH(under, both(both(mates_of[card], d->under[card]), pairs_up)) {
            if (same(both(d->covers[under], left), bit(card)))
                partners = with(partners, under);
        }
        push_pairs(moves, card, partners, time);
    }
}

/* The free cards among which groups of three or more are sought. */
typedef struct {
    const Deal *deal;
    Moves *moves;
    Set waste;
    Set wanted; /* a group is pushed only if it has one of these */
    int time, size;
    uint8_t cards[BITS]; /* in order of kind */
} Grouping;

static inline bool may_leave(const Grouping *g, Set group, int places) {
    const Deal *d = g->deal;
    const Fixed *fixed = &d->rules->fixed;
    Set waste = both(group, g->waste);
    if (any(waste) &&
        (!inside(both(group, d->layout), d->waste_reaches) ||
         (!inside(both(group, d->stock), waste) && !d->waste_with_stock) || (several(waste) && !d->waste_with_waste)))
        return false;
    return lies_well(group, places, fixed->touching, fixed->same_row, fixed->same_column);
}

static inline void grow_groups(const Grouping *g, int first, int row, Set group, int size) {
    const Deal *d = g->deal;
    const int32_t *trie = trie_of(d->job->game, &d->rules->together);
    for (int at = first; at < g->size && g->moves->end < g->moves->limit; at++) {
        int next = trie[row + d->kind[g->cards[at]]];
        if (!next)
            continue;
        Set grown = with(group, g->cards[at]);
        if (trie[next + d->kinds] && meet(grown, g->wanted) && may_leave(g, grown, trie[next + d->kinds]))
            push(g->moves, grown, g->time);
        if (size + 1 < d->largest)
            grow_groups(g, at + 1, next, grown, size + 1);
    }
}

static inline void large_groups(const Deal *d, Moves *moves, Set cards, Set waste, int time, bool drawn) {
    Grouping g = {d, moves, waste, drawn ? d->stock : cards, time, 0, {0}};
    for (int kind = 0; kind < d->kinds; kind++)
        FOR_EACH(card, both(cards, d->of_kind[kind]))
            g.cards[g.size++] = (uint8_t)card;
    grow_groups(&g, 0, 0, nothing(), 0);
    d->job->short_of_memory |= moves->end == moves->limit;
}

/* Removals that use the stock or the waste, and groups of three or more. `drawn`: the last draw was looked at. */
static ALWAYS_INLINE void stock_moves(const Deal *d, const Set *mates_of, Moves *moves, Set left, Set free, int time,
                                      bool drawn) {
    int cursor = cursor_of(time);
    Set waste = waste_of(d, left, cursor), showing = when(d->open && cursor != END, bit(cursor)), ends = nothing();
    if (any(waste)) {
        int top = highest(waste), bottom = lowest(waste);
        Set beside = when(d->waste_with_stock, showing), partners = beside, reached = both(free, d->waste_reaches);
        /* A card that came off an open stock had these same moves there, with the same results. */
        if (!(drawn && d->open && d->draw == 1)) {
            add(&partners, reached);
            if (has(d->alone, top))
                push(moves, bit(top), time);
        }
        ends = bit(top);
        if (d->pairs_beneath && top != bottom)
            partners = with(partners, highest(toggled(waste, ends)));
        if (d->bottom_free && top != bottom) {
            ends = with(ends, bottom);
            add(&partners, when(d->waste_with_waste, ends));
            if (has(d->alone, bottom))
                push(moves, bit(bottom), time);
            push_pairs(moves, bottom, both(mates_of[bottom], either(beside, reached)), time);
        }
        push_pairs(moves, top, both(mates_of[top], partners), time);
    }
    if (any(showing)) {
        if (meet(d->alone, showing))
            push(moves, showing, time);
        push_pairs(moves, cursor, both(mates_of[cursor], free), time);
    }
    if (d->largest > 2)
        large_groups(d, moves, either(free, either(ends, showing)), ends, time, drawn);
}

/* The time after the stock action, or -1 if there is none. */
static inline int next_time(const Deal *d, Set left, int time) {
    int cursor = cursor_of(time);
    if (d->draw && cursor != END)
        return time - cursor + after_draw(d, left, cursor);
    if (!d->draw || !meet(left, d->stock) || pass_of(time) >= d->redeals)
        return -1;
    return time - END + PASS + cursor_at(left, d->size);
}

/* In Python's order: the layout, the stock, then the waste from its top. No cards make a draw. */
static inline void write_cards(const Deal *d, Set cards) {
    int size = least(count(cards), PT_GROUP);
    uint8_t *written = write_move(d->job, size, PT_NONE);
    for (int one = 0; one < size; one++) {
        written[one] = (uint8_t)(meet(cards, d->layout) ? lowest(cards) : highest(cards));
        cards = less(cards, written[one]);
    }
}

#endif
